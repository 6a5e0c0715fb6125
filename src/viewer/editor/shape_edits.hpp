#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "geometry/shapes.hpp"

// Moving and reshaping regions.

namespace hearth {

/// The corners of a polygon or a stroke. Null for other shapes, and for one with so many that it is stretched whole.
const std::vector<Point>* editable_points(const Shape& shape);

Shape moved(Shape shape, Point by, const Grid& grid);
/// So that its bounds are `to`. A stroke keeps its width, and a circle follows the side that changes.
Shape stretched(Shape shape, const Rect& to, const Grid& grid);
/// As a polygon, whose area is 0.13% short.
Polygon ellipse_in(const Rect& bounds);

/// A place at which a shape is pulled: a corner or the middle of an edge, of the shape or else of its bounds.
struct Handle {
  Point at;
  std::size_t index = 0;  // of the corner, or of the one before the edge
  bool is_on_edge = false;
};

std::vector<Handle> handles_of(const Shape& shape, const Grid& grid);
/// The edge of a polygon or a stroke gets a new corner. Nothing if the shape would have no area.
std::optional<Shape> reshaped(Shape shape, const Handle& handle, Point to, const Grid& grid);
/// Nothing unless that is a corner of a polygon or a stroke which has one to spare.
std::optional<Shape> without_corner(Shape shape, const Handle& handle);

}  // namespace hearth
