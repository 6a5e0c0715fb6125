#pragma once

#include "scene/shape.hpp"

namespace hearth {

/// A place in the window, from its top left corner, in the units of its mouse events.
struct Pixel {
  double x = 0;
  double y = 0;
};

struct PixelRect {
  Pixel min;
  Pixel max;

  static PixelRect around(Pixel centre, double width, double height) {
    return {{centre.x - width / 2, centre.y - height / 2}, {centre.x + width / 2, centre.y + height / 2}};
  }
  [[nodiscard]] double width() const { return max.x - min.x; }
  [[nodiscard]] double height() const { return max.y - min.y; }
  [[nodiscard]] Pixel centre() const { return {(min.x + max.x) / 2, (min.y + max.y) / 2}; }
  [[nodiscard]] bool contains(Pixel p) const { return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y; }
};

/// Maps the scene's plane to a part of the window. Until it is zoomed or panned, it keeps the domain fitted.
class Camera {
 public:
  /// `frame` is the part of `canvas` that a fitted domain fills.
  void lay_out(const PixelRect& canvas, const PixelRect& frame, double domain_width, double domain_height);
  /// Keeps this part of the plane fitted, or else all of it.
  void fit(std::optional<Rect> crop = {}) {
    fitted_ = true;
    crop_ = crop;
  }
  /// Whether it shows the whole domain.
  [[nodiscard]] bool fitted() const { return fitted_ && !crop_; }
  /// What fills the frame. Nothing for the whole domain.
  [[nodiscard]] std::optional<Rect> crop() const;
  /// The point under `about` stays there. `closest` is the most pixels to a unit.
  void zoom(double factor, Pixel about, double closest);
  void pan(double right, double down);

  [[nodiscard]] Pixel to_window(Point point) const;
  [[nodiscard]] PixelRect to_window(const Rect& rect) const;
  [[nodiscard]] Point to_scene(Pixel pixel) const;
  [[nodiscard]] double pixels_per_unit() const { return scale_; }
  [[nodiscard]] const PixelRect& canvas() const { return canvas_; }
  [[nodiscard]] const PixelRect& frame() const { return frame_; }
  [[nodiscard]] Rect visible() const;

 private:
  PixelRect canvas_;
  PixelRect frame_;
  Point centre_;  // what is seen in its middle
  std::optional<Rect> crop_;
  double scale_ = 1;
  double fitted_scale_ = 1;
  bool fitted_ = true;
};

}  // namespace hearth
