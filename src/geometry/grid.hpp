#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "kernels/metric.hpp"
#include "scene/scene.hpp"

namespace hearth {

/// The cells that cover a domain, and where their edges lie. Cell (0, 0) is at the bottom left.
///
/// Coordinates are in the scene's unit. An index may have a fraction: whole numbers are edges, and halves are centres.
struct Grid {
  using Lines = std::array<std::vector<double>, 2>;  // for each Axis

  int columns = 0;
  int rows = 0;
  Metric metric;    // of the squares that `cells` asks for, also on a fitted grid
  double side = 0;  // of those
  double top = 0;
  std::shared_ptr<const Lines> lines;  // only from fitted_grid()

  /// Squares. Those of a domain that is to be fitted may reach past its top edge, which stays where it is.
  static Grid of(const Domain& domain);
  /// What a Picture's squares are counted in: the cells themselves, or on a fitted grid far smaller ones.
  [[nodiscard]] Grid for_pictures() const;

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
  [[nodiscard]] Point centre_of(Cell of) const { return point_at({of.x + 0.5, of.y + 0.5}); }
  [[nodiscard]] Point middle_of_face(Cell of, int direction) const {
    return point_at({of.x + 0.5 + 0.5 * step_x(direction), of.y + 0.5 + 0.5 * step_y(direction)});
  }
  /// The side of a cell, or of a fitted grid's coarsest.
  [[nodiscard]] double resolution() const { return side; }

  [[nodiscard]] std::int64_t cells() const { return std::int64_t{columns} * rows; }
  [[nodiscard]] double width() const { return coordinate_at(along_x, columns); }
  [[nodiscard]] double height() const { return top; }
  bool operator==(const Grid&) const = default;

 private:
  [[nodiscard]] double between_lines(Axis axis, double index) const;
  [[nodiscard]] double among_lines(Axis axis, double coordinate) const;
};

}  // namespace hearth
