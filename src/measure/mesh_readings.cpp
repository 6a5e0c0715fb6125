#include "measure/mesh_readings.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "geometry/fitted_grid.hpp"

namespace hearth {
namespace {

Location in_metres(const Model& model, Point point) {
  const double metres = metres_per(model.scene().domain.unit);
  return {point.x * metres, point.y * metres};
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
  const Triangle& triangle = field.triangles.all[facet.edge / 3];
  const Location a = field.triangles.points[triangle.points[facet.edge % 3]];
  const Location b = field.triangles.points[triangle.points[(facet.edge + 1) % 3]];
  return (field.flux_in(triangle, along_y) * (b.x - a.x) - field.flux_in(triangle, along_x) * (b.y - a.y)) /
         std::hypot(b.x - a.x, b.y - a.y);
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
  const Triangle* triangle = nullptr;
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
Spot snapped(const MeshField& field, Spot spot, double reach) {
  const Triangles& triangles = field.triangles;
  const Location place = spot.at;
  const int left = triangles.cell_at(along_x, place.x - reach);
  const int right = triangles.cell_at(along_x, place.x + reach);
  for (int y = triangles.cell_at(along_y, place.y - reach), top = triangles.cell_at(along_y, place.y + reach); y <= top;
       ++y) {
    const int* first = triangles.first_in_cell + Index{y} * triangles.cells[along_x];
    for (int i = first[left]; i < first[right + 1]; ++i) {
      const Triangle& triangle = triangles.all[triangles.in_cell[i]];
      if (!field.nodes.palette[triangle.kind].is_body()) continue;
      const Location nearest = nearest_in(triangles.corners_of(triangle), place);
      if (const double gap = std::hypot(nearest.x - place.x, nearest.y - place.y); gap < reach) {
        reach = gap;
        spot = {&triangle, nearest};
      }
    }
  }
  return spot;
}

/// The mean by area of the gradients in those triangles round a node that are of this material.
Plane tangent_at(const MeshField& field, int node, int material) {
  const Triangles& triangles = field.triangles;
  const Location at = field.nodes.nodes[node].at;
  const Cell cell{triangles.cell_at(along_x, at.x), triangles.cell_at(along_y, at.y)};
  std::set<int> around;
  for (int y = std::max(cell.y - 1, 0); y <= cell.y; ++y) {
    const int* first = triangles.first_in_cell + Index{y} * triangles.cells[along_x];
    for (int i = first[std::max(cell.x - 1, 0)]; i < first[cell.x + 1]; ++i) {
      const Triangle& triangle = triangles.all[triangles.in_cell[i]];
      if (std::ranges::count(triangle.nodes, node) > 0 && field.nodes.palette[triangle.kind].material == material)
        around.insert(triangles.in_cell[i]);
    }
  }
  Plane tangent{at, field.nodes.temperature_at(node)};
  double total = 0;
  for (const int n : around) {
    const double area = triangles.corners_of(triangles.all[n]).twice_the_area();
    if (!(area > 0)) continue;
    total += area;
    const Plane plane = field.temperature_in(triangles.all[n]);
    for (const Axis axis : {along_x, along_y})
      tangent.slope[axis] = std::lerp(tangent.slope[axis], plane.slope[axis], area / total);
  }
  return tangent;
}

/// Half way between the triangle's plane and the blend of its corners' tangents, which is exact for a quadratic.
double curved_temperature(const MeshField& field, const Spot& spot) {
  const Triangle& triangle = *spot.triangle;
  const int material = field.nodes.palette[triangle.kind].material;
  const Plane halves = field.plane_of(
      triangle, [&](int n) { return (field.nodes.temperature_at(n) + tangent_at(field, n, material)(spot.at)) / 2; });
  const auto [low, high] =
      std::minmax({field.nodes.temperature_at(triangle.nodes[0]), field.nodes.temperature_at(triangle.nodes[1]),
                   field.nodes.temperature_at(triangle.nodes[2])});
  return std::min(std::max(halves(spot.at), low), high);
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

const Kind& kind_at_point(const Model& model, Point point) {
  return model.kinds()[model.mesh_field({}).triangles.find(in_metres(model, point)).kind];
}

std::vector<Sample> sample_mesh(const Model& model, const FieldReader& reader, std::span<const Point> points,
                                bool as_probes) {
  std::vector<double> temperatures(model.mesh()->node_count());
  if (!points.empty()) reader.read_rows(0, temperatures);
  const MeshField field = model.mesh_field(temperatures);
  const Domain& domain = model.scene().domain;
  const double margin = Grading(domain).tolerance;
  std::vector<Sample> samples;
  samples.reserve(points.size());
  for (const Point& point : points) {
    Sample& sample = samples.emplace_back(Sample{NAN, NAN, NAN});
    if (!(point.x >= -margin && point.x <= domain.width + margin && point.y >= -margin &&
          point.y <= domain.height + margin))
      continue;
    Spot spot{&field.triangles.find(in_metres(model, point)), in_metres(model, point)};
    const auto kind = [&]() -> const Kind& { return model.kinds()[spot.triangle->kind]; };
    if (as_probes && !kind().is_body()) spot = snapped(field, spot, model.grid().metric.spacing[along_x] / 4);
    if (kind().is_body()) {
      sample = {as_probes ? curved_temperature(field, spot) : field.temperature_in(*spot.triangle)(spot.at),
                field.flux_in(*spot.triangle, along_x), field.flux_in(*spot.triangle, along_y)};
    } else {
      sample.temperature = field.nodes.laws.shown(kind(), field.nodes.loads, spot.at);
    }
  }
  return samples;
}

}  // namespace hearth
