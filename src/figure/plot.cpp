#include "figure/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "figure/samples.hpp"

namespace hearth {
namespace {

DisplayUnit time_unit_for(double seconds) {
  static constexpr std::array<DisplayUnit, 6> units{
      {{"y", 1 / 31'536'000.0}, {"d", 1 / 86'400.0}, {"h", 1 / 3600.0}, {"min", 1 / 60.0}, {"s", 1}, {"ms", 1000}}};
  const auto found = std::ranges::find_if(units, [&](const DisplayUnit& unit) { return unit.shown(seconds) >= 3; });
  return found == units.end() ? DisplayUnit{"s"} : *found;
}

}  // namespace

Plot::Plot(Pen& pen, const PixelRect& place, std::vector<Series> all, DisplayUnit unit, DisplayUnit degrees,
           std::optional<double> end)
    : series(std::move(all)), x_unit(unit), pen_(pen), degrees_(degrees) {
  area_ = {{place.min.x + pen.px(44), place.min.y + pen.px(4)},
           {place.min.x + std::max(place.width() - pen.px(8), pen.px(50)),
            place.min.y + std::max(place.height() - pen.px(16), pen.px(10))}};
  Interval found{HUGE_VAL, -HUGE_VAL};
  for (const Series& one : series) {
    for (const double value : one.celsius) found = {std::fmin(found.low, value), std::fmax(found.high, value)};
    if (!one.xs.empty())
      x_range_ = {std::min(x_range_.low, one.xs.front()),
                  std::max({x_range_.high, one.xs.back(), end.value_or(-HUGE_VAL)})};
  }
  x_range_ =
      x_range_.length() >= 0 ? Interval{x_unit.shown(x_range_.low), x_unit.shown(x_range_.high)} : Interval{0, 1};
  if (x_range_.length() == 0) x_range_.high += std::max(1.0, std::abs(x_range_.low));
  if (!std::isfinite(found.length())) found = {0, 1};
  const double slack = std::max({0.08 * found.length(), 1e-4 * std::abs(found.high), 0.05});
  y_range_ = {degrees.shown(found.low - slack), degrees.shown(found.high + slack)};
}

void Plot::draw() const {
  draw_axes();
  for (const Series& one : series) draw_line(one);
}

void Plot::draw_key(Pixel start) const {
  for (const Series& one : series) {
    if (one.is_ghost || start.x + pen_.px(22) + pen_.measure(one.name).x > area_.max.x) continue;
    pen_.line({start, {start.x + pen_.px(16), start.y}}, one.ink, 2.5);
    pen_.text({start.x + pen_.px(22), start.y}, one.name, pen_.theme.text, 0);
    start.x += pen_.px(40) + pen_.measure(one.name).x;
  }
}

double Plot::across(double x) const {
  return area_.min.x + area_.width() * (x_unit.shown(x) - x_range_.low) / x_range_.length();
}
double Plot::down(double shown) const {
  return area_.max.y - area_.height() * (shown - y_range_.low) / y_range_.length();
}
Pixel Plot::place_of(const Series& one, std::size_t i) const {
  return {across(one.xs[i]), down(degrees_.shown(one.celsius[i]))};
}

void Plot::draw_axes() const {
  const auto& [min, max] = area_;
  pen_.plate(area_, pen_.theme.canvas);
  for (const double y : round_ticks(y_range_, int(area_.height() / pen_.px(22)))) {
    const double at = std::round(down(y)) + 0.5;
    pen_.line({{min.x, at}, {max.x, at}}, pen_.theme.grid);
    pen_.text({min.x - pen_.px(6), at}, brief(y, 6), pen_.theme.dim, 1);
  }
  for (const double x : round_ticks(x_range_, int(area_.width() / pen_.px(64)))) {
    const double at = std::round(across(x_unit.stored(x))) + 0.5;
    const std::string text = fmt::format("{} {}", brief(x, 6), x_unit.symbol);
    pen_.line({{at, min.y}, {at, max.y}}, pen_.theme.grid);
    pen_.text({std::min(at, max.x + pen_.px(12) - pen_.measure(text).x / 2), max.y + pen_.px(10)}, text,
              pen_.theme.dim);
  }
}

void Plot::draw_line(const Series& one) const {
  const Ink ink = one.is_ghost ? with_opacity(one.ink, 90) : one.ink;
  std::vector<Pixel> points;
  const auto flush = [&] {
    if (points.size() == 1) pen_.dot(points[0], 2.5, ink);
    pen_.line(std::exchange(points, {}), ink, 1.8);
  };
  for (std::size_t i = 0; i < one.celsius.size(); ++i) {
    if (!std::isfinite(one.celsius[i])) {
      if (!points.empty()) flush();
      continue;
    }
    // Points on top of each other would cost vertices and show nothing.
    const Pixel at = place_of(one, i);
    if (points.empty() || std::abs(at.x - points.back().x) + std::abs(at.y - points.back().y) >= pen_.px(2))
      points.push_back(at);
  }
  flush();
}

Plot plot_of_curves(Pen& pen, const PixelRect& place, const Scene& scene, TemperatureUnit degrees,
                    const ProbeCurves& curves, const ProbeCurves* kept, std::optional<double> end) {
  std::vector<Series> series;
  double last = end.value_or(0);
  for (const ProbeCurves* some : {kept, &curves}) {
    for (std::size_t i = 0; some && i < std::min(scene.probes.size(), most_curves); ++i) {
      const std::string& name = scene.probes[i].name;
      series.push_back({name, some->times(), some->of(name), pen.theme.of_probe(i), some == kept});
      if (!some->times().empty()) last = std::max(last, some->times().back());
    }
  }
  return {pen, place, std::move(series), time_unit_for(last), DisplayUnit::of(degrees), end};
}

}  // namespace hearth
