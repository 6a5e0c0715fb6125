#pragma once

#include "backend/backend.hpp"

namespace hearth {

/// After an edit that added regions or changed only the topmost: what those newly cover takes their starting
/// temperature, where that is a number.
void start_new_paint(const std::vector<SharedRegion>& before, const Model& model, Backend& backend);

}  // namespace hearth
