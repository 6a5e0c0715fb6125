#include "geometry/contours.hpp"

#include <map>
#include <numbers>
#include <utility>

namespace hearth {
namespace {

using std::numbers::pi;

Point moved(Point from, double angle, double length) {
  return {from.x + length * std::cos(angle), from.y + length * std::sin(angle)};
}

class Tracer {
 public:
  explicit Tracer(const Scene& scene) : grading_(scene.domain), domain_{0, 0, scene.domain.width, scene.domain.height} {
    for (const SharedRegion& region : scene.regions) {
      const auto* circle = std::get_if<Circle>(&region->shape);
      if (circle == nullptr) continue;
      int& sides = sides_about_[{circle->centre.x, circle->centre.y}];
      sides = std::max(sides, sides_of_circle(circle->radius));
    }
  }

  Contour operator()(const Polygon& polygon) const { return {polygon.points, true}; }
  Contour operator()(const Image& image) const {
    return {.points = corners_of(image.rect.value_or(domain_)), .mask = image.mask.get()};
  }

  /// A heater may be a line or a point. It is then a little thicker than what counts as nothing.
  Contour operator()(Rect rect, bool has_power = false) const {
    const double half = has_power ? 64 * grading_.tolerance : 0;
    if (rect.x0 == rect.x1) rect = {rect.x0 - half, rect.y0, rect.x1 + half, rect.y1};
    if (rect.y0 == rect.y1) rect = {rect.x0, rect.y0 - half, rect.x1, rect.y1 + half};
    return {corners_of(rect)};
  }

  /// The polygon has the circle's area, and a side where the circle would touch a level or upright line. Circles about
  /// one centre have parallel sides, so that a ring keeps its thickness however thin it is.
  Contour operator()(const Circle& circle) const {
    const int sides = sides_about_.at({circle.centre.x, circle.centre.y});
    const double turn = 2 * pi / sides;
    Contour contour;
    for (int n = 0; n < sides; ++n) {
      contour.points.push_back(
          moved(circle.centre, (n + 0.5) * turn, circle.radius * std::sqrt(turn / std::sin(turn))));
    }
    return contour;
  }

  /// Up the right side and round the end, then the same on the way back.
  Contour operator()(const Stroke& stroke) const {
    const double radius = stroke.width / 2;
    std::vector<Point> path = stroke.points;
    path.erase(std::unique(path.begin(), path.end()), path.end());
    Contour contour;
    const bool is_thin = radius < grading_.reach;
    for (int side = 0; side < 2; ++side) {
      if (is_thin) contour.tips.push_back(path.back());
      const auto heading_to = [&](std::size_t n) {
        return std::atan2(path[n].y - path[n - 1].y, path[n].x - path[n - 1].x);
      };
      for (std::size_t n = 1; n + 1 < path.size(); ++n) {
        const double room = std::min(distance(path[n - 1], path[n]), distance(path[n], path[n + 1])) / 2;
        const double turn = std::remainder(heading_to(n + 1) - heading_to(n), 2 * pi);
        add_joint(contour.points, path[n], radius, heading_to(n) - pi / 2, turn, room);
        if (is_thin && turn > pi / 7 && room > 2 * radius) contour.tips.push_back(path[n]);
      }
      add_joint(contour.points, path.back(), radius,
                (path.size() > 1 ? heading_to(path.size() - 1) : side * pi) - pi / 2, pi, 0);
      std::ranges::reverse(path);
    }
    return contour;
  }

 private:
  [[nodiscard]] int sides_of_circle(double radius) const {
    return 4 * int(std::clamp(std::ceil(pi / 2 * radius / grading_.on_arc(radius) * 1.5), 6.0, 25'000.0));
  }

  /// An arc on the outside of a turn. On the inside the two edges cross, unless they are shorter than `room`; the line
  /// then passes through the joint, which winds round nothing but the stroke.
  void add_joint(std::vector<Point>& line, Point joint, double radius, double from, double turn, double room) const {
    const int pieces = int(std::ceil(std::abs(turn) / (2 * pi) * sides_of_circle(radius)));
    if (turn < 0 ? radius * std::tan(-turn / 2) <= room : pieces <= 1) {
      line.push_back(moved(joint, from + turn / 2, radius / std::cos(turn / 2)));
    } else if (turn < 0) {
      line.insert(line.end(), {moved(joint, from, radius), joint, moved(joint, from + turn, radius)});
    } else {
      for (int n = 0; n <= pieces; ++n) line.push_back(moved(joint, from + turn * n / pieces, radius));
    }
  }

  Grading grading_;
  Rect domain_;
  std::map<std::pair<double, double>, int> sides_about_;
};

}  // namespace

void for_each_pixel_edge(const Mask& mask, const Rect& frame, const std::function<void(Point, Point)>& visit) {
  for (const bool upright : {false, true}) {
    const int lines = upright ? mask.width : mask.height;
    const int length = upright ? mask.height : mask.width;
    const auto pixel = [&](int line, int along) {
      return mask.dark[upright ? std::size_t(along) * mask.width + line : std::size_t(line) * mask.width + along];
    };
    const auto corner = [&](int line, int along) {
      return Point{std::lerp(frame.x0, frame.x1, double(upright ? line : along) / mask.width),
                   std::lerp(frame.y0, frame.y1, double(upright ? along : line) / mask.height)};
    };
    for (int line = 1; line < lines; ++line) {
      for (int begin = 0, end = 0; begin < length; begin = ++end) {
        while (end < length && pixel(line, end) != pixel(line - 1, end)) ++end;
        if (end > begin) visit(corner(line, begin), corner(line, end));
      }
    }
  }
}

void Contour::for_each_edge(const std::function<void(Point, Point)>& visit) const {
  for (std::size_t n = 0; n < points.size(); ++n) visit(points[n], points[(n + 1) % points.size()]);
  if (mask != nullptr) for_each_pixel_edge(*mask, bounds_of(points), visit);
}

bool Contour::contains(Point point) const {
  if (mask != nullptr) {
    const Rect frame = bounds_of(points);
    const double column = (point.x - frame.x0) / (frame.x1 - frame.x0) * mask->width;
    const double row = (point.y - frame.y0) / (frame.y1 - frame.y0) * mask->height;
    return column >= 0 && column < mask->width && row >= 0 && row < mask->height &&
           mask->dark[std::size_t(row) * mask->width + std::size_t(column)] != 0;
  }
  int winding = 0;
  for (std::size_t n = 0; n < points.size(); ++n) {
    const Point a = points[n];
    const Point b = points[(n + 1) % points.size()];
    if ((a.y > point.y) == (b.y > point.y)) continue;
    if (a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x) winding += b.y > a.y ? 1 : -1;
  }
  return is_even_odd ? winding % 2 != 0 : winding != 0;
}

std::vector<Contour> contours_of(const Scene& scene) {
  const Tracer tracer(scene);
  std::vector<Contour> contours;
  for (const SharedRegion& region : scene.regions) {
    const auto* rect = std::get_if<Rect>(&region->shape);
    const auto* body = std::get_if<Body>(&region->fill);
    contours.push_back(rect != nullptr ? tracer(*rect, body != nullptr && body->power)
                                       : std::visit(tracer, region->shape));
  }
  return contours;
}

}  // namespace hearth
