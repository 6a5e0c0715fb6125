#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "figure/camera.hpp"
#include "figure/theme.hpp"

// All that is drawn over and round a field is a list of these. The window, a PNG and an SVG each draw such a list.

namespace hearth {

enum class FontFace { regular, bold, small };
/// Upright text reads upwards.
enum class Orientation { level, upright };

/// From the top of the tallest letter to the bottom of the lowest, in pixels of an ordinary screen.
constexpr double height_of(FontFace face) { return face == FontFace::small ? 14 : 16; }

struct LineMark {
  std::vector<Pixel> points;
  Ink ink = 0;
  double width = 1;
  bool is_closed = false;
};

/// A filled rectangle. With corners that are round enough, it is a dot.
struct PlateMark {
  PixelRect place;
  Ink ink = 0;
  double radius = 0;
};

struct TextMark {
  Pixel middle;
  std::string text;
  Ink ink = 0;
  FontFace face = FontFace::small;
  Orientation orientation = Orientation::level;
};

/// The marks after it show only within this.
struct ClipMark {
  PixelRect place;
};

using Mark = std::variant<LineMark, PlateMark, TextMark, ClipMark>;

/// Gathers marks, and keeps labels from covering one another.
struct Pen {
  const Theme& theme;
  double scale = 1;  // pixels to one of an ordinary screen
  std::function<double(std::string_view, FontFace)> width_of;
  std::vector<Mark> marks;
  std::vector<PixelRect> labelled;

  [[nodiscard]] double px(double length) const { return length * scale; }
  [[nodiscard]] Pixel measure(std::string_view text, FontFace face = FontFace::small) const {
    return {width_of(text, face), px(height_of(face))};
  }
  /// Lines of at most this width, broken between words.
  [[nodiscard]] std::vector<std::string> wrapped(std::string_view text, double width) const;

  // Widths and radii are in pixels of an ordinary screen.
  void line(std::vector<Pixel> points, Ink ink, double width = 1, bool is_closed = false) {
    marks.emplace_back(LineMark{std::move(points), ink, px(width), is_closed});
  }
  void frame(const PixelRect& place, Ink ink) {
    line({place.min, {place.max.x, place.min.y}, place.max, {place.min.x, place.max.y}}, ink, 1, true);
  }
  void plate(const PixelRect& place, Ink ink, double radius = 0) {
    marks.emplace_back(PlateMark{place, ink, px(radius)});
  }
  void dot(Pixel middle, double radius, Ink ink) {
    plate(PixelRect::around(middle, px(2 * radius), px(2 * radius)), ink, radius);
  }
  void clip(const PixelRect& place) { marks.emplace_back(ClipMark{place}); }
  /// `anchor` is the share of the text's width that lies left of `at`.
  void text(Pixel at, std::string_view text, Ink ink, double anchor = 0.5, FontFace face = FontFace::small);

  /// Reserves the room for a label, with `padding` along and across its text. Empty if it overlaps an earlier one.
  std::optional<PixelRect> reserve(Pixel middle, std::string_view text, Orientation orientation, Pixel padding = {});
  /// Text on a plate. False, and nothing is drawn, if it would cover an earlier label.
  bool label(Pixel middle, std::string_view text, Ink ink, Orientation orientation = Orientation::level);
};

}  // namespace hearth
