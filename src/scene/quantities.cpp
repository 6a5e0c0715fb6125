#include "scene/quantities.hpp"

#include <fmt/core.h>

#include <vector>

#include "kernels/quantities.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {

std::span<const QuantityInfo> quantities() {
#define HEARTH_QUANTITY_INFO(function, name, unit) {name, unit},
  static constexpr QuantityInfo list[] = {HEARTH_QUANTITIES(HEARTH_QUANTITY_INFO)};
  return {list, quantity_count - 3};
}

int quantity_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const QuantityInfo& quantity : quantities()) {
    if (name.empty() || same_name(name, quantity.name)) return int(names.size());
    names.push_back(quantity.name);
  }
  throw InputError(fmt::format("\"{}\" is unknown; {}", excerpt(name), suggestion(name, names)));
}

}  // namespace hearth
