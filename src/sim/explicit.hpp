#pragma once

#include "sim/engine.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// Forward Euler steps, in batches between which `keep_going` is asked. Returns false if that ended them.
bool take_explicit_steps(Engine& engine, double step, std::int64_t count, const KeepGoing& keep_going);

}  // namespace hearth
