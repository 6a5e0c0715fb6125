#include "geometry/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hearth {

Grid Grid::of(const Domain& domain) {
  const double metres = metres_per(domain.unit);
  const double cell = domain.width / domain.cells;
  const double side_metres = cell * metres;
  const bool is_axisymmetric = domain.geometry == Geometry::axisymmetric;
  const double depth = is_axisymmetric    ? 2 * std::numbers::pi * side_metres
                       : domain.depth     ? side_metres
                       : domain.thickness ? *domain.thickness * metres
                                          : 1;
  const auto cells_over = [&](double length) {
    return domain.is_fitted() ? int(std::ceil(length / cell)) : domain.cells_over(length);
  };
  const auto end_of = [&](double length) { return domain.is_fitted() ? length : cells_over(length) * cell; };
  const int rows = cells_over(domain.height);
  return {.columns = domain.cells,
          .rows = rows,
          .metric = {{side_metres, side_metres, depth}, is_axisymmetric, domain.depth ? rows + 2 : 0},
          .side = cell,
          .top = end_of(domain.height),
          .layers = domain.depth ? cells_over(*domain.depth) : 1,
          .front = domain.depth ? end_of(*domain.depth) : 0};
}

std::string Grid::described(std::string_view times) const {
  return fmt::format("{}{}{}{}", columns, times, rows, has_depth() ? fmt::format("{}{}", times, layers) : "");
}

Grid Grid::plane() const {
  Grid layer = *this;
  layer.metric.layer_rows = 0;
  layer.layers = 1;
  layer.front = 0;
  return layer;
}

std::vector<Point3> Grid::centres_from(int first_file_row, std::size_t count) const {
  std::vector<Point3> centres;
  centres.reserve(count);
  for (int row = first_file_row; centres.size() < count; ++row) {
    for (int x = 0; x < columns; ++x) centres.push_back(centre_of({x, row % rows, row / rows}));
  }
  return centres;
}

Point3 Grid::moved_from_centre(Cell of, Point3 by) const {
  const auto [x, y, z] = metric.in_its_layer(of);
  return {point_at({x + 0.5 + by.x, y + 0.5 + by.y}), has_depth() ? coordinate_at(along_z, z + 0.5 + by.z) : 0};
}

double Grid::between_lines(Axis axis, double index) const {
  const std::vector<double>& at = (*lines)[axis];
  const auto cell = std::size_t(std::clamp(std::floor(index), 0.0, double(at.size() - 2)));
  return std::lerp(at[cell], at[cell + 1], index - double(cell));
}

double Grid::among_lines(Axis axis, double coordinate) const {
  const std::vector<double>& at = (*lines)[axis];
  const auto after = std::upper_bound(at.begin() + 1, at.end() - 1, coordinate);
  return double(after - 1 - at.begin()) + (coordinate - after[-1]) / (*after - after[-1]);
}

}  // namespace hearth
