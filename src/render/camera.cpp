#include "render/camera.hpp"

#include <algorithm>

namespace hearth {

void Camera::lay_out(const PixelRect& canvas, const PixelRect& frame, double domain_width, double domain_height) {
  canvas_ = canvas;
  anchor_ = frame.centre();
  fitted_scale_ = std::min(std::max(frame.width(), 1.0) / domain_width, std::max(frame.height(), 1.0) / domain_height);
  if (fitted_) {
    scale_ = fitted_scale_;
    centre_ = {domain_width / 2, domain_height / 2};
  }
}

void Camera::zoom(double factor, Pixel about, double closest) {
  const Point held = to_scene(about);
  scale_ = std::clamp(scale_ * factor, fitted_scale_ / 4, std::max(closest, fitted_scale_));
  const Pixel moved = to_window(held);
  pan(about.x - moved.x, about.y - moved.y);
}

void Camera::pan(double right, double down) {
  centre_ = {centre_.x - right / scale_, centre_.y + down / scale_};
  fitted_ = false;
}

Pixel Camera::to_window(Point point) const {
  return {anchor_.x + (point.x - centre_.x) * scale_, anchor_.y - (point.y - centre_.y) * scale_};
}

PixelRect Camera::to_window(const Rect& rect) const {
  return {to_window(Point{rect.x0, rect.y1}), to_window(Point{rect.x1, rect.y0})};
}

Point Camera::to_scene(Pixel pixel) const {
  return {centre_.x + (pixel.x - anchor_.x) / scale_, centre_.y - (pixel.y - anchor_.y) / scale_};
}

Rect Camera::visible() const {
  const Point top_left = to_scene(canvas_.min);
  const Point bottom_right = to_scene(canvas_.max);
  return {top_left.x, bottom_right.y, bottom_right.x, top_left.y};
}

}  // namespace hearth
