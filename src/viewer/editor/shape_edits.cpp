#include "viewer/editor/shape_edits.hpp"

#include <algorithm>
#include <numbers>

#include "scene/text.hpp"

namespace hearth {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

constexpr std::size_t most_editable_points = 40;
constexpr int ellipse_corners = 72;

std::vector<Point>& points_of(Shape& shape) {
  return std::holds_alternative<Stroke>(shape) ? std::get<Stroke>(shape).points : std::get<Polygon>(shape).points;
}

/// Rounding keeps 0.1 + 0.2 out of the saved file. It goes by the larger term, so that 0.3 - 0.1 - 0.2 is 0.
double tidy_sum(double a, double b) {
  const double sum = a + b;
  return std::abs(sum) < 1e-12 * std::abs(a) ? 0 : round_to_digits(sum, 12);
}

}  // namespace

const std::vector<Point>* editable_points(const Shape& shape) {
  const auto* stroke = std::get_if<Stroke>(&shape);
  const auto* polygon = std::get_if<Polygon>(&shape);
  const std::vector<Point>* points = stroke ? &stroke->points : polygon ? &polygon->points : nullptr;
  return points && points->size() <= most_editable_points ? points : nullptr;
}

Shape moved(Shape shape, Point by, const Grid& grid) {
  const auto shift = [&](Point p) { return Point{tidy_sum(p.x, by.x), tidy_sum(p.y, by.y)}; };
  const auto shift_rect = [&](const Rect& r) { return bounds_of({shift({r.x0, r.y0}), shift({r.x1, r.y1})}); };
  std::visit(Overloaded{[&](Rect& rect) { rect = shift_rect(rect); },
                        [&](Circle& circle) { circle.centre = shift(circle.centre); },
                        [&](Image& image) { image.rect = shift_rect(bounds_of(image, grid)); },
                        [&](auto& line) { std::ranges::transform(line.points, line.points.begin(), shift); }},
             shape);
  return shape;
}

Shape stretched(Shape shape, const Rect& to, const Grid& grid) {
  const Rect from = bounds_of(shape, grid);
  const double margin = std::holds_alternative<Stroke>(shape) ? std::get<Stroke>(shape).width / 2 : 0;
  const auto map = [&](double place, Interval old, Interval wanted) {
    const double length = old.length() - 2 * margin;
    const double share = length > 1e-9 * old.length() ? (place - old.low - margin) / length : 0;
    return round_to_digits(std::lerp(wanted.low + margin, wanted.high - margin, share), 9);
  };
  const auto follow = [&](Point p) {
    return Point{map(p.x, {from.x0, from.x1}, {to.x0, to.x1}), map(p.y, {from.y0, from.y1}, {to.y0, to.y1})};
  };
  std::visit(Overloaded{[&](Rect& rect) { rect = to; },
                        [&](Circle& circle) {
                          const bool by_height = from.x0 == to.x0 && from.x1 == to.x1;
                          circle = {follow(circle.centre), (by_height ? to.y1 - to.y0 : to.x1 - to.x0) / 2};
                        },
                        [&](Image& image) { image.rect = to; },
                        [&](auto& line) { std::ranges::transform(line.points, line.points.begin(), follow); }},
             shape);
  return shape;
}

Polygon ellipse_in(const Rect& bounds) {
  Polygon polygon;
  for (int n = 0; n < ellipse_corners; ++n) {
    const double angle = 2 * std::numbers::pi * n / ellipse_corners;
    const auto between = [](double low, double high, double wave) {
      return round_to_digits(std::lerp(low, high, std::round(5e5 * (1 + wave)) / 1e6), 9);
    };
    polygon.points.push_back(
        {between(bounds.x0, bounds.x1, std::cos(angle)), between(bounds.y0, bounds.y1, std::sin(angle))});
  }
  return polygon;
}

std::vector<Handle> handles_of(const Shape& shape, const Grid& grid) {
  const std::vector<Point>* own = editable_points(shape);
  const std::vector<Point> corners = own ? *own : corners_of(bounds_of(shape, grid));
  if (corners.size() < 2) return {};
  std::vector<Handle> handles;
  for (std::size_t i = 0; i < corners.size() && !std::holds_alternative<Circle>(shape); ++i)
    handles.push_back({corners[i], i});
  const bool is_open = own && std::holds_alternative<Stroke>(shape);
  for (std::size_t i = 0; i < corners.size() - (is_open ? 1 : 0); ++i) {
    const Point& next = corners[(i + 1) % corners.size()];
    handles.push_back({{(corners[i].x + next.x) / 2, (corners[i].y + next.y) / 2}, i, true});
  }
  return handles;
}

std::optional<Shape> reshaped(Shape shape, const Handle& handle, Point to, const Grid& grid) {
  if (auto* circle = std::get_if<Circle>(&shape)) {
    circle->radius = round_to_digits(distance(circle->centre, to), 4);
    return circle->radius > 0 ? std::optional(shape) : std::nullopt;
  }
  if (editable_points(shape)) {
    std::vector<Point>& points = points_of(shape);
    const auto corner = points.begin() + std::ptrdiff_t(handle.index);
    *(handle.is_on_edge ? points.emplace(corner + 1) : corner) = to;
    return shape;
  }
  // Edge n runs from corner n, anticlockwise from the bottom left.
  Rect box = bounds_of(shape, grid);
  const std::array edges{&box.y0, &box.x1, &box.y1, &box.x0};
  for (const std::size_t edge : {handle.index, handle.is_on_edge ? handle.index : (handle.index + 3) % 4})
    *edges.at(edge) = edge % 2 == 0 ? to.y : to.x;
  if (box.x0 == box.x1 || box.y0 == box.y1) return {};
  return stretched(std::move(shape), bounds_of(corners_of(box)), grid);
}

std::optional<Shape> without_corner(Shape shape, const Handle& handle) {
  const std::vector<Point>* points = editable_points(shape);
  if (handle.is_on_edge || !points || points->size() <= (std::holds_alternative<Stroke>(shape) ? 2 : 3)) return {};
  points_of(shape).erase(points_of(shape).begin() + std::ptrdiff_t(handle.index));
  return shape;
}

}  // namespace hearth
