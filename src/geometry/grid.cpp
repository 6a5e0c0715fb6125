#include "geometry/grid.hpp"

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
                       : domain.thickness ? *domain.thickness * metres
                                          : 1;
  const int rows = domain.is_fitted() ? int(std::ceil(domain.height / cell)) : domain.rows();
  return {domain.cells,
          rows,
          {{side_metres, side_metres, depth}, is_axisymmetric},
          cell,
          domain.is_fitted() ? domain.height : rows * cell};
}

Grid Grid::for_pictures() const {
  if (!lines) return *this;
  constexpr double longer = 1 << 22;
  const int across = int(std::ceil(longer * std::min(1.0, width() / height())));
  const double square = width() / across;
  return {across, int(std::ceil(height() / square)), metric, square, top};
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
