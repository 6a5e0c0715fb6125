#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

// The two text formats of the HotSpot chip simulator. The readers throw InputError with `file` and the line.

namespace hearth {

struct Block {
  std::string name;
  Rect rect;  // in metres
  std::optional<Material> material;
};

std::vector<Block> parse_floorplan(std::string_view text, const std::string& file);

/// The watts of each of `blocks` in each interval. Those of a block that the trace does not name are empty.
std::vector<std::vector<double>> parse_power_trace(std::string_view text, const std::string& file,
                                                   const std::vector<Block>& blocks);

}  // namespace hearth
