#pragma once

#include <vector>

#include "geometry/grid.hpp"

namespace hearth {

inline constexpr int no_boundary = -1;

/// A part of one side of the domain on which one boundary holds.
struct EdgePart {
  int boundary = no_boundary;
  Interval extent;  // in cells: as drawn, plus the length of the boundary's parts that have no face
  int begin = 0;    // its faces, from this up to `end`; there may be none
  int end = 0;

  /// The drawn stretch that a face stands for, in cells. The two end faces make the total exact.
  [[nodiscard]] Interval extent_of(int face) const {
    return {face == begin ? extent.low : face, face == end - 1 ? extent.high : face + 1};
  }
};

/// The one that holds at a point of a side, as it is drawn.
int boundary_on(const Scene& scene, Side side, double along);

/// In order along the side, with each face in one of them. A part takes the faces whose middles it holds. A flux or
/// film that holds none takes the nearest, if that can be spared.
std::vector<EdgePart> parts_of_side(const Scene& scene, Side side);

}  // namespace hearth
