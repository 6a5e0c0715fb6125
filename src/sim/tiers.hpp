#pragma once

#include <cstdint>

#include "raster/model.hpp"

// The ways to take a step, and the one policy that picks among them. It asks nothing of the processor, so a scene takes
// the same steps on each.

namespace hearth {

enum class Tier : std::uint8_t {
  fused,    // explicit, many steps for each pass over memory
  general,  // explicit, for any model without laws
  varying,  // explicit, one cell at a time
  implicit,
};

/// The time of one step, in fused steps. docs/performance.md has the measurements.
inline double cost_of(Tier tier) {
  return tier == Tier::fused ? 1 : tier == Tier::general ? 4 : tier == Tier::varying ? 100 : 1000;
}

inline Tier explicit_tier(const Model& model) {
  return model.can_be_fused() ? Tier::fused : model.lacks_a_kernel() ? Tier::varying : Tier::general;
}

/// For an interval that takes this many steps of either sort.
inline Tier cheapest_tier(const Model& model, double explicit_steps, double implicit_steps) {
  // Only error control can tell what step a formula or radiation needs.
  if (!model.is_linear_and_constant() || !model.can_step_explicitly()) return Tier::implicit;
  const Tier tier = explicit_tier(model);
  return explicit_steps * cost_of(tier) <= implicit_steps * cost_of(Tier::implicit) ? tier : Tier::implicit;
}

}  // namespace hearth
