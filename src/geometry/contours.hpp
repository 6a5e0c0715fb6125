#pragma once

#include <vector>

#include "geometry/fitted_grid.hpp"

namespace hearth {

/// A shape's outline in straight pieces that are short enough for a fitted grid. It may cross itself.
struct Contour {
  std::vector<Point> points;
  bool is_even_odd = false;  // else it holds all that it winds round
  std::vector<Point> tips;   // ends and sharp joints that are round, but small enough to act as corners

  [[nodiscard]] bool contains(Point point) const;
};

/// One for each region.
std::vector<Contour> contours_of(const Scene& scene);

}  // namespace hearth
