#pragma once

#include <span>
#include <vector>

#include "geometry/grid.hpp"
#include "measure/field.hpp"

namespace hearth {

/// A picture on the host.
struct Raster {
  Picture picture;
  Grid squares;
  std::vector<float> values;

  [[nodiscard]] float at(int column, int row) const { return values[std::size_t(row) * picture.width + column]; }
  /// In the picture's plane. Whole numbers are the middles of values.
  [[nodiscard]] Point point_at(Point place) const;
  [[nodiscard]] Point place_of(Point point) const;
  /// Empty, with low above high, if all are NaN.
  [[nodiscard]] Interval range() const;
};

/// The finest picture of what lies in and just around `area` that has at most `most_width` × `most_height` values.
Picture picture_of(const Grid& grid, const Viewpoint& viewpoint, const Rect& area, int most_width, int most_height,
                   int quantity);

Raster raster_of(const Field& field, const Picture& picture);
/// Less the same picture of `reference`, unless that is null. The two must have the same squares.
Raster raster_of(const Field& field, const Field* reference, const Picture& picture);
/// Leaves NaN wherever a picture of the outlines has surroundings.
void keep_body(Raster& raster, const Raster& outlines);

struct Isoline {
  double level = 0;
  std::vector<Point> points;  // in the picture's plane
};

/// By marching squares. The levels must rise. Lines end at NaN.
std::vector<Isoline> isolines_of(const Raster& raster, std::span<const double> levels);

}  // namespace hearth
