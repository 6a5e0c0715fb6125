#include "viewer/editor/shape_edits.hpp"

#include <algorithm>
#include <array>

#include "geometry/outline.hpp"
#include "geometry/spans.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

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

Shape moved(Shape shape, Point by, const Grid& grid) {
  // Rounding keeps 0.1 + 0.2 out of the saved file.
  const auto shift = [&](Point p) { return Point{round_to_digits(p.x + by.x, 12), round_to_digits(p.y + by.y, 12)}; };
  const auto shift_rect = [&](const Rect& r) { return bounds_of({shift({r.x0, r.y0}), shift({r.x1, r.y1})}); };
  std::visit(Overloaded{[&](Rect& rect) { rect = shift_rect(rect); },
                        [&](Circle& circle) { circle.centre = shift(circle.centre); },
                        [&](Image& image) { image.rect = shift_rect(bounds_of(image, grid)); },
                        [&](auto& line) { std::ranges::transform(line.points, line.points.begin(), shift); }},
             shape);
  return shape;
}

std::vector<Point> handles_of(const Shape& shape, const Grid& grid) {
  if (const auto* circle = std::get_if<Circle>(&shape)) return {{circle->centre.x + circle->radius, circle->centre.y}};
  const auto* stroke = std::get_if<Stroke>(&shape);
  const std::vector<Point> points = stroke ? stroke->points : outline_of(shape, grid);
  return points.size() > 1 && points.size() <= most_editable_points ? points : std::vector<Point>{};
}

std::optional<Shape> reshaped(Shape shape, std::size_t handle, Point to, const Grid& grid) {
  const auto pull_corner = [&](Rect& rect) {
    rect = bounds_of({corners_of(rect)[(handle + 2) % 4], to});
    return rect.x0 < rect.x1 && rect.y0 < rect.y1;
  };
  const Overloaded pull{pull_corner,
                        [&](Circle& circle) {
                          circle.radius = round_to_digits(distance(circle.centre, to), 3);
                          return circle.radius > 0;
                        },
                        [&](Image& image) { return pull_corner(image.rect.emplace(bounds_of(image, grid))); },
                        [&](auto& line) {
                          line.points[handle] = to;
                          return true;
                        }};
  return std::visit(pull, shape) ? std::optional(std::move(shape)) : std::nullopt;
}

std::string_view name_of(const Shape& shape) {
  static constexpr std::array<std::string_view, 5> names{"Rectangle", "Circle", "Polygon", "Stroke", "Picture"};
  return names[shape.index()];
}

}  // namespace hearth
