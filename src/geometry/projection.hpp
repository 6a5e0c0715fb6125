#pragma once

#include "geometry/grid.hpp"
#include "kernels/picture.hpp"
#include "kernels/rays.hpp"

namespace hearth {

/// The slice or the orbit that a scene's [view] asks for.
Viewpoint viewpoint_of(const Domain& domain, const ViewSettings& view);

/// From a scene to the plane of its picture, whose lengths are also in the scene's unit. A planar scene is that plane.
/// A slice has the other two axes in their order, and an orbit has z upright and the domain in the middle of a square.
class Projection {
 public:
  Projection(const Grid& grid, const Viewpoint& viewpoint);

  [[nodiscard]] Point on_plane(Point3 point) const;
  /// Of a slice: the point in it.
  [[nodiscard]] Point3 in_scene(Point point) const;
  /// Of a slice: the Axis that runs to the right, and the one that runs up.
  [[nodiscard]] std::array<Axis, 2> axes() const;
  [[nodiscard]] Point size() const { return size_; }
  /// What a Picture's squares are counted in: the cells themselves in a slice of a uniform grid, and else far smaller
  /// ones.
  [[nodiscard]] Grid squares() const;
  /// `metres` is the length of the scene's unit.
  [[nodiscard]] Screen screen_of(const Picture& picture, double metres) const;

 private:
  Grid grid_;
  Viewpoint viewpoint_;
  Point size_;
  Point3 origin_;
  Point3 right_;
  Point3 up_;
  Point3 forward_;
};

}  // namespace hearth
