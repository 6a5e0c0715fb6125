#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/metric.hpp"
#include "scene/scene.hpp"

namespace hearth {

/// The rows from `begin` up to, but not including, `end`.
struct Rows {
  int begin = 0;
  int end = 0;

  [[nodiscard]] bool empty() const { return end <= begin; }
  [[nodiscard]] int count() const { return end - begin; }
  [[nodiscard]] bool holds(int row) const { return row >= begin && row < end; }
  [[nodiscard]] Rows widened(int by) const { return empty() ? *this : Rows{begin - by, end + by}; }
  [[nodiscard]] Rows within(Rows other) const { return {std::max(begin, other.begin), std::min(end, other.end)}; }
  [[nodiscard]] Rows joined(Rows other) const {
    if (empty()) return other;
    return other.empty() ? *this : Rows{std::min(begin, other.begin), std::max(end, other.end)};
  }
};

/// The cells that cover a domain, and where their edges lie. Cell (0, 0) is at the bottom left.
///
/// Coordinates are in the scene's unit. An index may have a fraction: whole numbers are edges, and halves are centres.
struct Grid {
  using Lines = std::array<std::vector<double>, 3>;  // for each Axis

  int columns = 0;
  int rows = 0;
  Metric metric;    // of the squares that `cells` asks for, also on a fitted grid
  double side = 0;  // of those
  double top = 0;
  std::shared_ptr<const Lines> lines;  // only from fitted_grid()
  int layers = 1;
  double front = 0;  // in three dimensions

  /// Squares. Those of a domain that is to be fitted may reach past its top edge, which stays where it is.
  static Grid of(const Domain& domain);
  /// One layer.
  [[nodiscard]] Grid plane() const;

  [[nodiscard]] bool has_depth() const { return metric.has_depth(); }
  [[nodiscard]] int axes() const { return has_depth() ? 3 : 2; }
  [[nodiscard]] int cells_along(int axis) const { return axis == along_x ? columns : axis == along_y ? rows : layers; }
  /// Rows as a Cell numbers them, from the first layer's first to the last layer's last.
  [[nodiscard]] Rows all_rows() const { return {0, metric.row_of({0, rows, layers - 1})}; }
  /// With all that hold a neighbour of their cells.
  [[nodiscard]] Rows with_neighbours(Rows some) const { return some.widened(1 + metric.layer_rows); }
  [[nodiscard]] bool is_ring_row(int row) const {
    const Cell first = metric.in_its_layer({0, row});
    return first.y < 0 || first.y >= rows || first.z < 0 || first.z >= layers;
  }
  /// A file has no rows of the ring. Calls `visit(row, values)` for each layer's part of a band of its rows.
  template <class Values, class Visit>
  void for_each_layer(int first_file_row, Values band, Visit visit) const {
    for (int row = first_file_row; !band.empty(); row += rows - row % rows) {
      const std::size_t count = std::min(band.size(), std::size_t(rows - row % rows) * columns);
      visit(metric.row_of({0, row % rows, row / rows}), band.first(count));
      band = band.subspan(count);
    }
  }

  [[nodiscard]] double coordinate_at(Axis axis, double index) const {
    return lines ? between_lines(axis, index) : index * side;
  }
  [[nodiscard]] double index_at(Axis axis, double coordinate) const {
    return lines ? among_lines(axis, coordinate) : coordinate / side;
  }
  [[nodiscard]] Point point_at(Point indices) const {
    return {coordinate_at(along_x, indices.x), coordinate_at(along_y, indices.y)};
  }
  [[nodiscard]] Point indices_at(Point point) const { return {index_at(along_x, point.x), index_at(along_y, point.y)}; }
  [[nodiscard]] Point3 centre_of(Cell of) const { return moved_from_centre(of, {}); }
  /// Of so many cells, in a file's order from the start of one of its rows.
  [[nodiscard]] std::vector<Point3> centres_from(int first_file_row, std::size_t count) const;
  [[nodiscard]] Point3 middle_of_face(Cell of, int direction) const {
    return moved_from_centre(of, {0.5 * step_x(direction), 0.5 * step_y(direction), 0.5 * step_z(direction)});
  }
  /// The side of a cell, or of a fitted grid's coarsest.
  [[nodiscard]] double resolution() const { return side; }

  [[nodiscard]] std::int64_t cells() const { return std::int64_t{columns} * rows * layers; }
  [[nodiscard]] double width() const { return coordinate_at(along_x, columns); }
  [[nodiscard]] double height() const { return top; }
  [[nodiscard]] Point3 size() const { return {width(), top, front}; }
  /// Its cells, as in "200x100" or "200x100x8".
  [[nodiscard]] std::string described(std::string_view times = "x") const;
  bool operator==(const Grid&) const = default;

 private:
  [[nodiscard]] Point3 moved_from_centre(Cell of, Point3 by) const;
  [[nodiscard]] double between_lines(Axis axis, double index) const;
  [[nodiscard]] double among_lines(Axis axis, double coordinate) const;
};

}  // namespace hearth
