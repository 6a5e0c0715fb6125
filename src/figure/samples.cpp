#include "figure/samples.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/projection.hpp"

namespace hearth {

double Samples::probe(const std::string& name) const {
  const auto found = std::ranges::find(probes, name, &Named<double>::name);
  return found == probes.end() ? NAN : found->value;
}

Samples samples_of(const Field& field, const Field* reference, const ViewRequest& view) {
  const std::span all_probes(field.scene().probes);
  const auto probes = all_probes.first(std::min(all_probes.size(), most_curves));

  // One request for all the points costs one trip to the GPU.
  std::vector<Point3> points = view.profile;
  points.insert(points.end(), view.arrows.begin(), view.arrows.end());
  for (const Probe& probe : probes) points.push_back(probe.place());
  if (view.cursor) points.push_back(*view.cursor);
  const std::vector<Sample> values = field.sample(points);

  Samples taken{.view = view, .thermostats_on = field.thermostats_on()};
  auto next = values.begin();
  taken.profile.assign(next, next + std::ssize(view.profile));
  next += std::ssize(view.profile);
  const auto [right, up] = Projection(field.grid(), view.viewpoint).axes();
  for (std::size_t n = 0; n < view.arrows.size(); ++n, ++next) {
    const Point3 flux{next->flux_x, next->flux_y, next->flux_z};
    taken.arrows.push_back({flux[right], flux[up]});
  }
  if (field.scene().flow)
    taken.arrows = field.velocities_at(std::vector<Point>(view.arrows.begin(), view.arrows.end()));
  for (const Probe& probe : probes) taken.probes.push_back({probe.name, (next++)->temperature});
  if (view.cursor) taken.cursor = *next;

  const auto picture = [&](int side, int quantity) {
    return picture_of(field.grid(), view.viewpoint, view.area, side, side, quantity);
  };
  if (view.cell_values && !field.grid().lines) taken.cells = raster_of(field, reference, picture(128, view.quantity));
  if (view.isotherms || reference) {
    taken.coarse = raster_of(field, reference, picture(256, view.quantity));
    keep_body(taken.coarse, raster_of(field, picture(256, outline_quantity())));
  }
  return taken;
}

std::vector<Named<double>> probes_of(const Field& field) { return samples_of(field, nullptr, {}).probes; }

}  // namespace hearth
