#include <nlohmann/json.hpp>

#include "report/report.hpp"

namespace hearth {
namespace {

using Json = nlohmann::ordered_json;  // it writes NaN as null

Json json_of(double number) { return number; }
Json json_of(const HeatFlow& flow) { return flow.watts; }
Json json_of(const Point3& point, int axes) {
  return axes == 3 ? Json::array({point.x, point.y, point.z}) : Json::array({point.x, point.y});
}

Json json_of(const Statistics& statistics) {
  Json object{{"min", statistics.min}, {"mean", statistics.mean}, {"max", statistics.max}};
  if (statistics.melted) object["melted"] = *statistics.melted;
  return object;
}

Json json_of(const Peak& peak) { return {{"temperature", peak.temperature}, {"time", peak.time}}; }

Json json_of(const SurfaceExtremes& surface) {
  return {{"min", surface.min},
          {"min_at", json_of(surface.min_at, surface.axes)},
          {"max", surface.max},
          {"max_at", json_of(surface.max_at, surface.axes)}};
}

template <class Reading>
Json json_of(const std::vector<Named<Reading>>& readings) {
  Json::object_t object;
  // The names are distinct, and inserting by key would search all the earlier ones.
  for (const auto& [name, value] : readings) object.emplace_back(name, json_of(value));
  return object;
}

Json json_of(const MeanReadings& mean) {
  Json velocities = Json::object();
  for (std::size_t n = 0; n < mean.u.size(); ++n)
    velocities[mean.u[n].name] = {{"u", mean.u[n].value}, {"v", mean.v[n].value}};
  return {{"from", mean.from},
          {"to", mean.to},
          {"temperature", mean.temperature},
          {"probes", json_of(mean.probes)},
          {"velocities", velocities},
          {"regions", json_of(mean.regions)},
          {"heat_flow", json_of(mean.heat_flows)}};
}

Json json_of(const JunctionReadings& junction) {
  Json object{{"coupling", junction.coupling}, {"psi", junction.psi}, {"u", Json::object()}, {"f_rsi", junction.f_rsi}};
  for (std::size_t n = 0; n < junction.u.size(); ++n) object["u"][std::to_string(n)] = junction.u[n];
  if (const auto& moisture = junction.moisture) {
    object.update({{"dew_point", moisture->dew_point}, {"mould_limit", moisture->mould_limit}});
  }
  return object;
}

}  // namespace

std::string json_report(const Simulation& simulation, const RunSummary& summary) {
  const Field field = simulation.field();
  const Readings& readings = summary.readings;
  Json report{{"backend", simulation.backend_name()},
              {"device", simulation.device_name()},
              {"precision", simulation.precision() == Precision::fp32 ? "single" : "double"},
              {"cells", Json::array({field.grid().columns, field.grid().rows})},
              {"time", summary.iterations ? Json() : Json(simulation.time())},
              {"steps", simulation.steps()},
              {"wall_seconds", summary.wall_seconds},
              {"interrupted", summary.interrupted}};
  if (field.grid().has_depth()) report["cells"].push_back(field.grid().layers);
  if (summary.iterations) {
    report["iterations"] = *summary.iterations;
    report["imbalance"] = readings.imbalance;
  }
  report["temperature"] = json_of(readings.temperature);
  report["probes"] = json_of(readings.probes);
  if (readings.flow) {
    Json& velocities = report["velocities"] = Json::object();
    for (const auto& [name, velocity] : readings.flow->velocities)
      velocities[name] = {{"u", velocity.x}, {"v", velocity.y}};
    report["flow"] = {{"max_speed", readings.flow->max_speed}};
  }
  report["regions"] = json_of(readings.regions);
  report["surfaces"] = json_of(readings.surfaces);
  report["heat_flow"] = json_of(readings.heat_flows);
  Json& depends_on_grid = report["heat_flow_depends_on_grid"] = Json::array();
  for (const auto& [name, flow] : readings.heat_flows) {
    if (flow.depends_on_grid) depends_on_grid.push_back(name);
  }
  for (std::size_t n = 0; n < field.thermostats_on().size(); ++n) {
    const Thermostat& thermostat = simulation.scene().thermostats[n];
    report["thermostats"].push_back(
        {{"probe", thermostat.probe}, {"switches", thermostat.switches}, {"on", bool{field.thermostats_on()[n]}}});
  }
  if (const auto& error = summary.grid_error) {
    report["grid_error"] = {{"probes", json_of(error->probes)}, {"heat_flow", json_of(error->heat_flows)}};
  }
  if (readings.junction) report["junction"] = json_of(*readings.junction);
  if (readings.mean) report["mean"] = json_of(*readings.mean);
  if (const auto& record = readings.record) {
    report["peaks"] = {
        {"body", json_of(record->body)}, {"probes", json_of(record->probes)}, {"regions", json_of(record->regions)}};
    report["energy"] = json_of(record->energy);
  }
  report["warnings"] = summary.warnings;
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace hearth
