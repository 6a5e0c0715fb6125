#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

// The floorplans and power traces of the HotSpot chip simulator. The readers throw InputError with `file` and the line.

namespace hearth {

struct Block {
  std::string name;
  Rect rect;  // in metres
  std::optional<Material> material;
};

std::vector<Block> parse_floorplan(std::string_view text, const std::string& file);

struct PowerTrace {
  std::vector<std::vector<double>> watts;  // of each block in each interval; empty for one that it does not name
  std::size_t rows = 0;                    // 0 where there is no trace
  std::vector<std::string> other_names;    // of columns that are no block's
};

PowerTrace parse_power_trace(std::string_view text, const std::string& file, const std::vector<Block>& blocks);

}  // namespace hearth
