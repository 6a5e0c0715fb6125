#pragma once

namespace hearth {

/// A window on the grid, written as `width` × `height` floats with the bottom row first. Each float stands for a
/// square of `stride` cells a side and holds the value there that lies farthest from their mean, so that a small hot
/// or cold spot survives. Where there is no value (an insulated hole, past the grid) it is NaN.
struct Picture {
  int first_column = 0;
  int first_row = 0;
  int stride = 1;
  int width = 0;
  int height = 0;
  int quantity = 0;  // an index into quantities()
  bool operator==(const Picture&) const = default;
};

}  // namespace hearth
