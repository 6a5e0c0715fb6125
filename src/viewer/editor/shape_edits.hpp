#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "geometry/shapes.hpp"

// Picking, moving and reshaping regions.

namespace hearth {

/// A polygon or a stroke with more is moved whole.
inline constexpr std::size_t most_editable_points = 12;

/// The topmost region under a point. A stroke or a thin rectangle is also hit from as far as `reach`.
std::optional<std::size_t> region_at(const Scene& scene, Point3 point, double reach);
Shape moved(Shape shape, Point by, const Grid& grid);
/// The points that can be dragged: corners, or one on a circle. A freehand stroke has none.
std::vector<Point> handles_of(const Shape& shape, const Grid& grid);
/// With one of those points moved. Nothing if the shape would have no area.
std::optional<Shape> reshaped(Shape shape, std::size_t handle, Point to, const Grid& grid);
std::string_view name_of(const Shape& shape);

}  // namespace hearth
