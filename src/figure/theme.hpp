#pragma once

#include <array>
#include <cstdint>

#include "scene/colormap.hpp"

namespace hearth {

/// A colour with its opacity, packed as Dear ImGui packs it.
using Ink = std::uint32_t;

constexpr Ink ink(Ink red, Ink green, Ink blue, Ink opacity = 255) {
  return red | green << 8U | blue << 16U | opacity << 24U;
}
constexpr Ink packed(Colour colour) { return ink(colour.red, colour.green, colour.blue); }
constexpr Colour colour_of(Ink packed) {
  return {std::uint8_t(packed), std::uint8_t(packed >> 8U), std::uint8_t(packed >> 16U)};
}
constexpr double opacity_of(Ink packed) { return (packed >> 24U) / 255.0; }
constexpr Ink with_opacity(Ink packed, Ink opacity) { return (packed & 0xFFFFFFU) | opacity << 24U; }
/// Black or white, whichever shows on it.
constexpr Ink ink_on(Colour under, Ink opacity) {
  return 0.3 * under.red + 0.6 * under.green + 0.1 * under.blue > 140 ? ink(0, 0, 0, opacity)
                                                                      : ink(255, 255, 255, opacity);
}

/// By default the dark one.
struct Theme {
  Ink canvas = ink(17, 18, 22);
  Ink panel = ink(29, 31, 37);
  Ink popup = ink(37, 40, 47);
  Ink backplate = ink(17, 18, 22, 215);
  Ink control = ink(47, 51, 60);
  Ink hovered = ink(62, 67, 79);
  Ink line = ink(52, 56, 66);
  Ink text = ink(228, 230, 235);
  Ink dim = ink(150, 156, 168);
  Ink accent = ink(240, 150, 75);
  Ink chosen = ink(140, 80, 38);
  Ink chosen_hovered = ink(165, 95, 45);
  Ink selection = ink(110, 215, 255);
  Ink grid = ink(38, 41, 49);
  Ink warning = ink(240, 200, 100);
  Ink error = ink(255, 125, 115);
  Ink surroundings = ink(33, 36, 41);  // this and the next are of what is no part of the body
  Ink hatching = ink(48, 51, 56);
  std::array<Ink, 6> probes{ink(95, 200, 255),  ink(130, 225, 140), ink(255, 150, 200),
                            ink(255, 215, 100), ink(185, 160, 255), ink(110, 230, 215)};

  // These lie on the field, and so are the same in both.
  Ink mould = ink(110, 220, 90);
  Ink dew = ink(60, 220, 255);
  Ink shadow = ink(0, 0, 0, 150);
  Ink sketch = ink(235, 240, 255);

  [[nodiscard]] Ink of_probe(std::size_t index) const { return probes[index % probes.size()]; }
  bool operator==(const Theme&) const = default;
};

/// Also that of files, which are for paper.
inline constexpr Theme light_theme{.canvas = ink(255, 255, 255),
                                   .panel = ink(240, 241, 244),
                                   .popup = ink(250, 250, 252),
                                   .backplate = ink(255, 255, 255, 225),
                                   .control = ink(220, 223, 229),
                                   .hovered = ink(198, 202, 211),
                                   .line = ink(205, 208, 215),
                                   .text = ink(24, 26, 31),
                                   .dim = ink(92, 98, 110),
                                   .accent = ink(190, 90, 10),
                                   .chosen = ink(250, 196, 146),
                                   .chosen_hovered = ink(242, 172, 110),
                                   .selection = ink(0, 125, 200),
                                   .grid = ink(228, 230, 235),
                                   .warning = ink(150, 95, 0),
                                   .error = ink(195, 35, 25),
                                   .surroundings = ink(243, 244, 247),
                                   .hatching = ink(222, 224, 229),
                                   .probes = {ink(0, 110, 190), ink(20, 135, 50), ink(200, 40, 120), ink(175, 115, 0),
                                              ink(110, 70, 210), ink(0, 135, 130)}};

}  // namespace hearth
