#include "measure/mesh_readings.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "device/cpu/threads.hpp"
#include "geometry/fitted_grid.hpp"

namespace hearth {
namespace {

Location in_metres(const Model& model, Point3 point) {
  const double metres = metres_per(model.scene().domain.unit);
  return {point.x * metres, point.y * metres, point.z * metres};
}

/// `of(node, temperature, kind, volume)` is one part's share.
template <class Totals, class Of>
std::vector<Totals> add_up_parts(const Model& model, const Nodes& nodes, Of of) {
  std::vector<Totals> totals(model.kinds().size());
  for (int n = 0; n < nodes.count; ++n) {
    const double temperature = nodes.temperature_at(n);
    nodes.for_each_part(n, [&](const Kind& kind, double volume) {
      Totals& sum = totals[&kind - nodes.palette];
      sum = sum + of(nodes.nodes[n], temperature, kind, volume);
    });
  }
  return totals;
}

/// What a held node's own volume stores while its surroundings change. It warms about as fast as its neighbours.
double stored_by_held(const Nodes& nodes, int n) {
  double gained = 0;
  double capacity = 0;
  for (int i = nodes.nodes[n].first_link; i < nodes.nodes[n + 1].first_link; ++i) {
    const int other = nodes.links[i].to;
    if (nodes.nodes[other].is_held) continue;
    gained += nodes.net_inflow(other);
    capacity += nodes.capacity(other, nodes.temperature[other]);
  }
  return capacity > 0 ? gained / capacity * nodes.capacity(n, nodes.temperature_at(n)) : 0;
}

/// Into the body through a node's facet, by the gradient in its triangle; or 0 if all its facets face one kind.
double flux_by_gradient(const MeshField& field, int n, const NodeFacet& facet) {
  bool is_shared = false;
  field.nodes.for_each_facet(n, [&](const NodeFacet& other) { is_shared |= other.outside != facet.outside; });
  if (!is_shared) return 0;
  const Element element = field.triangles.element(facet.edge / 3, facet.layer);
  const Location flux = field.flux_at(element, field.nodes.nodes[n].at);
  if (facet.inward != 0) return facet.inward * flux.z;
  const Triangle& triangle = *element.triangle;
  const Location a = field.triangles.points[triangle.points[facet.edge % 3]];
  const Location b = field.triangles.points[triangle.points[(facet.edge + 1) % 3]];
  return (flux.y * (b.x - a.x) - flux.x * (b.y - a.y)) / std::hypot(b.x - a.x, b.y - a.y);
}

/// The surroundings that hold a node supply all that it lacks. Each facet takes what its gradient says, which matters
/// at a corner, and they share the rest by area.
struct Holding {
  double further_flux = 0;
  bool conflicts = false;

  static Holding of(const MeshField& field, int n) {
    const Nodes& nodes = field.nodes;
    if (!nodes.nodes[n].is_held) return {};
    Holding holding;
    double area = 0;
    double lacking = -nodes.net_inflow(n);
    bool changes = false;
    nodes.for_each_facet(n, [&](const NodeFacet& facet) {
      if (!nodes.holds(facet)) return;
      const Load& held = nodes.palette[facet.outside].temperature;
      area += facet.area;
      lacking -= facet.area * flux_by_gradient(field, n, facet);
      changes = changes || held.changes() || (held.formula != 0 && nodes.laws.clock != 0);
      holding.conflicts |= are_apart(nodes.temperature_at(n), nodes.laws.value(held, nodes.loads, nodes.nodes[n].at));
    });
    holding.further_flux = (lacking + (changes ? stored_by_held(nodes, n) : 0)) / area;
    return holding;
  }
};

struct Spot {
  Element element;
  Location at;
};

Location nearest_in(const Corners& corners, Location place) {
  if (corners.depth_of(place) >= 0) return place;
  Location nearest;
  double least = HUGE_VAL;
  for (int n = 0; n < 3; ++n) {
    const Location a = corners.at[n];
    const Location b = corners.at[(n + 1) % 3];
    const double along =
        ((place.x - a.x) * (b.x - a.x) + (place.y - a.y) * (b.y - a.y)) / std::pow(std::hypot(b.x - a.x, b.y - a.y), 2);
    const Location foot{std::lerp(a.x, b.x, std::clamp(along, 0.0, 1.0)),
                        std::lerp(a.y, b.y, std::clamp(along, 0.0, 1.0))};
    if (const double gap = std::hypot(foot.x - place.x, foot.y - place.y); gap < least) {
      least = gap;
      nearest = foot;
    }
  }
  return nearest;
}

/// The body's nearest point, if that is within `reach`.
Spot snapped(const Triangles& triangles, Spot spot, double reach) {
  const Location place = spot.at;
  const auto near = [&](Axis axis) {
    return Rows{triangles.cell_at(axis, place[axis] - reach), triangles.cell_at(axis, place[axis] + reach) + 1};
  };
  const auto [columns, rows, layers] = std::array{near(along_x), near(along_y), near(along_z)};
  for (int layer = layers.begin; layer < layers.end; ++layer) {
    for (int y = rows.begin; y < rows.end; ++y) {
      const int* first = triangles.first_in_cell + Index{y} * triangles.cells[along_x];
      for (int i = first[columns.begin]; i < first[columns.end]; ++i) {
        const Element element = triangles.element(triangles.in_cell[i], layer);
        if (!triangles.kind_of(element).is_body()) continue;
        Location nearest = nearest_in(triangles.corners_of(*element.triangle), place);
        if (triangles.has_depth())
          nearest.z = std::clamp(place.z, triangles.line(along_z, layer), triangles.line(along_z, layer + 1));
        if (const double gap = std::hypot(nearest.x - place.x, nearest.y - place.y, nearest.z - place.z); gap < reach) {
          reach = gap;
          spot = {element, nearest};
        }
      }
    }
  }
  return spot;
}

/// The mean by area of the gradients in those triangles round a corner that are of the element's material.
Plane tangent_at(const MeshField& field, Element element, double share, int corner) {
  const Triangles& triangles = field.triangles;
  const Location at = triangles.points[element.triangle->points[corner]];
  const Cell cell{triangles.cell_at(along_x, at.x), triangles.cell_at(along_y, at.y)};
  std::set<int> around;
  for (int y = std::max(cell.y - 1, 0); y <= cell.y; ++y) {
    const int* first = triangles.first_in_cell + Index{y} * triangles.cells[along_x];
    for (int i = first[std::max(cell.x - 1, 0)]; i < first[cell.x + 1]; ++i) {
      const Element other = triangles.element(triangles.in_cell[i], element.layer);
      if (std::ranges::count(other.triangle->nodes, element.triangle->nodes[corner]) > 0 &&
          triangles.kind_of(other).material == triangles.kind_of(element).material)
        around.insert(triangles.in_cell[i]);
    }
  }
  Plane tangent{at, field.temperature_in(element, share)(at)};
  double total = 0;
  for (const int n : around) {
    const double area = triangles.corners_of(triangles.all[n]).twice_the_area();
    if (!(area > 0)) continue;
    total += area;
    const Plane plane = field.temperature_in(triangles.element(n, element.layer), share);
    for (const Axis axis : {along_x, along_y})
      tangent.slope[axis] = std::lerp(tangent.slope[axis], plane.slope[axis], area / total);
  }
  return tangent;
}

/// What a parabola along z adds to a straight line. It takes its curvature from the neighbours in the same slab.
double bulge_along_z(const MeshField& field, const Spot& spot) {
  const Triangles& triangles = field.triangles;
  const int layer = spot.element.layer;
  const auto slope_in = [&](int of) {
    const Element element{spot.element.triangle, of};
    return (field.temperature_in(element, 1)(spot.at) - field.temperature_in(element, 0)(spot.at)) /
           triangles.depth_of(of);
  };
  double half_curvature = 0;
  int count = 0;
  for (const int other : {layer - 1, layer + 1}) {
    if (other < 0 || other >= triangles.cells[along_z] ||
        triangles.layers[other].section != triangles.layers[layer].section)
      continue;
    const double found =
        (other - layer) * (slope_in(other) - slope_in(layer)) / (triangles.depth_of(other) + triangles.depth_of(layer));
    half_curvature += (found - half_curvature) / ++count;
  }
  return half_curvature * (spot.at.z - triangles.line(along_z, layer)) *
         (spot.at.z - triangles.line(along_z, layer + 1));
}

/// Half way between the triangle's plane and the blend of its corners' tangents, which is exact for a quadratic.
double curved_temperature(const MeshField& field, const Spot& spot) {
  const Triangles& triangles = field.triangles;
  const double share = triangles.share_at(spot.element, spot.at.z);
  double halves[3] = {};
  Interval range{HUGE_VAL, -HUGE_VAL};
  for (int corner = 0; corner < 3; ++corner) {
    const Plane tangent = tangent_at(field, spot.element, share, corner);
    halves[corner] = (tangent.value + tangent(spot.at)) / 2;
    for (const int end : {0, 1}) {
      const double temperature = field.nodes.temperature_at(triangles.node_of(spot.element, end, corner));
      if ((end == 0 ? 1 - share : share) > 1e-9)
        range = {std::min(range.low, temperature), std::max(range.high, temperature)};
    }
  }
  const double in_plane =
      triangles.corners_of(*spot.element.triangle).plane_through(halves[0], halves[1], halves[2])(spot.at);
  return std::min(std::max(in_plane + (triangles.has_depth() ? bulge_along_z(field, spot) : 0), range.low), range.high);
}

Sample sample_at(const Model& model, const MeshField& field, Point3 point, bool as_a_probe) {
  const Domain& domain = model.scene().domain;
  const double margin = Grading(domain).tolerance;
  for (int axis = 0; axis < domain.axes(); ++axis) {
    if (!(point[axis] >= -margin && point[axis] <= domain.size()[axis] + margin)) return {NAN, NAN, NAN, NAN};
  }
  const Triangles& triangles = field.triangles;
  const Location place = in_metres(model, {point, domain.depth ? point.z : 0});
  Spot spot{triangles.find(place), place};
  if (as_a_probe && !triangles.kind_of(spot.element).is_body())
    spot = snapped(triangles, spot, model.grid().metric.spacing[along_x] / 4);
  if (const Kind& kind = triangles.kind_of(spot.element); !kind.is_body())
    return {field.nodes.laws.shown(kind, field.nodes.loads, spot.at), NAN, NAN, NAN};
  const Location flux = field.flux_at(spot.element, spot.at);
  return {as_a_probe ? curved_temperature(field, spot)
                     : field.temperature_in(spot.element, triangles.share_at(spot.element, spot.at.z))(spot.at),
          flux.x, flux.y, flux.z};
}

}  // namespace

std::vector<double> initial_temperatures(const Model& model) {
  const Nodes nodes = model.mesh_field({}).nodes;
  std::vector<double> temperatures(nodes.count);
  for (int n = 0; n < nodes.count; ++n) {
    Interval range{HUGE_VAL, -HUGE_VAL};
    double enthalpy = 0;
    bool lacks_capacity = false;
    nodes.for_each_part(n, [&](const Kind& kind, double volume) {
      const double initial = nodes.laws.value(kind.initial, nodes.loads, nodes.nodes[n].at);
      range = {std::min(initial, range.low), std::max(initial, range.high)};
      enthalpy += volume * nodes.laws.enthalpy(kind, initial);
      lacks_capacity = lacks_capacity || kind.capacity == 0;
    });
    const double middle = (range.low + range.high) / 2;
    temperatures[n] = range.low == range.high || lacks_capacity ? middle : nodes.temperature_with(n, enthalpy, middle);
  }
  return temperatures;
}

std::vector<KindTotals> kind_totals_of(const Model& model, const Nodes& nodes) {
  const double ambient = nodes.plate.ambient.at(nodes.loads);
  const double per_unit_volume = 1 / model.grid().metric.unit_volume();
  return add_up_parts<KindTotals>(model, nodes, [&](const Node&, double temperature, const Kind&, double volume) {
    return KindTotals::of(temperature, ambient, volume * per_unit_volume);
  });
}

std::vector<VolumeTotals> volume_totals_of(const Model& model, const Nodes& nodes) {
  return add_up_parts<VolumeTotals>(
      model, nodes, [&](const Node& node, double temperature, const Kind& kind, double volume) {
        return VolumeTotals::of(nodes.laws, nodes.plate, nodes.loads, kind, node.at, temperature, volume);
      });
}

std::vector<FaceTotals> face_totals_of(const Model& model, const Nodes& nodes) {
  std::vector<FaceTotals> totals(model.kinds().size());
  const MeshField field{nodes, model.mesh_field({}).triangles};
  for (int n = 0; n < nodes.count; ++n) {
    const double own = nodes.temperature_at(n);
    const Holding holding = Holding::of(field, n);
    nodes.for_each_facet(n, [&](const NodeFacet& facet) {
      const bool holds = nodes.holds(facet);
      const double watts = holds ? (flux_by_gradient(field, n, facet) + holding.further_flux) * facet.area
                                 : nodes.through(facet, n, own).inflow;
      const double surface =
          holds ? nodes.laws.value(nodes.palette[facet.outside].temperature, nodes.loads, nodes.nodes[n].at)
                : own + watts / facet.area * facet.contact;
      const FaceTemperature face{surface, FaceTemperature::number_of({n, 0}, 0)};
      totals[facet.outside] = totals[facet.outside] +
                              FaceTotals{watts, std::max(0.0, watts), face, face, holds && holding.conflicts ? 1 : 0};
    });
  }
  return totals;
}

const Kind& kind_at_point(const Model& model, Point3 point) {
  return model.kinds()[model.mesh_field({}).triangles.find(in_metres(model, point)).triangle->kind];
}

std::vector<Sample> sample_mesh(const Model& model, const FieldReader& reader, std::span<const Point3> points,
                                bool as_probes) {
  if (points.empty()) return {};
  std::vector<double> temperatures(model.mesh()->node_count());
  reader.read_rows(0, temperatures);
  const MeshField field = model.mesh_field(temperatures);
  std::vector<Sample> samples(points.size());
  cpu::for_each_in_parallel(int(points.size()), 2048,
                            [&](int n) { samples[n] = sample_at(model, field, points[n], as_probes); });
  return samples;
}

}  // namespace hearth
