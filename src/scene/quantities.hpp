#pragma once

#include <span>
#include <string_view>

namespace hearth {

/// Something that can be shown for each cell. kernels/quantities.hpp defines them.
struct QuantityInfo {
  std::string_view name;
  std::string_view unit;
};

/// Those that the user can choose. The first is the temperature, in °C.
std::span<const QuantityInfo> quantities();
/// Its index, in any letter case. No name means the temperature. Throws InputError with the names to choose from.
int quantity_named(std::string_view name);

}  // namespace hearth
