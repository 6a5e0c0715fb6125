#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "geometry/grid.hpp"

// Distances and bounding boxes.

namespace hearth {

inline double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }
inline double distance_in_space(Point3 a, Point3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

/// Anticlockwise from the bottom left.
inline std::vector<Point> corners_of(Rect r) { return {{r.x0, r.y0}, {r.x1, r.y0}, {r.x1, r.y1}, {r.x0, r.y1}}; }

inline Rect bounds_of(const Grid& grid) { return {0, 0, grid.width(), grid.height()}; }

inline Rect bounds_of(const std::vector<Point>& points, double padding = 0) {
  if (points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
  return {left.x - padding, bottom.y - padding, right.x + padding, top.y + padding};
}

inline Rect bounds_of(const Shape& shape, const Grid& grid) {
  if (const auto* rect = std::get_if<Rect>(&shape)) return *rect;
  if (const auto* circle = std::get_if<Circle>(&shape)) return bounds_of({circle->centre}, circle->radius);
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return bounds_of(polygon->points);
  if (const auto* stroke = std::get_if<Stroke>(&shape)) return bounds_of(stroke->points, stroke->width / 2);
  return std::get<Image>(shape).rect.value_or(bounds_of(grid));
}

}  // namespace hearth
