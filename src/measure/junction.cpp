#include "measure/junction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "measure/field.hpp"
#include "raster/flanks.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

/// The one temperature of the surroundings and boundaries with this name.
double air_temperature(const Scene& scene, const std::string& name, double time) {
  const auto fail = [&](const std::string& problem) {
    throw InputError(scene.junction->origin.says(fmt::format("the junction's \"{}\" {}", excerpt(name), problem)));
  };
  std::optional<double> found;
  std::vector<std::string_view> others;
  const auto look_at = [&](const std::string& its_name, const Surface& surface) {
    if (its_name != name) {
      if (!its_name.empty() && std::ranges::count(others, its_name) == 0) others.push_back(its_name);
      return;
    }
    const std::optional<Value>& air = surface.temperature ? surface.temperature : surface.ambient;
    if (!air || surface.flux) fail("needs an ambient or a temperature, and no flux");
    if (air->is_local()) fail("needs one temperature, and not a formula in x or y");
    if (found && *found != air->at(time)) fail(fmt::format("is at both {} and {} °C", *found, air->at(time)));
    found = air->at(time);
  };
  for (const Boundary& boundary : scene.boundaries) look_at(boundary.name, boundary.surface);
  for (const SharedRegion& region : scene.regions) {
    if (const auto* surface = std::get_if<Surface>(&region->fill)) look_at(region->name, *surface);
  }
  if (!found) fail("is the name of no surroundings or boundary; " + suggestion(name, others));
  return *found;
}

/// What needs no solve.
JunctionReadings basis_of(const Scene& scene, double time) {
  const Junction& junction = *scene.junction;
  JunctionReadings basis{air_temperature(scene, junction.inside, time), air_temperature(scene, junction.outside, time)};
  if (basis.inside == basis.outside) {
    throw InputError(junction.origin.says("the junction's inside and outside need different temperatures"));
  }
  for (const Flank& flank : junction.flanks) basis.u.push_back(transmittance_of(flank, scene));
  return basis;
}

// ISO 13788, annex E: saturation is at 610.5 Pa · exp(a θ / (b + θ)), with other a and b over ice.
constexpr Point magnus_over_water{17.269, 237.3};
constexpr Point magnus_over_ice{21.875, 265.5};

/// The temperature at which air's vapour would be `ratio` times nearer to saturation than it is.
double saturating_temperature(double air, double ratio) {
  const auto [a, b] = air >= 0 ? magnus_over_water : magnus_over_ice;
  const double exponent = a * air / (b + air) - std::log(ratio);
  const auto [c, d] = exponent >= 0 ? magnus_over_water : magnus_over_ice;
  return d * exponent / (c - exponent);
}

/// Points all along the surface of this name.
std::vector<Point3> points_of_surface(const Model& model, const std::string& inside) {
  std::vector<Point3> middles;
  if (model.mesh()) {
    const Nodes nodes = model.mesh_field({}).nodes;
    for (int n = 0; n < nodes.count; ++n) {
      nodes.for_each_facet(n, [&](const NodeFacet& facet) {
        if (model.palette().tag(facet.outside).name == inside) middles.push_back(model.point_of_node(n));
      });
    }
    middles.erase(std::unique(middles.begin(), middles.end()), middles.end());
    return middles;
  }
  for (int y = 0; y < model.map().rows(); ++y) {
    model.map().for_each_stretch(y, [&](int begin, int end, const Around& ids) {
      for (int direction = 0; direction < model.grid().metric.faces() && model.kinds()[ids.centre].is_body();
           ++direction) {
        const int beyond = toward(ids, direction);
        if (model.kinds()[beyond].is_body() || model.palette().tag(beyond).name != inside) continue;
        for (int x = begin; x < end; ++x) middles.push_back(model.grid().middle_of_face({x, y}, direction));
      }
    });
  }
  return middles;
}

std::vector<DampPlace> damp_places(const Model& model, const Field& field, const Moisture& moisture) {
  const std::vector<Point3> middles = points_of_surface(model, model.scene().junction->inside);
  const std::vector<Sample> samples = field.sample(middles);
  std::vector<DampPlace> places;
  for (std::size_t n = 0; n < middles.size(); ++n) {
    const double surface = samples[n].temperature;
    if (surface < moisture.mould_limit) places.push_back({middles[n], surface < moisture.dew_point});
  }
  return places;
}

template <class Reading>
const Reading& reading_of(const std::vector<Named<Reading>>& list, const std::string& name) {
  return std::ranges::find(list, name, &Named<Reading>::name)->value;
}

}  // namespace

std::vector<Named<double>> figures_of(const JunctionReadings& junction) {
  std::vector<Named<double>> figures{{junction.has_depth ? "L3D, W/K" : "L2D, W/mK", junction.coupling},
                                     {"psi, W/mK", junction.psi},
                                     {"fRsi", junction.f_rsi}};
  if (junction.has_depth) figures.erase(figures.begin() + 1);
  for (std::size_t n = 0; n < junction.u.size(); ++n)
    figures.push_back({fmt::format("U of flank {}, W/m²K", n), junction.u[n]});
  if (const auto& moisture = junction.moisture) {
    figures.insert(figures.end(), {{"dew point, °C", moisture->dew_point}, {"mould limit, °C", moisture->mould_limit}});
  }
  return figures;
}

void check_junction(const Scene& scene) { basis_of(scene, scene.run.start); }

// ISO 10211: L2D = Q / (Ti − Te), ψ = L2D − Σ U l, and fRsi = (coldest inside surface − Te) / (Ti − Te).
void read_junction(const Model& model, const Field& field, Readings& readings) {
  const Scene& scene = model.scene();
  const Junction& junction = *scene.junction;
  JunctionReadings found;
  try {
    found = basis_of(scene, model.time());
  } catch (const InputError& error) {
    readings.doubts.emplace_back(error.what());
    return;
  }
  const double difference = found.inside - found.outside;
  const double watts = reading_of(readings.heat_flows, junction.inside).watts;
  const SurfaceExtremes& surface = reading_of(readings.surfaces, junction.inside);
  found.has_depth = model.grid().has_depth();
  found.coupling = watts / difference / (found.has_depth ? 1 : model.grid().metric.spacing[along_z]);
  found.psi = junction.flanks.empty() ? NAN : found.coupling;
  for (std::size_t n = 0; n < found.u.size(); ++n) {
    found.psi -= found.u[n] * junction.flanks[n].length * metres_per(scene.domain.unit);
  }
  found.f_rsi = ((difference > 0 ? surface.min : surface.max) - found.outside) / difference;
  if (junction.humidity) {
    constexpr double mould_humidity = 80;
    found.moisture = {saturating_temperature(found.inside, 100 / *junction.humidity),
                      saturating_temperature(found.inside, mould_humidity / *junction.humidity)};
    if (surface.min < found.moisture->mould_limit) found.moisture->damp = damp_places(model, field, *found.moisture);
  }
  readings.junction = found;

  const double lost = -reading_of(readings.heat_flows, junction.outside).watts;
  if (std::abs(watts - lost) > 1e-3 * std::abs(watts) || watts == 0) {
    readings.doubts.push_back(junction.origin.says(
        fmt::format("the junction's figures are for heat that passes from inside to outside alone, but {:.4g} W enter "
                    "from the one and {:.4g} W leave to the other",
                    watts, lost)));
  }
}

}  // namespace hearth
