#pragma once

#include <algorithm>
#include <vector>

#include "geometry/shapes.hpp"

namespace hearth {

/// Cells `begin` up to `end` of row `y`.
struct Span {
  int y = 0;
  int begin = 0;
  int end = 0;
};

/// The rows of the grid that a shape with these bounds may touch.
Rows rows_of(const Rect& bounds, const Grid& grid);

/// The layers whose centres a region reaches. A heater in watts that is thinner than that takes the nearest.
Rows layers_of(const Region& region, const Grid& grid);

/// The cells of these rows whose centres the shape holds, its outline included. Sorted by row and column; none touch.
std::vector<Span> spans_of(const Shape& shape, const Grid& grid, Rows rows);

/// The same test for any one point.
bool contains(const Shape& shape, const Grid& grid, Point point);

}  // namespace hearth
