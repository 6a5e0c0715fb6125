#pragma once

#include <optional>
#include <vector>

#include "geometry/grid.hpp"
#include "measure/picture.hpp"
#include "scene/scene.hpp"

namespace hearth {

/// What the window shows. The solver thread measures only this.
struct ViewRequest {
  Rect area;                 // the visible part of the picture's plane
  int quantity = 0;          // an index into quantities()
  bool range = false;        // that quantity's lowest and highest value
  bool cell_values = false;  // its value in each visible cell
  Trace trace = Trace::none;
  Viewpoint viewpoint;
  std::optional<Point3> cursor;
  std::vector<Point3> profile;
  std::vector<Point3> arrows;
  bool operator==(const ViewRequest&) const = default;
};

/// The finest picture of the cells in and just around `area` that has at most `most_width` × `most_height` values.
Picture picture_of(const Grid& grid, const Rect& area, int most_width, int most_height, int quantity);

}  // namespace hearth
