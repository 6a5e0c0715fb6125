#pragma once

#include "scene/error.hpp"
#include "sim/engine.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// Equations, and how well to solve them.
struct Problem {
  Linearisation equations;
  double accuracy = 0;  // as a share of the span of temperatures
  double least_span = 0;
};

/// Newton's method has failed. It may succeed on a shorter step.
struct NotConverged : RunError {
  using RunError::RunError;
};

/// Newton's method round the linear solver. The equations must be linearised. Throws RunError unless it converges or
/// `keep_going` ends it.
SolveOutcome converge(Engine& engine, const Problem& problem, const KeepGoing& keep_going);

}  // namespace hearth
