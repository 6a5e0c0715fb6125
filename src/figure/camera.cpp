#include "figure/camera.hpp"

#include <algorithm>

namespace hearth {

void Camera::lay_out(const PixelRect& canvas, const PixelRect& frame, double domain_width, double domain_height) {
  canvas_ = canvas;
  frame_ = frame;
  const auto scale_for = [&](const Rect& shown) {
    return std::min(std::max(frame.width(), 1.0) / (shown.x1 - shown.x0),
                    std::max(frame.height(), 1.0) / (shown.y1 - shown.y0));
  };
  const Rect whole{0, 0, domain_width, domain_height};
  fitted_scale_ = scale_for(whole);
  if (!fitted_) return;
  const Rect shown = crop_.value_or(whole);
  scale_ = scale_for(shown);
  centre_ = {(shown.x0 + shown.x1) / 2, (shown.y0 + shown.y1) / 2};
}

std::optional<Rect> Camera::crop() const {
  if (fitted_) return crop_;
  const Point top_left = to_scene(frame_.min);
  const Point bottom_right = to_scene(frame_.max);
  return Rect{top_left.x, bottom_right.y, bottom_right.x, top_left.y};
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
  return {frame_.centre().x + (point.x - centre_.x) * scale_, frame_.centre().y - (point.y - centre_.y) * scale_};
}

PixelRect Camera::to_window(const Rect& rect) const {
  return {to_window(Point{rect.x0, rect.y1}), to_window(Point{rect.x1, rect.y0})};
}

Point Camera::to_scene(Pixel pixel) const {
  return {centre_.x + (pixel.x - frame_.centre().x) / scale_, centre_.y - (pixel.y - frame_.centre().y) / scale_};
}

Rect Camera::visible() const {
  const Point top_left = to_scene(canvas_.min);
  const Point bottom_right = to_scene(canvas_.max);
  return {top_left.x, bottom_right.y, bottom_right.x, top_left.y};
}

}  // namespace hearth
