#include "geometry/projection.hpp"

#include <numbers>

#include <cmath>

namespace hearth {
namespace {

Point3 plus(Point3 from, Point3 along, double by) {
  return {from.x + by * along.x, from.y + by * along.y, from.z + by * along.z};
}

}  // namespace

Viewpoint viewpoint_of(const Domain& domain, const ViewSettings& view) {
  const int across = axis_of(view.slice);
  Viewpoint viewpoint{across, view.slice_at.value_or(domain.size()[across] / 2)};
  if (!view.orbit) return viewpoint;
  constexpr double radians = std::numbers::pi / 180;
  return {across,
          viewpoint.at,
          true,
          view.cut_away,
          view.orbit->x * radians,
          std::clamp(view.orbit->y, -90.0, 90.0) * radians};
}

Projection::Projection(const Grid& grid, const Viewpoint& viewpoint)
    : grid_(grid), viewpoint_(grid.has_depth() ? viewpoint : Viewpoint{}) {
  const Point3 size = grid.size();
  viewpoint_.at = std::clamp(viewpoint_.at, 0.0, size[viewpoint_.across]);
  if (!viewpoint_.orbits) {
    const auto [u, v] = axes();
    size_ = {size[u], size[v]};
    origin_[viewpoint_.across] = viewpoint_.at;
    right_[u] = up_[v] = 1;
    return;
  }
  const double diagonal = std::hypot(size.x, size.y, size.z);
  const Point towards_eye{std::cos(viewpoint.azimuth), std::sin(viewpoint.azimuth)};
  const double rise = std::sin(viewpoint.elevation);
  const double run = std::cos(viewpoint.elevation);
  size_ = {diagonal, diagonal};
  right_ = {-towards_eye.y, towards_eye.x, 0};
  up_ = {-rise * towards_eye.x, -rise * towards_eye.y, run};
  forward_ = {-run * towards_eye.x, -run * towards_eye.y, -rise};
  origin_ = plus(plus(plus(plus({}, size, 0.5), right_, -diagonal / 2), up_, -diagonal / 2), forward_, -diagonal);
}

std::array<Axis, 2> Projection::axes() const {
  return {viewpoint_.across == along_x ? along_y : along_x, viewpoint_.across == along_z ? along_y : along_z};
}

Point Projection::on_plane(Point3 point) const {
  const Point3 offset = plus(point, origin_, -1);
  const auto along = [&](Point3 axis) { return offset.x * axis.x + offset.y * axis.y + offset.z * axis.z; };
  return {along(right_), along(up_)};
}

Point3 Projection::in_scene(Point point) const { return plus(plus(origin_, right_, point.x), up_, point.y); }

Grid Projection::squares() const {
  const Metric metric = grid_.plane().metric;
  if (!grid_.lines && !viewpoint_.orbits) {
    return {grid_.cells_along(axes()[0]), grid_.cells_along(axes()[1]), metric, grid_.side, size_.y};
  }
  constexpr double longer = 1 << 22;
  const int across = int(std::ceil(longer * std::min(1.0, size_.x / size_.y)));
  const double square = size_.x / across;
  return {across, int(std::ceil(size_.y / square)), metric, square, size_.y};
}

Screen Projection::screen_of(const Picture& picture, double metres) const {
  const auto scaled = [](Point3 point, double by) { return Location{point.x * by, point.y * by, point.z * by}; };
  const double square = squares().resolution();
  const double pixel = picture.stride * square;
  Point3 low;
  Point3 high = grid_.size();
  if (viewpoint_.cuts) (forward_[viewpoint_.across] > 0 ? low : high)[viewpoint_.across] = viewpoint_.at;
  // From above the eye, and to its left.
  const Point3 light = plus(plus(plus({}, forward_, -0.64), up_, 0.64), right_, -0.42);
  return {scaled(in_scene({picture.first_column * square + pixel / 2, picture.first_row * square + pixel / 2}), metres),
          scaled(right_, pixel * metres),
          scaled(up_, pixel * metres),
          scaled(forward_, 1),
          scaled(light, 1),
          scaled(low, metres),
          scaled(high, metres)};
}

}  // namespace hearth
