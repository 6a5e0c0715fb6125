#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "io/summaries.hpp"
#include "measure/junction.hpp"
#include "report/report.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

std::string figure(double number) { return std::isnan(number) ? "-" : fmt::format("{:.6g}", number); }

std::string columns_of(double temperature) { return fmt::format(" {:>11}", figure(temperature)); }

std::string columns_of(const Point& velocity) { return columns_of(velocity.x) + columns_of(velocity.y); }

std::string columns_of(const Statistics& statistics) {
  return columns_of(statistics.min) + columns_of(statistics.mean) + columns_of(statistics.max) +
         (statistics.melted ? fmt::format("  {:.4g}% melted", 100 * *statistics.melted) : "");
}

std::string columns_of(const Peak& peak) { return columns_of(peak.temperature) + columns_of(peak.time); }

std::string columns_of(const SurfaceExtremes& surface) {
  const auto place = [&](const Point3& at) {
    return fmt::format("({}, {}{})", figure(at.x), figure(at.y), surface.axes == 3 ? ", " + figure(at.z) : "");
  };
  return fmt::format("{}  {:22}{}  {}", columns_of(surface.min), place(surface.min_at), columns_of(surface.max),
                     place(surface.max_at));
}

std::string columns_of(const HeatFlow& flow) {
  return columns_of(flow.watts) +
         (flow.depends_on_grid ? "  grows without limit on finer grids: two held temperatures meet" : "");
}

std::string columns_of(const std::string& words) { return fmt::format(" {:>11}", words); }

template <class Reading>
std::string section(std::string_view heading, std::string_view columns, const std::vector<Named<Reading>>& rows) {
  if (rows.empty()) return "";
  std::size_t width = 22;
  for (const auto& row : rows) width = std::max(width, std::min<std::size_t>(printable(row.name).size(), 60));
  std::string text = fmt::format("\n{:{}}{}\n", heading, columns.empty() ? 0 : width + 2, columns);
  for (const auto& [name, value] : rows) text += fmt::format("  {:{}}{}\n", printable(name), width, columns_of(value));
  return text;
}

std::vector<Named<std::string>> estimates(const std::vector<Named<double>>& errors) {
  std::vector<Named<std::string>> rows;
  rows.reserve(errors.size());
  for (const auto& [name, error] : errors) {
    rows.push_back({name, std::isnan(error) ? "-" : fmt::format("± {:.2g}", error)});
  }
  return rows;
}

std::string means(const MeanReadings& mean, const std::string& whole_body) {
  std::vector<Named<double>> regions = mean.regions;
  regions.insert(regions.begin(), {whole_body, mean.temperature});
  std::vector<Named<Point>> velocities;
  velocities.reserve(mean.u.size());
  for (std::size_t n = 0; n < mean.u.size(); ++n)
    velocities.push_back({mean.u[n].name, {mean.u[n].value, mean.v[n].value}});
  return fmt::format("\nMeans from t = {:.9g} to {:.9g} s\n", mean.from, mean.to) +
         section("Mean temperature, °C", "", regions) + section("Mean at probes, °C", "", mean.probes) +
         section("Mean velocities, m/s", fmt::format("{:>12}{:>12}", "u", "v"), velocities) +
         section("Mean heat into the body, W", "", mean.heat_flows);
}

std::string peaks(RunRecord record, const std::string& whole_body) {
  record.regions.insert(record.regions.begin(), {whole_body, record.body});
  const std::string columns = fmt::format("{:>12}{:>12}", "°C", "at t, s");
  return section("Peaks", columns, record.regions) + section("Peaks at probes", columns, record.probes) +
         section("Energy into the body, J", "", record.energy);
}

}  // namespace

std::string table_report(const Simulation& simulation, const RunSummary& summary) {
  const Field field = simulation.field();
  const Scene& scene = field.scene();
  Readings readings = summary.readings;
  std::string whole = "(whole body)";
  while (std::ranges::count(readings.regions, whole, &Named<Statistics>::name) > 0) whole = fmt::format("({})", whole);
  readings.regions.insert(readings.regions.begin(), {whole, readings.temperature});

  std::string text = scene.title.empty() ? "" : printable(scene.title) + "\n";
  text += fmt::format("{} cells, {} precision, {} ({})\n", field.grid().described(),
                      simulation.precision() == Precision::fp32 ? "single" : "double", simulation.backend_name(),
                      simulation.device_name());
  if (summary.iterations) {
    text += fmt::format("{} after {} iterations, imbalance {:.1e}", summary.interrupted ? "Not yet steady" : "Steady",
                        *summary.iterations, readings.imbalance);
  } else {
    text += fmt::format("t = {:.9g} s after {} steps", simulation.time(), simulation.steps());
  }
  text += fmt::format(", solved in {:.3g} s\n", summary.wall_seconds);
  text += section("Temperature, °C", fmt::format("{:>12}{:>12}{:>12}", "min", "mean", "max"), readings.regions);
  text += section("Probes, °C", "", readings.probes);
  if (readings.flow) {
    text += section("Velocities, m/s", fmt::format("{:>12}{:>12}", "u", "v"), readings.flow->velocities);
    text += fmt::format("\nTop speed {} m/s\n", figure(readings.flow->max_speed));
  }
  const std::string at = fmt::format("at, {}", name_of(scene.domain.unit));
  text += section("Surfaces, °C", fmt::format("{:>12}  {:22}{:>12}  {}", "min", at, "max", at), readings.surfaces);
  std::vector<Named<std::string>> thermostats;
  thermostats.reserve(scene.thermostats.size());
  for (const Thermostat& thermostat : scene.thermostats) {
    thermostats.push_back(
        {thermostat.switches + ", by " + thermostat.probe, field.thermostats_on()[thermostats.size()] ? "on" : "off"});
  }
  text += section("Heat into the body, W", "", all_heat_flows(readings)) + section("Thermostats", "", thermostats);
  if (const auto& error = summary.grid_error) {
    text += section("Grid's error at probes, K", "", estimates(error->probes)) +
            section("Grid's error in heat, W", "", estimates(error->heat_flows));
  }
  if (readings.record) text += peaks(*readings.record, whole);
  if (readings.junction) text += section("Junction", "", figures_of(*readings.junction));
  return readings.mean ? text + means(*readings.mean, whole) : text;
}

}  // namespace hearth
