#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hearth {

/// A stretch of one material that is met on a straight line across the domain.
struct MaterialLayer {
  std::string material;
  char axis = 'x';  // along which the thickness is measured
  Interval extent;
  Origin origin;  // of a rectangle that makes it or borders it
};

/// The layers that a scene's rectangles make, with those left showing between them. Other shapes make none.
std::vector<MaterialLayer> find_layers(const Scene& scene);

}  // namespace hearth
