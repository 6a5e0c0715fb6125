#pragma once

#include <cmath>

#include "kernels/laws.hpp"
#include "kernels/layout.hpp"

// Parallel rays from a picture's pixels to the first part of the body that each meets. A ray goes from cell to cell,
// always across whichever line of the grid comes next (Amanatides and Woo 1987, "A fast voxel traversal algorithm").

namespace hearth {

HEARTH_HD inline Location moved(Location from, Location along, double by) {
  return {from.x + by * along.x, from.y + by * along.y, from.z + by * along.z};
}
HEARTH_HD inline Location unit_along(int axis) {
  return {double(axis == along_x), double(axis == along_y), double(axis == along_z)};
}

/// Where a picture's pixels lie, in metres.
struct Screen {
  Location first;  // the middle of the bottom left one
  Location right;  // this and the next lead to its neighbours
  Location up;
  Location forward;  // this and the next are of length 1
  Location light;
  Location low;  // the corners of the part of the domain that is not cut away
  Location high;

  [[nodiscard]] HEARTH_HD Location at(double x, double y) const { return moved(moved(first, right, x), up, y); }
};

/// A part of a ray, and the normal of the face by which the ray entered it.
struct RayPart {
  Location from;
  Location along;
  double enters = -HUGE_VAL;
  double leaves = HUGE_VAL;
  Location normal;

  /// Keeps what lies on the side of a plane that `inward` points to. `height` is that of `from` over the plane.
  HEARTH_HD void clip(Location inward, double height) {
    const double rate = inward.x * along.x + inward.y * along.y + inward.z * along.z;
    if (rate == 0) {
      leaves = height < 0 ? -HUGE_VAL : leaves;
    } else if (rate < 0) {
      leaves = smaller(leaves, -height / rate);
    } else if (-height / rate > enters) {
      enters = -height / rate;
      normal = inward;
    }
  }
  /// Shorter than rounding lets a point be placed in.
  [[nodiscard]] HEARTH_HD bool is_empty() const { return !(leaves - enters > 1e-11 * std::fabs(leaves)); }
};

struct Hit {
  Location at;        // just inside the body
  float light = NAN;  // up to 1; NaN if the ray meets nothing
};

/// `Solid` has `cells_along(axis)`, `line(axis, n)`, `cell_at(axis, coordinate)`, and `meets(cell, part)`, which
/// shortens the part to its first stretch within the body.
template <class Solid>
struct CastRays {
  Solid solid;
  Screen screen;
  int width;
  Hit* hits;

  HEARTH_HD void operator()(int x, int y) const { hits[Index{y} * width + x] = cast(screen.at(x, y)); }

  [[nodiscard]] HEARTH_HD Hit cast(Location from) const {
    RayPart ray{from, screen.forward};
    HEARTH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      ray.clip(unit_along(axis), from[axis] - screen.low[axis]);
      ray.clip(moved({}, unit_along(axis), -1), screen.high[axis] - from[axis]);
    }
    if (ray.is_empty()) return {};
    int cell[3] = {};
    double crossings[3] = {};  // of the next line across each axis
    const auto next_crossing = [&](int axis) {
      const double line = solid.line(Axis(axis), cell[axis] + (ray.along[axis] > 0 ? 1 : 0));
      return ray.along[axis] == 0 ? HUGE_VAL : (line - from[axis]) / ray.along[axis];
    };
    HEARTH_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      cell[axis] = solid.cell_at(Axis(axis), moved(from, ray.along, ray.enters)[axis]);
      crossings[axis] = next_crossing(axis);
    }
    for (bool goes_on = true; goes_on && !ray.is_empty();) {
      RayPart part = ray;
      const double nearest = smaller(crossings[0], smaller(crossings[1], crossings[2]));
      part.leaves = smaller(ray.leaves, nearest);
      const bool crosses_the_cell = !part.is_empty();
      if (crosses_the_cell && solid.meets(Cell{cell[0], cell[1], cell[2]}, part)) return hit_in(part);
      ray.enters = larger(ray.enters, nearest);
      HEARTH_UNROLL
      for (int axis = 0; axis < 3; ++axis) {
        if (crossings[axis] != nearest || !goes_on) continue;
        if (crosses_the_cell) ray.normal = unit_along(axis);
        cell[axis] += ray.along[axis] > 0 ? 1 : -1;
        goes_on = cell[axis] >= 0 && cell[axis] < solid.cells_along(Axis(axis));
        if (goes_on) crossings[axis] = next_crossing(axis);
      }
    }
    return {};
  }

  /// Lambert's law, but mild, so that the colours can still be read.
  [[nodiscard]] HEARTH_HD Hit hit_in(const RayPart& part) const {
    const auto [x, y, z] = part.normal;
    const double facing = std::fabs(x * screen.light.x + y * screen.light.y + z * screen.light.z);
    return {moved(part.from, part.along, part.enters + (part.leaves - part.enters) / 256),
            float(smaller(1.0, 0.62 + 0.45 * facing / std::sqrt(x * x + y * y + z * z)))};
  }
};

}  // namespace hearth
