#pragma once

#include "kernels/quantities.hpp"
#include "kernels/rays.hpp"

// Pictures of a uniform grid in three dimensions.

namespace hearth {

/// Its kinds, as the Solid of rays.hpp.
struct Cubes {
  const KindId* kind;
  const Kind* palette;
  Layout layout;
  double side;

  [[nodiscard]] HEARTH_HD int cells_along(Axis axis) const {
    return axis == along_x ? layout.columns : axis == along_y ? layout.rows_in_a_layer() : layout.layers();
  }
  [[nodiscard]] HEARTH_HD double line(Axis /*axis*/, int n) const { return n * side; }
  [[nodiscard]] HEARTH_HD int cell_at(Axis axis, double coordinate) const {
    return int(larger(0.0, smaller(coordinate / side, cells_along(axis) - 1.0)));
  }
  [[nodiscard]] HEARTH_HD Cell cell_at(Location at) const {
    return {cell_at(along_x, at.x), cell_at(along_y, at.y), cell_at(along_z, at.z)};
  }
  [[nodiscard]] HEARTH_HD Index at(Cell cell) const { return layout.at(cell.x, cell.y + cell.z * layout.layer_rows); }
  [[nodiscard]] HEARTH_HD bool is_body(Cell cell) const { return palette[kind[at(cell)]].is_body(); }
  [[nodiscard]] HEARTH_HD bool meets(Cell cell, const RayPart& /*part*/) const { return is_body(cell); }
};

/// Writes one pixel of a slice, or with `hits` of a view from outside.
template <class Real>
struct DrawCubes {
  Cells<Real> cells;
  Cubes cubes;
  Quantity<Real> quantity;
  Picture picture;
  Screen screen;
  const Hit* hits;
  float* pixels;

  HEARTH_HD void operator()(int x, int y) const {
    const Index pixel = Index{y} * picture.width + x;
    if (hits != nullptr && (std::isnan(hits[pixel].light) || picture.quantity == 0)) {
      pixels[pixel] = std::isnan(hits[pixel].light) ? NAN : temperature_at(hits[pixel].at);
      return;
    }
    const int side = hits != nullptr ? 1 : picture.stride;
    Spread spread;
    HEARTH_KEEP_LOOP
    for (int n = 0; n < side * side; ++n) {
      const auto offset = [&](int step) { return (step + 0.5) / side - 0.5; };
      const Cell cell = hits != nullptr ? cubes.cell_at(hits[pixel].at)
                                        : cell_in_slice(screen.at(x + offset(n % side), y + offset(n / side)));
      const int row = cells.metric.row_of(cell);
      spread = spread + quantity(cells, {cell.x, cell.x + 1, row, row + 1});
    }
    pixels[pixel] = spread.most_striking();
  }

  /// A slice that lies on a surface shows the body.
  [[nodiscard]] HEARTH_HD Cell cell_in_slice(Location at) const {
    const Location across = unit_along(picture.viewpoint.across);
    const Cell upper = cubes.cell_at(moved(at, across, 1e-6 * cubes.side));
    return cubes.is_body(upper) ? upper : cubes.cell_at(moved(at, across, -1e-6 * cubes.side));
  }

  /// Trilinear between the centres that lie in the body.
  [[nodiscard]] HEARTH_HD float temperature_at(Location at) const {
    const Location place = moved({-0.5, -0.5, -0.5}, at, 1 / cubes.side);
    const Cell low{int(std::floor(place.x)), int(std::floor(place.y)), int(std::floor(place.z))};
    double sum = 0;
    double total = 0;
    for (int n = 0; n < 8; ++n) {
      const Cell cell{low.x + (n & 1), low.y + (n >> 1 & 1), low.z + (n >> 2)};
      if (!cubes.is_body(cell)) continue;
      const double weight =
          (1 - std::fabs(place.x - cell.x)) * (1 - std::fabs(place.y - cell.y)) * (1 - std::fabs(place.z - cell.z));
      sum += weight * cells.temperature[cubes.at(cell)];
      total += weight;
    }
    return float(sum / total);
  }
};

}  // namespace hearth
