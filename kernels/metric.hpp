#pragma once

#include <compare>
#include <cstdint>

#include "kernels/portable.hpp"

namespace hearth {

enum Axis : std::uint8_t { along_x, along_y, along_z };

enum Direction : std::uint8_t { west, east, south, north, backward, frontward };
inline constexpr int directions = 4;  // in a plane
inline constexpr int directions_in_depth = 6;

HEARTH_HD inline int opposite(int direction) { return direction ^ 1; }
HEARTH_HD inline Axis axis_of(int direction) { return Axis(direction >> 1); }
HEARTH_HD inline int step_x(int direction) { return direction == west ? -1 : direction == east ? 1 : 0; }
HEARTH_HD inline int step_y(int direction) { return direction == south ? -1 : direction == north ? 1 : 0; }
HEARTH_HD inline int step_z(int direction) { return direction == backward ? -1 : direction == frontward ? 1 : 0; }

/// In three dimensions the layers' rows are numbered on from one layer to the next, so whatever walks rows serves any
/// grid. Such a walk leaves `z` at 0: the cell (x, y, z) is also (x, y + z · Metric::layer_rows, 0).
struct Cell {
  int x = 0;
  int y = 0;
  int z = 0;
  [[nodiscard]] HEARTH_HD Cell beyond(int direction) const {
    return {x + step_x(direction), y + step_y(direction), z + step_z(direction)};
  }
  auto operator<=>(const Cell&) const = default;
};

/// The lengths, areas and volumes of a grid's cells, in metres. Physics learns the grid's shape from nowhere else.
///
/// A grid in two dimensions is one cell deep. If it is planar that depth is the thickness. If it is axisymmetric each
/// cell is a ring, and its depth is the circumference 2πr, which makes volumes and areas exact (Pappus's theorem).
struct Metric {
  double spacing[3] = {};  // for each Axis; a ring's depth is given at a radius of one cell
  bool is_axisymmetric = false;
  int layer_rows = 0;  // in three dimensions: a layer's rows, and the ring's below and above them

  [[nodiscard]] HEARTH_HD bool has_depth() const { return layer_rows > 0; }
  [[nodiscard]] HEARTH_HD int faces() const { return has_depth() ? directions_in_depth : directions; }
  [[nodiscard]] HEARTH_HD int row_of(Cell cell) const { return cell.y + cell.z * layer_rows; }
  /// The same cell, with its row counted within its layer.
  [[nodiscard]] HEARTH_HD Cell in_its_layer(Cell cell) const {
    if (!has_depth()) return cell;
    const int layer = (row_of(cell) + 1 + layer_rows) / layer_rows - 1;
    return {cell.x, row_of(cell) - layer * layer_rows, layer};
  }

  /// From a cell's centre to its faces across an axis.
  [[nodiscard]] HEARTH_HD double half_width(Cell /*cell*/, Axis axis) const { return spacing[axis] / 2; }
  [[nodiscard]] HEARTH_HD double area(Cell cell, int direction) const {
    if (axis_of(direction) == along_z) return spacing[along_x] * spacing[along_y];
    const Axis across = axis_of(direction) == along_x ? along_y : along_x;
    return spacing[across] * spacing[along_z] * (is_axisymmetric ? cell.x + 0.5 + 0.5 * step_x(direction) : 1);
  }
  [[nodiscard]] HEARTH_HD double volume(Cell cell) const { return unit_volume() * weight(cell.x); }

  /// The volume of a row between two of its edges, in unit volumes. Sums of whole cells' weights are exact.
  [[nodiscard]] HEARTH_HD double weight(double begin, double end) const {
    return (end - begin) * (is_axisymmetric ? (begin + end) / 2 : 1);
  }
  [[nodiscard]] HEARTH_HD double weight(int column) const { return is_axisymmetric ? column + 0.5 : 1; }
  [[nodiscard]] HEARTH_HD double unit_volume() const { return spacing[along_x] * spacing[along_y] * spacing[along_z]; }

  /// Whether all cells are the same square, as the fused kernels need.
  [[nodiscard]] bool has_equal_squares() const {
    return !is_axisymmetric && !has_depth() && spacing[along_x] == spacing[along_y];
  }
  bool operator==(const Metric&) const = default;
};

}  // namespace hearth
