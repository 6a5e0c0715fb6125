#include "figure/picking.hpp"

#include "geometry/spans.hpp"

namespace hearth {
namespace {

/// The shape, made at least `2 * reach` thick if it is a rectangle, a circle or a stroke.
Shape thickened(Shape shape, double reach) {
  if (auto* stroke = std::get_if<Stroke>(&shape)) stroke->width = std::max(stroke->width, 2 * reach);
  if (auto* circle = std::get_if<Circle>(&shape)) circle->radius = std::max(circle->radius, reach);
  if (auto* rect = std::get_if<Rect>(&shape)) {
    const Rect least = bounds_of({Point{(rect->x0 + rect->x1) / 2, (rect->y0 + rect->y1) / 2}}, reach);
    *rect = bounds_of({{rect->x0, rect->y0}, {rect->x1, rect->y1}, {least.x0, least.y0}, {least.x1, least.y1}});
  }
  return shape;
}

}  // namespace

std::optional<std::size_t> region_at(const Scene& scene, Point3 point, double reach) {
  const Grid grid = Grid::of(scene.domain);
  for (std::size_t i = scene.regions.size(); i-- > 0;) {
    if (scene.regions[i]->reaches(point.z) && contains(thickened(scene.regions[i]->shape, reach), grid, point))
      return i;
  }
  return {};
}

}  // namespace hearth
