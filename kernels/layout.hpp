#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/metric.hpp"

namespace hearth {

/// Grids pass 2³² cells, so every index into one is 64 bits wide.
using Index = std::int64_t;

/// Where a grid's cells lie in memory. Pointers to a grid point at cell (0, 0), and the ring of surroundings is at
/// -1, `columns` and `rows`. Zeroed margins let a kernel read past the ring without a bounds check.
struct Layout {
  int columns = 0;
  int rows = 0;
  int margin_rows = 0;
  Index pitch = 0;
  int layer_rows = 0;  // as in Metric. `rows` then counts those of all layers, and of the ring between them

  /// A strip that starts left of a row or ends right of it reads on into the next row. Before the first row and after
  /// the last there must be something to read too.
  static constexpr Index slack = 512;

  /// Rows start on a 32-cell boundary, with at least two spare cells on each side.
  static Layout of(int columns, int rows, int margin, int layer_rows = 0) {
    return Layout{columns, rows, 0, (Index{columns} + 4 + 31) / 32 * 32, layer_rows}.with_margin(margin);
  }

  /// Of so many rows and as many layers. Cells keep their indices.
  [[nodiscard]] Layout with_margin(int margin) const {
    return {columns, rows, margin * (1 + layer_rows), pitch, layer_rows};
  }

  [[nodiscard]] HEARTH_HD bool has_depth() const { return layer_rows > 0; }
  [[nodiscard]] HEARTH_HD int layers() const { return has_depth() ? (rows + 2) / layer_rows : 1; }
  [[nodiscard]] HEARTH_HD int rows_in_a_layer() const { return has_depth() ? layer_rows - 2 : rows; }
  /// For one of `rows`.
  [[nodiscard]] HEARTH_HD bool is_ring_row(int y) const { return has_depth() && y % layer_rows >= rows_in_a_layer(); }

  [[nodiscard]] HEARTH_HD Index at(int x, int y) const { return y * pitch + x; }
  /// From a cell's index to its neighbour's.
  [[nodiscard]] HEARTH_HD Index toward(int direction) const {
    return at(step_x(direction), step_y(direction) + step_z(direction) * layer_rows);
  }
  /// Elements before cell (0, 0), and in all.
  [[nodiscard]] Index origin() const { return margin_rows * pitch + slack; }
  [[nodiscard]] std::size_t size() const { return rows * pitch + 2 * origin(); }
};

}  // namespace hearth
