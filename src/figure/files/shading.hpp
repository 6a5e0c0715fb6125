#pragma once

#include "figure/colouring.hpp"
#include "figure/files/bitmap.hpp"
#include "figure/raster.hpp"

namespace hearth {

/// What shaders/field.frag does for the window, but for its contours, which a file gets as marks.
struct Shading {
  const Raster& values;
  const Raster* outlines;  // this and the next may be null
  const Raster* trace;     // of smoke or light
  const Ramp& ramp;
  bool interpolates;

  /// Of this part of the camera's canvas, whose corners are whole pixels.
  [[nodiscard]] Bitmap bitmap(const Camera& camera, const PixelRect& place) const;
};

}  // namespace hearth
