#pragma once

namespace hearth {

/// How a scene in three dimensions is looked at: as a slice, or from outside.
struct Viewpoint {
  int across = 2;  // the Axis that the slice lies across
  double at = 0;   // where on it, in the scene's unit
  bool orbits = false;
  bool cuts = true;         // whether an orbit leaves out all that is on its side of the slice
  double azimuth = -1.1;    // of the eye, in radians from x towards y
  double elevation = 0.55;  // and towards z

  /// Whether it shows the plane that shapes are drawn in.
  [[nodiscard]] bool shows_plan() const { return !orbits && across == 2; }
  bool operator==(const Viewpoint&) const = default;
};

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
  Viewpoint viewpoint;
  bool operator==(const Picture&) const = default;
};

}  // namespace hearth
