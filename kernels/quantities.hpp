#pragma once

#include <cmath>

#include "kernels/physics.hpp"

// What the viewer can show for a cell. To add a quantity, write a function like these and give it a line in
// HEARTH_QUANTITIES; both back ends and the viewer's menu follow.

namespace hearth {

template <class Real>
HEARTH_HD float temperature_of(const Cells<Real>& cells, Index i) {
  const Kind& kind = cells.kind_at(i);
  const auto temperature = float(cells.temperature[i]);
  return kind.is_body() ? temperature : float(kind.shown(cells.drives));
}

template <class Real>
HEARTH_HD float heat_flux_of(const Cells<Real>& cells, Index i) {
  if (!cells.kind_at(i).is_body()) return NAN;
  return std::hypot(float(cells.flux(i, along_x)), float(cells.flux(i, along_y)));
}

template <class Real>
HEARTH_HD float rate_of_change_of(const Cells<Real>& cells, Index i) {
  const Kind& kind = cells.kind_at(i);
  return kind.is_body() && kind.capacity > 0 ? float(cells.net_inflow(i) / kind.capacity) : NAN;
}

template <class Real>
HEARTH_HD float material_of(const Cells<Real>& cells, Index i) {
  const Kind& kind = cells.kind_at(i);
  return kind.is_body() ? float(kind.material) : NAN;
}

#define HEARTH_QUANTITIES(ENTRY)                    \
  ENTRY(temperature_of, "Temperature", "°C")        \
  ENTRY(heat_flux_of, "Heat flux", "W/m²")          \
  ENTRY(rate_of_change_of, "Rate of change", "K/s") \
  ENTRY(material_of, "Material", "")

#define HEARTH_QUANTITY_FUNCTION(function, name, unit) function<Real>,

template <class Real>
using Quantity = float (*)(const Cells<Real>&, Index);

/// The value in a square of cells that lies farthest from their mean. An average would hide a small hot spot.
template <class Real, class Function>
HEARTH_HD float most_striking(const Cells<Real>& cells, const Layout& layout, Function quantity, int left, int bottom,
                              int side) {
  float low = NAN;
  float high = NAN;
  float sum = 0;
  int count = 0;
  for (int y = bottom < 0 ? 0 : bottom; y < bottom + side && y < layout.rows; ++y) {
    for (int x = left < 0 ? 0 : left; x < left + side && x < layout.columns; ++x) {
      const float value = quantity(cells, layout.at(x, y));
      if (std::isnan(value)) continue;
      low = low < value ? low : value;
      high = high > value ? high : value;
      sum += value;
      ++count;
    }
  }
  return (low + high) * float(count) >= 2 * sum ? high : low;
}

}  // namespace hearth
