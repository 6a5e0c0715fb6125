#include "figure/colouring.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "measure/picture.hpp"

namespace hearth {
namespace {

constexpr int ramp_colours = 256;
constexpr int most_isotherms = 20;

Ramp material_ramp(std::size_t materials) {
  static constexpr std::array<Colour, 10> palette{{{0x5b, 0x6b, 0x82},
                                                   {0xd9, 0x8c, 0x5a},
                                                   {0xe3, 0xcd, 0x86},
                                                   {0x6f, 0xa8, 0x8f},
                                                   {0xa9, 0x7c, 0xb0},
                                                   {0x79, 0xaf, 0xd6},
                                                   {0xc4, 0x66, 0x6b},
                                                   {0xb4, 0xb9, 0xc0},
                                                   {0x93, 0xa0, 0x55},
                                                   {0x8c, 0x6a, 0x52}}};
  constexpr Colour air{0x21, 0x24, 0x29};  // the value -1
  Ramp ramp{.colours = {air}, .banded = true};
  // OpenGL 3.3 promises textures of 1024 texels. Materials past that share the last colour.
  for (std::size_t i = 0; i < std::min<std::size_t>(materials, 1023); ++i) {
    ramp.colours.push_back(palette[i % palette.size()]);
  }
  ramp.range = {-1.5, ramp.colours.size() - 1.5};
  return ramp;
}

/// Widens the range of a uniform field, which would otherwise show its rounding errors in full colour.
Interval widened(Interval range) {
  if (!std::isfinite(range.high - range.low)) return {0, 1};
  const double least = std::max(1e-4 * std::max(std::abs(range.low), std::abs(range.high)), 1e-6);
  if (range.high - range.low >= least) return range;
  const double step = round_step(std::max(100 * least, 1.0));
  return {range.low - step, range.low + 5 * step};
}

}  // namespace

Colour Ramp::at(double value) const {
  const double fraction = (value - range.low) / (range.high - range.low);
  const double last = std::ssize(colours) - 1;
  const double index = banded ? std::ceil(fraction * (last + 1)) - 1 : std::round(fraction * last);
  return colours[static_cast<std::size_t>(std::clamp(index, 0.0, last))];
}

std::optional<Interval> locked_range(const ViewSettings& view) {
  const Colormap& map = find_colormap(view.colormap);
  return map.fixed_range && quantity_named(view.quantity) == 0 ? map.fixed_range : view.range;
}

DisplayUnit unit_of(int quantity, TemperatureUnit degrees) {
  return quantity == 0 ? DisplayUnit::of(degrees) : DisplayUnit{quantities()[quantity].unit};
}

Colouring colouring_of(const ViewSettings& view, const Findings& found) {
  Colouring colouring{found.quantity, std::string(quantities()[found.quantity].name),
                      unit_of(found.quantity, view.degrees)};
  if (found.quantity == material_quantity()) {
    colouring.ramp = material_ramp(found.materials);
    return colouring;
  }
  Interval range = locked_range(view).value_or(widened(found.range));
  if (found.is_difference) {
    const double most = std::fmax(std::fmax(-found.range.low, found.range.high), 1e-3);
    range = {-most, most};
    colouring.title += " minus the kept one";
    colouring.unit.offset = 0;
  }
  const Colormap& map = find_colormap(found.is_difference ? "coolwarm" : view.colormap);
  colouring.ramp = {.banded = map.banded, .range = range};
  const int count = map.banded ? static_cast<int>(map.stops.size()) : ramp_colours;
  for (int i = 0; i < count; ++i) colouring.ramp.colours.push_back(map.at(i / (count - 1.0)));

  if (!view.isotherms) return colouring;
  if (!found.is_difference) colouring.isotherms = *view.isotherms;
  if (colouring.isotherms.empty()) {
    const DisplayUnit& unit = colouring.unit;
    for (const double tick : round_ticks({unit.shown(range.low), unit.shown(range.high)}, most_isotherms))
      colouring.isotherms.push_back(unit.stored(tick));
  }
  std::ranges::sort(colouring.isotherms);
  return colouring;
}

}  // namespace hearth
