#include "scene/colormap.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

// Samples of inferno and viridis, by Nathaniel Smith, Stéfan van der Walt and Eric Firing (CC0), and of Kenneth
// Moreland's diverging map.
constexpr auto inferno = std::to_array<std::uint32_t>(
    {0x000004, 0x040312, 0x0B0724, 0x150B37, 0x210C4A, 0x2F0A5B, 0x3D0965, 0x4A0C6B, 0x57106E, 0x64156E, 0x71196E,
     0x7D1E6D, 0x8A226A, 0x972766, 0xA32C61, 0xB0315B, 0xBC3754, 0xC73E4C, 0xD24644, 0xDB503B, 0xE45A31, 0xEB6628,
     0xF1731D, 0xF68013, 0xF98E09, 0xFB9D07, 0xFCAC11, 0xFBBC21, 0xF9CB35, 0xF5DB4C, 0xF2EA69, 0xF3F68A, 0xFCFFA4});
constexpr auto viridis = std::to_array<std::uint32_t>(
    {0x440154, 0x470D60, 0x48186A, 0x482374, 0x472D7B, 0x453781, 0x424086, 0x3E4989, 0x3B528B, 0x375B8D, 0x33638D,
     0x2F6B8E, 0x2C728E, 0x297A8E, 0x26828E, 0x23898E, 0x21918C, 0x1F988B, 0x1FA088, 0x22A785, 0x28AE80, 0x32B67A,
     0x3FBC73, 0x4EC36B, 0x5EC962, 0x70CF57, 0x84D44B, 0x98D83E, 0xADDC30, 0xC2DF23, 0xD8E219, 0xECE51B, 0xFDE725});
constexpr auto coolwarm = std::to_array<std::uint32_t>(
    {0x3B4CC0, 0x445ACC, 0x4E68D8, 0x5875E1, 0x6282EA, 0x6C8FF1, 0x779AF7, 0x82A6FB, 0x8DB0FE, 0x98B9FF, 0xA3C2FE,
     0xAEC9FC, 0xB9D0F9, 0xC3D5F4, 0xCCD9ED, 0xD5DBE5, 0xDDDCDC, 0xE5D8D1, 0xECD3C5, 0xF1CCB8, 0xF5C4AC, 0xF7BA9F,
     0xF7B093, 0xF6A586, 0xF4987A, 0xF08B6E, 0xEB7D62, 0xE46E56, 0xDD5F4B, 0xD44E41, 0xCA3B37, 0xBE242E, 0xB40426});
constexpr auto grey = std::to_array<std::uint32_t>({0x000000, 0xFFFFFF});
constexpr auto classic = std::to_array<std::uint32_t>(
    {0x00FF00, 0xFFFF00, 0xFFD700, 0xFFA500, 0xFF4500, 0xFF6347, 0xFF0000, 0xDC143C, 0xB22222, 0x7F0000});

constexpr std::array every_colormap{Colormap{"inferno", inferno}, Colormap{"viridis", viridis},
                                    Colormap{"coolwarm", coolwarm}, Colormap{"grey", grey},
                                    Colormap{"classic", classic, true, Interval{0, 100}}};

Colour blend(std::uint32_t from, std::uint32_t to, double weight) {
  const auto channel = [&](int shift) {
    return static_cast<std::uint8_t>(std::lround(std::lerp((from >> shift) & 0xFF, (to >> shift) & 0xFF, weight)));
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace

Colour Colormap::at(double fraction) const {
  fraction = fraction > 0 ? std::min(fraction, 1.0) : 0;  // NaN too
  const int count = static_cast<int>(stops.size());
  if (banded) {
    constexpr double rounding = 1e-9;  // keeps a band's upper end, such as 0.3, out of the next band
    const std::uint32_t band = stops[std::max(static_cast<int>(std::ceil(fraction * count - rounding)) - 1, 0)];
    return blend(band, band, 0);
  }
  const double position = fraction * (count - 1);
  const int below = std::min(static_cast<int>(position), count - 2);
  return blend(stops[below], stops[below + 1], position - below);
}

std::span<const Colormap> colormaps() { return every_colormap; }

const Colormap& find_colormap(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Colormap& colormap : every_colormap) {
    if (same_name(colormap.name, name)) return colormap;
    names.push_back(colormap.name);
  }
  throw InputError(fmt::format("unknown colour map \"{}\"; {}", excerpt(name), suggestion(name, names)));
}

}  // namespace hearth
