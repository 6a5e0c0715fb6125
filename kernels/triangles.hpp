#pragma once

#include "kernels/elements.hpp"
#include "kernels/quantities.hpp"

// Values between the nodes of a fitted grid.

namespace hearth {

struct Triangle {
  int points[3] = {};  // anticlockwise
  int nodes[3] = {};   // only in the body
  KindId kind = 0;
};

/// A linear function of the place.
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

/// All triangles, those of surroundings too, and a way to find them. It owns nothing.
struct Triangles {
  int count = 0;
  const Triangle* all = nullptr;
  const Location* points = nullptr;
  int cells[2] = {};                   // this and the next are for each Axis
  const double* lines[2] = {};         // in metres
  const int* first_in_cell = nullptr;  // in the next, which lists the triangles whose bounds overlap each cell
  const int* in_cell = nullptr;

  [[nodiscard]] HEARTH_HD Corners corners_of(const Triangle& triangle) const {
    return {{points[triangle.points[0]], points[triangle.points[1]], points[triangle.points[2]]}};
  }
  [[nodiscard]] HEARTH_HD int cell_at(Axis axis, double coordinate) const {
    int cell = 0;
    for (int left = cells[axis]; left > 1; left -= left / 2)
      cell += lines[axis][cell + left / 2] <= coordinate ? left / 2 : 0;
    return cell;
  }
  /// The one that holds a place of the domain.
  [[nodiscard]] HEARTH_HD const Triangle& find(Location place) const {
    const int cell = cell_at(along_y, place.y) * cells[along_x] + cell_at(along_x, place.x);
    int found = in_cell[first_in_cell[cell]];
    double deepest = -HUGE_VAL;
    for (int i = first_in_cell[cell]; i < first_in_cell[cell + 1] && deepest < 0; ++i) {
      const double depth = corners_of(all[in_cell[i]]).depth_of(place);
      if (depth > deepest) found = in_cell[i];
      deepest = larger(deepest, depth);
    }
    return all[found];
  }
};

/// A solved mesh.
struct MeshField {
  Nodes nodes;
  Triangles triangles;

  template <class OfNode>
  [[nodiscard]] HEARTH_HD Plane plane_of(const Triangle& triangle, OfNode of) const {
    return triangles.corners_of(triangle).plane_through(of(triangle.nodes[0]), of(triangle.nodes[1]),
                                                        of(triangle.nodes[2]));
  }
  [[nodiscard]] HEARTH_HD Plane temperature_in(const Triangle& triangle) const {
    return plane_of(triangle, [&](int n) { return nodes.temperature_at(n); });
  }
  /// In W/m².
  [[nodiscard]] HEARTH_HD double flux_in(const Triangle& triangle, Axis axis) const {
    const double a = nodes.temperature_at(triangle.nodes[0]);
    const double b = nodes.temperature_at(triangle.nodes[1]);
    const double c = nodes.temperature_at(triangle.nodes[2]);
    const double k =
        nodes.laws.conductivity(nodes.palette[triangle.kind], axis, smaller(a, smaller(b, c)), larger(a, larger(b, c)));
    return -k * triangles.corners_of(triangle).plane_through(a, b, c).slope[axis];
  }

  /// One of quantities.hpp. An outline's label is the whole part of this.
  [[nodiscard]] HEARTH_HD Plane quantity_in(const Triangle& triangle, QuantityId quantity) const {
    const Kind& kind = nodes.palette[triangle.kind];
    const auto level = [](double value) { return Plane{.value = value}; };
    if (!kind.is_body() && quantity == QuantityId::temperature_of) {
      const Corners corners = triangles.corners_of(triangle);
      const auto shown = [&](int n) { return nodes.laws.shown(kind, nodes.loads, corners.at[n]); };
      return corners.plane_through(shown(0), shown(1), shown(2));
    }
    if (quantity == QuantityId::material_of || (quantity == QuantityId::outline_label_of && !kind.is_body()))
      return level(material_label(kind));
    if (!kind.is_body()) return level(NAN);
    const auto liquid_share = [&](int n) { return kind.law.liquid_share(nodes.temperature_at(n)); };
    switch (quantity) {
      case QuantityId::temperature_of:
        return temperature_in(triangle);
      case QuantityId::heat_flux_of:
        return level(std::hypot(flux_in(triangle, along_x), flux_in(triangle, along_y)));
      case QuantityId::rate_of_change_of:
        return kind.capacity > 0 ? plane_of(triangle, [&](int n) { return rate_of_change(n); }) : level(NAN);
      case QuantityId::melted_of:
        return plane_of(triangle, [&](int n) { return 100 * liquid_share(n); });
      case QuantityId::outline_label_of:
        return plane_of(triangle, [&](int n) { return outline_label(kind, -HUGE_VAL) + 0.5 + liquid_share(n); });
      case QuantityId::speed_of:
        return level(0);
      default:
        return level(NAN);
    }
  }

  [[nodiscard]] HEARTH_HD double rate_of_change(int n) const {
    return nodes.nodes[n].is_held ? 0 : nodes.net_inflow(n) / nodes.capacity(n, nodes.temperature[n]);
  }

  /// Writes `count` pixels of a row, which are `step` metres apart. Most lie in the same triangle as the one before.
  HEARTH_HD void draw(QuantityId quantity, Location place, double step, int count, float* pixels) const {
    Corners corners;
    Plane plane;
    const Location last{triangles.lines[along_x][triangles.cells[along_x]],
                        triangles.lines[along_y][triangles.cells[along_y]]};
    for (int n = 0; n < count; ++n, place.x += step) {
      const Location inside{smaller(place.x, last.x), smaller(place.y, last.y)};
      if (n == 0 || corners.depth_of(inside) < 0) {
        const Triangle& triangle = triangles.find(inside);
        corners = triangles.corners_of(triangle);
        plane = quantity_in(triangle, quantity);
      }
      pixels[n] = float(quantity == QuantityId::outline_label_of ? std::floor(plane(inside)) : plane(inside));
    }
  }
};

}  // namespace hearth
