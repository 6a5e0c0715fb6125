#pragma once

#include <vector>

#include "io/hotspot/floorplan.hpp"
#include "io/hotspot/stack.hpp"
#include "io/import.hpp"

namespace hearth {

/// A floorplan as one sheet of silicon.
Imported sheet_scene(const std::vector<Block>& blocks, const PowerTrace& trace, const ImportOptions& options);

/// Dies on a spreader and a sink, in three dimensions. The trace is of powered_blocks().
Imported package_scene(const std::vector<StackLayer>& layers, const Package& package, const PowerTrace& trace,
                       const ImportOptions& options);

}  // namespace hearth
