#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "geometry/grid.hpp"

namespace hearth {

/// Whole rows of a grid. A large grid passes through the host one band at a time.
struct Band {
  int first_row = 0;
  std::size_t cells = 0;
};

/// From the bottom up, one layer after another, and about a million cells each.
inline std::vector<Band> bands_of(const Grid& grid) {
  const int columns = grid.columns;
  const int rows = grid.rows * grid.layers;
  const int height = std::max(1, (1 << 20) / columns);
  std::vector<Band> bands;
  for (int row = 0; row < rows; row += height) {
    bands.push_back({row, static_cast<std::size_t>(std::min(height, rows - row)) * columns});
  }
  return bands;
}

}  // namespace hearth
