#pragma once

#include <functional>
#include <vector>

#include "geometry/fitted_grid.hpp"

namespace hearth {

/// A shape's outline in straight pieces that are short enough for a fitted grid. It may cross itself.
struct Contour {
  std::vector<Point> points;
  bool is_even_odd = false;    // else it holds all that it winds round
  std::vector<Point> tips;     // ends and sharp joints that are round, but small enough to act as corners
  const Mask* mask = nullptr;  // of a picture, whose frame the points are

  void for_each_edge(const std::function<void(Point, Point)>& visit) const;
  [[nodiscard]] bool contains(Point point) const;
};

/// The straight runs between the pixels of a picture's shape and the others, within its frame.
void for_each_pixel_edge(const Mask& mask, const Rect& frame, const std::function<void(Point, Point)>& visit);

/// One for each region.
std::vector<Contour> contours_of(const Scene& scene);

}  // namespace hearth
