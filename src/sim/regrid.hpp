#pragma once

#include "backend/backend.hpp"

namespace hearth {

/// Each cell of the new body takes the temperature of the nearest cell of the old body. One that is more than two old
/// cells from any keeps what it has. To or from a fitted grid, each takes what a probe would have read there.
void carry_over(const Model& old_model, const Backend& from, const Model& model, Backend& to);

}  // namespace hearth
