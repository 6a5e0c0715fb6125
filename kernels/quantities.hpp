#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "kernels/picture.hpp"
#include "kernels/varying.hpp"

// What the viewer can show for a cell. To add a quantity, write a function like these and give it a line in
// HEARTH_QUANTITIES; both back ends and the viewer's menu follow. For a fitted grid, add a case in triangles.hpp.

namespace hearth {

template <class Real>
HEARTH_HD float temperature_of(const Cells<Real>& cells, Cell cell) {
  const Kind& kind = cells.kind_at(cell);
  const auto temperature = float(cells.temperature[cells.at(cell)]);
  return kind.is_body() ? temperature : float(cells.shown(kind, cell));
}

template <class Real>
HEARTH_HD float heat_flux_of(const Cells<Real>& cells, Cell cell) {
  if (!cells.kind_at(cell).is_body()) return NAN;
  if (!needs_any_physics(cells)) return std::hypot(float(cells.flux(cell, along_x)), float(cells.flux(cell, along_y)));
  const VaryingCells<Real> any = varying(cells);
  float magnitude = 0;
  HEARTH_KEEP_LOOP
  for (int axis = 0; axis < any.faces() / 2; ++axis)
    magnitude = std::hypot(magnitude, float(any.flux(cell, Axis(axis))));
  return magnitude;
}

template <class Real>
HEARTH_HD float rate_of_change_of(const Cells<Real>& cells, Cell cell) {
  const Kind& kind = cells.kind_at(cell);
  const bool is_known = kind.is_body() && kind.capacity > 0 && !kind.is_fluid();  // what a fluid carries is not here
  const auto rate = [&](const auto& in) {
    return float(in.net_inflow(cell) / (in.capacity(cell) * in.heat_slope(cell, in.temperature_at(cell))));
  };
  return !is_known ? NAN : needs_any_physics(cells) ? rate(varying(cells)) : rate(cells);
}

template <class Real>
HEARTH_HD float melted_of(const Cells<Real>& cells, Cell cell) {
  const Kind& kind = cells.kind_at(cell);
  return kind.is_body() ? float(100 * kind.law.liquid_share(cells.temperature_at(cell))) : NAN;
}

template <class Real>
HEARTH_HD float speed_of(const Cells<Real>& cells, Cell cell) {
  if (!cells.kind_at(cell).is_body()) return NAN;
  return cells.flow.speed != nullptr ? cells.flow.speed[cells.at(cell)] : 0;
}

HEARTH_HD inline float material_label(const Kind& kind) {
  return kind.is_body() ? float(kind.material) : kind.role == Role::exposed ? -1 : NAN;
}

template <class Real>
HEARTH_HD float material_of(const Cells<Real>& cells, Cell cell) {
  return material_label(cells.kind_at(cell));
}

HEARTH_HD inline float outline_label(const Kind& body, double temperature) {
  return float(4 * body.material + (body.is_heated() ? 2 : 0) + (body.law.liquid_share(temperature) > 0.5 ? 1 : 0));
}

/// The shader draws a line wherever this changes: round each material and each heater, and along a melting front.
template <class Real>
HEARTH_HD float outline_label_of(const Cells<Real>& cells, Cell cell) {
  const Kind& kind = cells.kind_at(cell);
  return kind.is_body() ? outline_label(kind, cells.temperature_at(cell)) : material_of(cells, cell);
}

/// From 0 to 1.
template <class Real>
HEARTH_HD float smoke_of(const Cells<Real>& cells, Cell cell) {
  return cells.flow.smoke != nullptr && cells.kind_at(cell).is_fluid() ? cells.flow.smoke[cells.at(cell)] : NAN;
}

/// The shader draws a streamline half way between each two whole numbers.
template <class Real>
HEARTH_HD float streamline_number_of(const Cells<Real>& cells, Cell cell) {
  if (cells.flow.stream_function == nullptr || !cells.kind_at(cell).is_fluid()) return NAN;
  return cells.flow.stream_function[cells.at(cell)] * cells.flow.lines_per_stream_function;
}

// The last five keep their places: see measure/picture.hpp.
#define HEARTH_QUANTITIES(ENTRY)                    \
  ENTRY(temperature_of, "Temperature", "°C")        \
  ENTRY(heat_flux_of, "Heat flux", "W/m²")          \
  ENTRY(rate_of_change_of, "Rate of change", "K/s") \
  ENTRY(melted_of, "Melted", "%")                   \
  ENTRY(speed_of, "Speed", "m/s")                   \
  ENTRY(material_of, "Material", "")                \
  ENTRY(outline_label_of, "", "")                   \
  ENTRY(smoke_of, "", "")                           \
  ENTRY(streamline_number_of, "", "")

// NOLINTBEGIN(bugprone-macro-parentheses): a template's name takes none
#define HEARTH_QUANTITY_FUNCTION(function, name, unit) \
  {plain_spread_over<Real, function<Real>>, spread_over<Real, function<Real>>},
// NOLINTEND(bugprone-macro-parentheses)
#define HEARTH_QUANTITY_NAME(function, name, unit) function,

enum class QuantityId : std::uint8_t { HEARTH_QUANTITIES(HEARTH_QUANTITY_NAME) };
inline constexpr int quantity_count = int(QuantityId::streamline_number_of) + 1;

/// The lowest and highest of some values, of which NaNs are no part.
struct Range {
  float low = HUGE_VALF;
  float high = -HUGE_VALF;

  HEARTH_HD Range operator+(const Range& other) const {
    return {low < other.low ? low : other.low, high > other.high ? high : other.high};
  }
  [[nodiscard]] HEARTH_HD bool is_empty() const { return low > high; }
};

/// The same with their mean.
struct Spread {
  Range range;
  float sum = 0;
  float count = 0;

  HEARTH_HD static Spread of(float value) { return std::isnan(value) ? Spread{} : Spread{{value, value}, value, 1}; }
  HEARTH_HD Spread operator+(const Spread& other) const {
    return {range + other.range, sum + other.sum, count + other.count};
  }
  /// The value that lies farthest from the mean. The mean itself would hide a small hot spot.
  [[nodiscard]] HEARTH_HD float most_striking() const {
    if (count == 0) return NAN;
    return (range.low + range.high) * count >= 2 * sum ? range.high : range.low;
  }
};

/// Some rows of cells, and in them every `stride`th column.
struct Patch {
  int left, right, bottom, top;
  int stride = 1;

  /// The part of a pixel's square that lies on the grid.
  HEARTH_HD static Patch of_pixel(int x, int y, const Picture& picture, const Layout& layout) {
    const int side = picture.stride;
    const int left = picture.first_column + x * side;
    const int bottom = picture.first_row + y * side;
    return {std::max(left, 0), std::min(left + side, layout.columns), std::max(bottom, 0),
            std::min(bottom + side, layout.rows)};
  }
};

template <class Real, float (*Function)(const Cells<Real>&, Cell)>
HEARTH_HD Spread spread_over(const Cells<Real>& cells, Patch patch) {
  Spread spread;
  HEARTH_KEEP_LOOP
  for (int y = patch.bottom; y < patch.top; ++y) {
    for (int x = patch.left; x < patch.right; x += patch.stride) {
      spread = spread + Spread::of(Function(cells, {x, y}));
    }
  }
  return spread;
}

/// Whether they are a whole planar grid with nothing but conduction at constant properties.
template <class Real>
bool are_plain(const Cells<Real>& cells) {
  return !needs_any_physics(cells) && cells.origin == 0 && cells.sources == nullptr && cells.flow == FlowCells{};
}

/// For such cells. Their copy stays in registers, and lets the compiler drop all other physics.
template <class Real, float (*Function)(const Cells<Real>&, Cell)>
HEARTH_HD Spread plain_spread_over(const Cells<Real>& given, Patch patch) {
  Cells<Real> cells{
      {given.metric, given.plate, given.loads}, given.temperature, given.kind, given.palette, given.pitch};
  cells.metric.layer_rows = 0;
  return spread_over<Real, Function>(cells, patch);
}

/// What the table holds. The loop lies behind the pointer, so a call is made for each pixel and not for each cell.
template <class Real>
using Quantity = Spread (*)(const Cells<Real>&, Patch);

/// One line of the table.
template <class Real>
struct QuantityFunctions {
  Quantity<Real> plain;
  Quantity<Real> general;
  [[nodiscard]] Quantity<Real> suiting(const Cells<Real>& cells) const { return are_plain(cells) ? plain : general; }
};

}  // namespace hearth
