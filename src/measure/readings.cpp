#include "measure/readings.hpp"

#include <fmt/core.h>

#include <cfloat>
#include <cmath>
#include <map>
#include <utility>

#include "measure/field.hpp"
#include "measure/field_reader.hpp"
#include "measure/flow_readings.hpp"
#include "raster/flow_names.hpp"

namespace hearth {
namespace {

/// The cells of each kind.
struct Survey {
  std::vector<KindTotals> totals;
  std::vector<VolumeTotals> volumes;  // all 0 in a model without laws
};

struct Tally {
  KindTotals totals;
  VolumeTotals volumes;
  double weight = 0;
  bool can_melt = false;

  void add(const Model& model, const Survey& survey, int id) {
    totals = totals + survey.totals[id];
    volumes = volumes + survey.volumes[id];
    weight += model.palette().tag(id).weight;
    can_melt = can_melt || model.kinds()[id].law.melts();
  }
  [[nodiscard]] Statistics statistics(const Metric& metric) const {
    if (!(weight > 0)) return {NAN, NAN, NAN};
    return {totals.min, totals.sum / weight, totals.max,
            can_melt ? std::optional(std::min(1.0, volumes.melted / (weight * metric.unit_volume()))) : std::nullopt};
  }
};

/// Fills a list with one entry for each name, in order of first mention.
template <class Reading>
class ByName {
 public:
  explicit ByName(std::vector<Named<Reading>>& list) : list_(list) {}
  Reading& operator[](const std::string& name) {
    const auto [entry, is_new] = places_.try_emplace(name, list_.size());
    if (is_new) list_.push_back({name, {}});
    return list_[entry->second].value;
  }

 private:
  std::vector<Named<Reading>>& list_;
  std::map<std::string, std::size_t> places_;
};

/// Returns the tally of the whole body.
Tally read_regions(const Model& model, const Survey& survey, Readings& readings) {
  Tally body;
  KindTotals still;  // of what could flow
  std::map<std::string, Tally> named;
  for (int id = 0; id < model.palette().size(); ++id) {
    if (!model.kinds()[id].is_body()) continue;
    const KindTag& tag = model.palette().tag(id);
    body.add(model, survey, id);
    named[tag.name].add(model, survey, id);
    const Kind& kind = model.kinds()[id];
    if (model.materials()[kind.material].viscosity && !kind.is_fluid()) still = still + survey.totals[id];
    if (tag.point_heater == no_point_heater) continue;
    for (const int region : model.point_heaters()[tag.point_heater].regions) {
      const std::string& name = model.scene().regions[region]->name;
      if (name != tag.name) named[name].add(model, survey, id);
    }
  }
  readings.temperature = body.statistics(model.grid().metric);
  constexpr double absurd_span = 200;  // kelvin
  if (still.max - still.min > absurd_span) {
    readings.doubts.push_back(fmt::format(
        "a fluid that stands still here reaches {:.0f} °C. A real one would move and carry that heat away: add a "
        "[flow] table, or in the viewer turn on \"Fluids move\"",
        still.max));
  }
  ByName regions(readings.regions);
  for (const SharedRegion& region : model.scene().regions) {
    if (!region->name.empty() && std::holds_alternative<Body>(region->fill)) {
      regions[region->name] = named[region->name].statistics(model.grid().metric);
    }
  }
  return body;
}

/// The least inflow that rounding the temperatures cannot explain. Below it nothing flows, and nothing can be out of
/// balance.
double noise_watts(const Model& model, const Tally& body) {
  const Grid& grid = model.grid();
  double conductance = 0;
  for (const Kind& kind : model.kinds()) {
    if (!kind.is_body()) continue;
    for (const int direction : {east, north, grid.has_depth() ? frontward : north}) {
      conductance = std::max(conductance, model.conduction().held_conductance(kind, {grid.columns - 1, 0}, direction));
    }
  }
  const double tie = conductance * (grid.columns + grid.rows) * grid.layers +
                     model.plate().loss * body.weight * grid.metric.unit_volume();
  const double magnitude = 1 + std::max(std::abs(body.totals.min), std::abs(body.totals.max));
  return 1024 * DBL_EPSILON * magnitude * tie;
}

/// Unnamed surfaces are together under the empty name.
std::map<std::string, FaceTotals> read_surfaces(const Model& model, const FieldReader& reader, FaceSources sources) {
  std::vector<FaceTotals> totals = reader.face_totals();
  if (model.scene().flow) add_carried_heat(model, reader, totals);
  for (const FaceSource& source : sources) {
    const KindId beyond = model.map().at(source.cell.beyond(source.direction));
    if (beyond == 0) continue;
    const FaceTemperature face{source.temperature, FaceTemperature::number_of(source.cell, source.direction)};
    totals[beyond] = totals[beyond] + FaceTotals{source.from_beyond, std::max(0.0, source.from_beyond), face, face};
  }
  std::map<std::string, FaceTotals> named;
  for (int id = 0; id < model.palette().size(); ++id) {
    if (model.kinds()[id].is_body()) continue;
    FaceTotals& sum = named[model.palette().tag(id).name];
    sum = sum + totals[id];
  }
  return named;
}

SurfaceExtremes extremes_of(const FaceTotals& totals, const Model& model) {
  if (totals.coldest.face == FaceTemperature::no_face)
    return {NAN, {NAN, NAN, NAN}, NAN, {NAN, NAN, NAN}, model.grid().axes()};
  const auto middle_of = [&](const FaceTemperature& face) {
    return model.mesh() ? model.point_of_node(face.cell().x)
                        : model.grid().middle_of_face(face.cell(), face.direction());
  };
  return {totals.coldest.value, middle_of(totals.coldest), totals.hottest.value, middle_of(totals.hottest),
          model.grid().axes()};
}

void read_heat_flows(const Model& model, std::map<std::string, FaceTotals> surfaces, const Survey& survey,
                     const Tally& body, Readings& readings) {
  double& inflow = readings.inflow.watts;
  readings.coldest = readings.temperature.min;
  readings.hottest = readings.temperature.max;
  for (const auto& [name, totals] : surfaces) {
    if (totals.coldest.face != FaceTemperature::no_face) {
      readings.coldest = std::min<double>(readings.coldest, totals.coldest.value);
      readings.hottest = std::max<double>(readings.hottest, totals.hottest.value);
    }
    if (name.empty() && totals.watts != 0) readings.unnamed_surfaces = totals.watts;
    readings.net_watts += totals.watts;
    inflow += totals.inflow_watts;
    readings.inflow.depends_on_grid |= totals.meets_other_held != 0;
  }

  ByName extremes(readings.surfaces);
  ByName flows(readings.heat_flows);
  const auto add_surface = [&](const std::string& name) {
    if (name.empty()) return;
    FaceTotals& totals = surfaces[name];
    extremes[name] = extremes_of(totals, model);
    flows[name].watts += std::exchange(totals.watts, 0);
    flows[name].depends_on_grid = totals.meets_other_held != 0;
  };
  const Scene& scene = model.scene();
  std::map<int, double> local_watts;
  for (int id = 0; id < model.palette().size() && model.uses_laws(); ++id) {
    local_watts[model.palette().tag(id).power_region] += survey.volumes[id].local_watts;
  }
  inflow += body.volumes.inflow_watts;
  for (const Boundary& boundary : scene.boundaries) add_surface(boundary.name);
  for (int i = 0; i < int(scene.regions.size()); ++i) {
    const Region& region = *scene.regions[i];
    const auto* part = std::get_if<Body>(&region.fill);
    if (part == nullptr) add_surface(region.name);
    if (part == nullptr || !part->is_heated()) continue;
    const double watts = model.watts_of(i) + (model.uses_laws() ? local_watts[i] : 0);
    readings.net_watts += watts;
    inflow += std::max(0.0, model.watts_of(i));
    if (region.name.empty()) {
      readings.unnamed_heaters = readings.unnamed_heaters.value_or(0) + watts;
    } else {
      flows[region.name].watts += watts;
    }
  }
  if (scene.domain.faces) {
    const double loss = model.uses_laws() ? 0 : model.plate().loss * model.grid().metric.unit_volume();
    const double ambient = model.plate().ambient.at(model.load_values().data());
    const double watts = loss * (ambient * body.weight - body.totals.sum) + body.volumes.plate_watts;
    flows[name_of_faces(scene)].watts += watts;
    readings.net_watts += watts;
    inflow += loss * body.totals.below_ambient;
  }
  readings.noise_watts = noise_watts(model, body);
  readings.imbalance = inflow > readings.noise_watts ? readings.net_watts / inflow : 0;
}

}  // namespace

Readings Field::readings() const {
  Readings readings;
  const Survey survey{reader_.totals(),
                      model_.uses_laws() ? reader_.volume_totals() : std::vector<VolumeTotals>(model_.kinds().size())};
  const Tally body = read_regions(model_, survey, readings);
  read_heat_flows(model_, read_surfaces(model_, reader_, sources_), survey, body, readings);

  std::vector<Point3> points;
  for (const Probe& probe : scene().probes) points.push_back(probe.place());
  const std::vector<Sample> samples = sample(points);
  ByName probes(readings.probes);
  for (std::size_t i = 0; i < points.size(); ++i) probes[scene().probes[i].name] = samples[i].temperature;
  if (!scene().flow) return readings;

  readings.flow = {range_of(speed_quantity()).high};
  const std::vector<Point> velocities = velocities_at(std::vector<Point>(points.begin(), points.end()));
  for (std::size_t i = 0; i < points.size(); ++i)
    readings.flow->velocities.push_back({scene().probes[i].name, velocities[i]});
  readings.doubts = doubts_of_flow(model_, reader_);
  return readings;
}

}  // namespace hearth
