#pragma once

#include "kernels/elements.hpp"
#include "kernels/quantities.hpp"
#include "kernels/rays.hpp"

// Values between the nodes of a fitted grid.

namespace hearth {

struct Triangle {
  int points[3] = {};  // anticlockwise
  int nodes[3] = {};   // only in the body; in three dimensions they are numbered within its section
  KindId kind = 0;
};

/// A linear function of x and y.
struct Plane {
  Location from;
  double value = 0;
  double slope[2] = {};  // for each Axis

  [[nodiscard]] HEARTH_HD double operator()(Location at) const {
    return value + slope[along_x] * (at.x - from.x) + slope[along_y] * (at.y - from.y);
  }
};

struct Corners {
  Location at[3];

  [[nodiscard]] HEARTH_HD double twice_the_area() const {
    return (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
  }
  [[nodiscard]] HEARTH_HD Plane plane_through(double a, double b, double c) const {
    const double scale = 1 / twice_the_area();
    return {at[0],
            a,
            {scale * ((b - a) * (at[2].y - at[0].y) - (c - a) * (at[1].y - at[0].y)),
             scale * ((c - a) * (at[1].x - at[0].x) - (b - a) * (at[2].x - at[0].x))}};
  }
  /// The least barycentric coordinate of a place, times twice the area: below 0 outside.
  [[nodiscard]] HEARTH_HD double depth_of(Location place) const {
    return smaller(
        Corners{{place, at[1], at[2]}}.twice_the_area(),
        smaller(Corners{{at[0], place, at[2]}}.twice_the_area(), Corners{{at[0], at[1], place}}.twice_the_area()));
  }
};

/// The prisms between two lines across z. Layers that hold the same kinds share a section, which is a set of triangles.
struct MeshLayer {
  int section = 0;
  int first_node[2] = {};  // this and the next are for its back and its front
  int numbering[2] = {};   // where Triangles::numbers tells which node from that one on each of the section's becomes
};

/// A triangle, or in three dimensions its prism in one layer.
struct Element {
  const Triangle* triangle = nullptr;
  int layer = 0;
};

/// All triangles, those of surroundings too, and a way to find them. It owns nothing, and is a Solid for rays.hpp.
struct Triangles {
  int count = 0;  // in each section
  const Triangle* all = nullptr;
  const Location* points = nullptr;
  int cells[3] = {};                   // this and the next are for each Axis
  const double* lines[3] = {};         // in metres
  const int* first_in_cell = nullptr;  // in the next, which lists the triangles whose bounds overlap each cell
  const int* in_cell = nullptr;
  const MeshLayer* layers = nullptr;  // this and the next are only for three dimensions
  const int* numbers = nullptr;
  const Kind* palette = nullptr;

  [[nodiscard]] HEARTH_HD bool has_depth() const { return layers != nullptr; }
  [[nodiscard]] HEARTH_HD int cells_along(Axis axis) const { return cells[axis]; }
  [[nodiscard]] HEARTH_HD double line(Axis axis, int n) const { return lines[axis][n]; }
  [[nodiscard]] HEARTH_HD int cell_at(Axis axis, double coordinate) const {
    int cell = 0;
    for (int left = cells[axis]; left > 1; left -= left / 2)
      cell += lines[axis][cell + left / 2] <= coordinate ? left / 2 : 0;
    return cell;
  }

  [[nodiscard]] HEARTH_HD Element element(int triangle, int layer) const {
    return {all + (has_depth() ? Index{layers[layer].section} * count : 0) + triangle, layer};
  }
  [[nodiscard]] HEARTH_HD const Kind& kind_of(Element element) const { return palette[element.triangle->kind]; }
  /// At its back, which is `end` 0, or its front.
  [[nodiscard]] HEARTH_HD int node_of(Element element, int end, int corner) const {
    const int node = element.triangle->nodes[corner];
    if (!has_depth()) return node;
    return layers[element.layer].first_node[end] + numbers[layers[element.layer].numbering[end] + node];
  }
  [[nodiscard]] HEARTH_HD double depth_of(int layer) const { return line(along_z, layer + 1) - line(along_z, layer); }
  /// From 0 at its back to 1 at its front.
  [[nodiscard]] HEARTH_HD double share_at(Element element, double z) const {
    return has_depth() ? (z - line(along_z, element.layer)) / depth_of(element.layer) : 0;
  }
  [[nodiscard]] HEARTH_HD Corners corners_of(const Triangle& triangle) const {
    return {{points[triangle.points[0]], points[triangle.points[1]], points[triangle.points[2]]}};
  }

  /// The one that holds a place of the domain. On a surface across z it is the body's.
  [[nodiscard]] HEARTH_HD Element find(Location place) const {
    const int cell = cell_at(along_y, place.y) * cells[along_x] + cell_at(along_x, place.x);
    int found = in_cell[first_in_cell[cell]];
    double deepest = -HUGE_VAL;
    for (int i = first_in_cell[cell]; i < first_in_cell[cell + 1] && deepest < 0; ++i) {
      const double depth = corners_of(all[in_cell[i]]).depth_of(place);
      if (depth > deepest) found = in_cell[i];
      deepest = larger(deepest, depth);
    }
    if (!has_depth()) return element(found, 0);
    const Element lower = element(found, cell_at(along_z, place.z * (1 - 1e-14)));
    return kind_of(lower).is_body() ? lower : element(found, cell_at(along_z, place.z * (1 + 1e-14)));
  }

  [[nodiscard]] HEARTH_HD bool meets(Cell cell, RayPart& ray) const {
    const int* first = first_in_cell + cell.y * cells[along_x] + cell.x;
    const RayPart whole = ray;
    bool is_met = false;
    for (int i = first[0]; i < first[1]; ++i) {
      const Element prism = element(in_cell[i], cell.z);
      if (!kind_of(prism).is_body()) continue;
      const Corners corners = corners_of(*prism.triangle);
      RayPart part = whole;
      HEARTH_UNROLL
      for (int n = 0; n < 3; ++n) {
        const Location a = corners.at[n];
        const Location inward{a.y - corners.at[(n + 1) % 3].y, corners.at[(n + 1) % 3].x - a.x};
        part.clip(inward, inward.x * (part.from.x - a.x) + inward.y * (part.from.y - a.y));
      }
      if (part.is_empty() || (is_met && part.enters >= ray.enters)) continue;
      ray = part;
      is_met = true;
    }
    return is_met;
  }
};

/// A solved mesh. `share` is as Triangles::share_at() gives it.
struct MeshField {
  Nodes nodes;
  Triangles triangles;

  template <class OfNode>
  [[nodiscard]] HEARTH_HD Plane plane_of(Element element, double share, OfNode of) const {
    double values[3] = {};
    HEARTH_KEEP_LOOP
    for (int n = 0; n < (share != 0 ? 6 : 3); ++n) {
      values[n % 3] += (n < 3 ? 1 : share) * (of(triangles.node_of(element, n / 3, n % 3)) - values[n % 3]);
    }
    return triangles.corners_of(*element.triangle).plane_through(values[0], values[1], values[2]);
  }
  [[nodiscard]] HEARTH_HD Plane temperature_in(Element element, double share) const {
    return plane_of(element, share, [&](int n) { return nodes.temperature_at(n); });
  }
  /// In W/m², along each Axis.
  [[nodiscard]] HEARTH_HD Location flux_at(Element element, Location place) const {
    const double share = triangles.share_at(element, place.z);
    double ends[2][3] = {};
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    HEARTH_KEEP_LOOP
    for (int n = 0; n < 6; ++n) {
      const double temperature = ends[n / 3][n % 3] = nodes.temperature_at(triangles.node_of(element, n / 3, n % 3));
      low = smaller(low, temperature);
      high = larger(high, temperature);
    }
    const Corners corners = triangles.corners_of(*element.triangle);
    const Plane back = corners.plane_through(ends[0][0], ends[0][1], ends[0][2]);
    const Plane rise = corners.plane_through(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1], ends[1][2] - ends[0][2]);
    double flux[] = {back.slope[along_x] + share * rise.slope[along_x],
                     back.slope[along_y] + share * rise.slope[along_y],
                     triangles.has_depth() ? rise(place) / triangles.depth_of(element.layer) : 0};
    HEARTH_KEEP_LOOP
    for (int axis = 0; axis < 3; ++axis)
      flux[axis] *= -nodes.laws.conductivity(triangles.kind_of(element), Axis(axis), low, high);
    return {flux[along_x], flux[along_y], flux[along_z]};
  }

  /// One of quantities.hpp, at this depth. An outline's label is the whole part of it.
  [[nodiscard]] HEARTH_HD Plane quantity_in(Element element, double z, QuantityId quantity) const {
    const Kind& kind = triangles.kind_of(element);
    const auto level = [](double value) { return Plane{.value = value}; };
    const auto [a, b, c] = triangles.corners_of(*element.triangle).at;
    if (!kind.is_body() && quantity == QuantityId::temperature_of) {
      const auto shown = [&](Location at) { return nodes.laws.shown(kind, nodes.loads, {at.x, at.y, z}); };
      return triangles.corners_of(*element.triangle).plane_through(shown(a), shown(b), shown(c));
    }
    if (quantity == QuantityId::material_of || (quantity == QuantityId::outline_label_of && !kind.is_body()))
      return level(material_label(kind));
    if (!kind.is_body() || quantity > QuantityId::outline_label_of ||
        (quantity == QuantityId::rate_of_change_of && kind.capacity == 0))
      return level(NAN);
    if (quantity == QuantityId::speed_of) return level(0);
    if (quantity == QuantityId::heat_flux_of) {
      const Location flux = flux_at(element, {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, z});
      return level(std::hypot(std::hypot(flux.x, flux.y), flux.z));
    }
    return plane_of(element, triangles.share_at(element, z), [&](int n) {
      if (quantity == QuantityId::rate_of_change_of) return rate_of_change(n);
      const double temperature = nodes.temperature_at(n);
      if (quantity == QuantityId::temperature_of) return temperature;
      const double liquid = kind.law.liquid_share(temperature);
      return quantity == QuantityId::melted_of ? 100 * liquid : outline_label(kind, -HUGE_VAL) + 0.5 + liquid;
    });
  }

  [[nodiscard]] HEARTH_HD double rate_of_change(int n) const {
    return nodes.nodes[n].is_held ? 0 : nodes.net_inflow(n) / nodes.capacity(n, nodes.temperature[n]);
  }
};

/// Writes a run of pixels in a row: of a plane or a slice, or with `hits` of a view from outside. Most lie in the same
/// element as the one before.
struct DrawMesh {
  MeshField field;
  Picture picture;
  Screen screen;
  const Hit* hits;
  int run;
  float* pixels;

  HEARTH_HD void operator()(int part, int y) const {
    const Triangles& triangles = field.triangles;
    const auto quantity = QuantityId(picture.quantity);
    const auto within = [&](Axis axis, double at) { return smaller(at, triangles.line(axis, triangles.cells[axis])); };
    Corners corners;
    Plane plane;
    double z = NAN;
    for (int x = part * run; x < smaller((part + 1) * run, picture.width); ++x) {
      const Index pixel = Index{y} * picture.width + x;
      pixels[pixel] = NAN;
      if (hits != nullptr && std::isnan(hits[pixel].light)) continue;
      const Location at = hits != nullptr ? hits[pixel].at : screen.at(x, y);
      const Location place{within(along_x, at.x), within(along_y, at.y),
                           triangles.has_depth() ? within(along_z, at.z) : 0};
      if (place.z != z || corners.depth_of(place) < 0) {
        const Element element = triangles.find(place);
        corners = triangles.corners_of(*element.triangle);
        plane = field.quantity_in(element, z = place.z, quantity);
      }
      pixels[pixel] = float(quantity == QuantityId::outline_label_of ? std::floor(plane(place)) : plane(place));
    }
  }
};

}  // namespace hearth
