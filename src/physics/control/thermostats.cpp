#include "physics/control/thermostats.hpp"

#include <algorithm>
#include <cmath>

namespace hearth {
namespace {

constexpr double tolerance = 1e-4;  // of the band

}  // namespace

Margins margins_of(const Field& field) {
  const Scene& scene = field.scene();
  if (scene.thermostats.empty()) return {};
  std::vector<Point3> points;
  points.reserve(scene.thermostats.size());
  for (const Thermostat& thermostat : scene.thermostats) {
    points.push_back(std::ranges::find(scene.probes, thermostat.probe, &Probe::name)->place());
  }
  Margins margins;
  for (const Sample& sample : field.sample(points)) {
    const Thermostat& thermostat = scene.thermostats[margins.size()];
    const double on = thermostat.cools() ? *thermostat.on_above : *thermostat.on_below;
    const double off = thermostat.cools() ? *thermostat.off_below : *thermostat.off_above;
    const double towards_off = (sample.temperature - on) / (off - on);
    margins.push_back(field.thermostats_on()[margins.size()] ? 1 - towards_off : towards_off);
  }
  return margins;
}

std::vector<bool> switched(std::vector<bool> are_on, const Margins& margins) {
  for (std::size_t n = 0; n < margins.size(); ++n) {
    if (margins[n] <= tolerance) are_on[n].flip();
  }
  return are_on;
}

double first_crossing(const Margins& before, const Margins& after) {
  double first = HUGE_VAL;
  for (std::size_t n = 0; n < after.size(); ++n) {
    if (after[n] < before[n]) first = std::min(first, before[n] / (before[n] - after[n]));
  }
  return first;
}

bool overshoots(const Margins& margins) {
  return std::ranges::any_of(margins, [](double margin) { return margin < -tolerance; });
}

}  // namespace hearth
