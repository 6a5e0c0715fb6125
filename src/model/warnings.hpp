#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace hearth {

/// Regions and boundaries that were drawn but that no cell or face has.
std::vector<std::string> warnings_of(const Model& model);

}  // namespace hearth
