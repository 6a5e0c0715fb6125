#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "scene/scene.hpp"

namespace hearth {

/// In sRGB, laid out as a pixel of an 8-bit RGB picture or texture.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  bool operator==(const Colour&) const = default;
};

struct Colormap {
  std::string_view name;
  std::span<const std::uint32_t> stops;  // 0xRRGGBB, from cold to hot at even spacing
  bool banded = false;                   // each stop is a flat band that includes its upper end
  std::optional<Interval> fixed_range;   // in °C, for a map whose colours stand for set temperatures

  /// The colour at a fraction of the range, level beyond 0 and 1.
  [[nodiscard]] Colour at(double fraction) const;
};

/// inferno, viridis, coolwarm, grey and classic.
std::span<const Colormap> colormaps();

/// In any letter case. Throws InputError with the names to choose from.
const Colormap& find_colormap(std::string_view name);

}  // namespace hearth
