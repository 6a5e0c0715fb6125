#pragma once

#include <vector>

#include "raster/kind_maker.hpp"
#include "raster/kind_map.hpp"

namespace hearth {

/// A face between a transparent cell and anything that is not.
struct RadiatingFace {
  Cell cell;  // the transparent one
  int direction = 0;
  double emissivity = 0;
  double outline_share = 1;  // the true area that it stands for, over its own
  bool operator==(const RadiatingFace&) const = default;
};

/// In order of row, column and direction. Throws InputError if there are too many to trace.
std::vector<RadiatingFace> find_radiating_faces(const Scene& scene, const RegionStack& stack, const KindMap& map,
                                                const std::vector<Kind>& kinds, const MaterialTable& materials);

}  // namespace hearth
