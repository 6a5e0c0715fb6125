#pragma once

#include <array>
#include <string_view>

// How a scene file spells things. Each list is in the order of its enum.

namespace hearth {

inline constexpr int scene_format = 1;
inline constexpr std::array<std::string_view, 6> unit_names{"m", "cm", "mm", "um", "in", "ft"};
inline constexpr std::array<std::string_view, 4> side_names{"left", "right", "bottom", "top"};

}  // namespace hearth
