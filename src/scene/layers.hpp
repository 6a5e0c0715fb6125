#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hearth {

/// A stretch of one material that is met on a straight line across the domain.
struct MaterialLayer {
  std::string material;
  int axis = 0;  // along which the thickness is measured
  Interval extent;
  Origin origin;  // of a rectangle that makes it or borders it
};

/// The layers that a scene's rectangles make, with those left showing between them. Other shapes make one only
/// by their range of z.
std::vector<MaterialLayer> find_layers(const Scene& scene);

/// The stretches of z within which no region begins or ends, from the back. A planar scene has one, of no length.
std::vector<Interval> slabs_of(const Scene& scene);
/// The planar scene that a cut at this depth shows. A region that is not there stays in the list, as an empty one.
Scene section_of(const Scene& scene, double z);

}  // namespace hearth
