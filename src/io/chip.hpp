#pragma once

#include <vector>

#include "io/hotspot.hpp"
#include "io/import.hpp"

namespace hearth {

/// A floorplan as one sheet of silicon. `watts` is from parse_power_trace(), or empty where there is no trace.
Imported chip_scene(const std::vector<Block>& blocks, const std::vector<std::vector<double>>& watts,
                    const ImportOptions& options);

}  // namespace hearth
