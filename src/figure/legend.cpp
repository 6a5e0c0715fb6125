#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "figure/figure.hpp"

namespace hearth {
namespace {

// In pixels of an ordinary screen.
constexpr double margin = 14;
constexpr double legend_width = 84;
constexpr double materials_legend_width = 150;
constexpr double edge_label_room = 24;
constexpr double scale_bar_room = 26;

double legend_room(const Pen& pen, const ViewSettings& view) {
  return pen.px(quantity_named(view.quantity) == material_quantity() ? materials_legend_width : legend_width);
}

/// A short canvas has no room for it.
std::vector<std::string> description_for(const PixelRect& canvas, const Pen& pen, const Scene& scene) {
  constexpr std::size_t longest = 4000;
  std::vector<std::string> lines =
      pen.wrapped(std::string_view(scene.description).substr(0, longest),
                  std::clamp(canvas.width() - 2 * pen.px(margin), pen.px(100), pen.px(900)));
  if (double(lines.size()) * pen.px(height_of(FontFace::small)) >= canvas.height() / 8) lines.clear();
  return lines;
}

double title_room(const Scene& scene) { return scene.title.empty() ? 8 : 28; }

void draw_material_legend(Pen& pen, const PixelRect& place, const Ramp& ramp, std::span<const std::string> names) {
  for (int i = 0; i < std::ssize(names) && pen.px(20) * (i + 1) <= place.height(); ++i) {
    const Pixel middle{place.min.x + pen.px(7), place.min.y + pen.px(20 * i + 7)};
    pen.plate(PixelRect::around(middle, pen.px(14), pen.px(14)), packed(ramp.at(i)), 3);
    pen.text({middle.x + pen.px(13), middle.y}, names[i], pen.theme.text, 0);
  }
}

PixelRect draw_colour_legend(Pen& pen, const PixelRect& place, const Colouring& colouring) {
  const auto& [quantity, title, unit, ramp, isotherms] = colouring;
  pen.marks.emplace_back(TextMark{{place.min.x + pen.px(7), place.centre().y},
                                  fmt::format("{}, {}", title, unit.symbol),
                                  pen.theme.dim,
                                  FontFace::small,
                                  Orientation::upright});

  const double left = std::round(place.min.x + pen.px(18));
  const double right = std::round(left + pen.px(14));
  const auto height_at = [&](double fraction) { return std::round(place.max.y - fraction * place.height()); };
  const auto count = double(ramp.colours.size());
  for (int i = 0; i < std::ssize(ramp.colours); ++i) {
    pen.plate({{left, height_at((i + 1) / count)}, {right, height_at(i / count)}}, packed(ramp.colours[i]));
  }
  pen.frame({{left - 0.5, height_at(1) - 0.5}, {right + 0.5, height_at(0) + 0.5}}, pen.theme.hovered);

  const Interval shown{unit.shown(ramp.range.low), unit.shown(ramp.range.high)};
  for (const double tick : round_ticks(shown, std::min(int(place.height() / pen.px(22)), 10))) {
    const double y = height_at((tick - shown.low) / shown.length());
    const bool long_number = tick != 0 && (std::abs(tick) >= 1e5 || std::abs(tick) < 1e-3);
    pen.line({{right, y + 0.5}, {right + pen.px(4), y + 0.5}}, pen.theme.dim);
    pen.text({right + pen.px(7), y}, long_number ? with_prefix(tick, "") : brief(tick, 6), pen.theme.text, 0);
  }
  return {{left, height_at(1)}, {right, height_at(0)}};
}

void draw_scale_bar(const Figure& figure, bool on_plate) {
  Pen& pen = figure.pen;
  const PixelRect& canvas = figure.camera.canvas();
  const double length = round_step(pen.px(50) / figure.camera.pixels_per_unit());
  const std::string text = fmt::format("{} {}", brief(length), name_of(figure.scene.domain.unit));
  const Pixel start{std::round(canvas.min.x + pen.px(margin)) + 0.5, std::round(canvas.max.y - pen.px(margin)) + 0.5};
  const double end = start.x + std::round(length * figure.camera.pixels_per_unit());
  if (on_plate) {
    pen.plate(
        {{start.x - pen.px(7), start.y - pen.px(11)}, {end + pen.px(14) + pen.measure(text).x, start.y + pen.px(10)}},
        pen.theme.backplate, 4);
  }
  pen.line({start, {end, start.y}}, pen.theme.text);
  for (const double x : {start.x, end}) pen.line({{x, start.y - pen.px(4)}, {x, start.y + pen.px(4)}}, pen.theme.text);
  pen.text({end + pen.px(7), start.y}, text, pen.theme.text, 0);
}

}  // namespace

PixelRect frame_within(const PixelRect& canvas, const Pen& pen, const Scene& scene, const ViewSettings& view) {
  const double edge = pen.px(edge_label_room);
  const double caption =
      pen.px(title_room(scene) + 2 + height_of(FontFace::small) * double(description_for(canvas, pen, scene).size()));
  return {{canvas.min.x + edge + pen.px(4), canvas.min.y + caption + edge},
          {canvas.max.x - legend_room(pen, view) - edge, canvas.max.y - pen.px(scale_bar_room) - edge}};
}

void draw_caption(const Figure& figure) {
  Pen& pen = figure.pen;
  const PixelRect& canvas = figure.camera.canvas();
  const double left = canvas.min.x + pen.px(margin);
  pen.text({left, canvas.min.y + pen.px(16)}, figure.scene.title, pen.theme.text, 0, FontFace::bold);
  double down = title_room(figure.scene) + height_of(FontFace::small) / 2;
  for (const std::string& line : description_for(canvas, pen, figure.scene)) {
    pen.text({left, canvas.min.y + pen.px(down)}, line, pen.theme.dim, 0);
    down += height_of(FontFace::small);
  }
}

PixelRect draw_legend(const Figure& figure, const Colouring& colouring, std::span<const std::string> materials,
                      bool on_plate) {
  Pen& pen = figure.pen;
  const PixelRect& canvas = figure.camera.canvas();
  const PixelRect& frame = figure.camera.frame();
  pen.clip(canvas);
  draw_scale_bar(figure, on_plate);
  const double half = std::clamp(frame.height(), pen.px(40), pen.px(380)) / 2;
  const PixelRect place{{canvas.max.x - legend_room(pen, figure.view), frame.centre().y - half},
                        {canvas.max.x - pen.px(4), frame.centre().y + half}};
  if (on_plate) {
    pen.plate({{place.min.x - pen.px(6), place.min.y - pen.px(14)}, {place.max.x, place.max.y + pen.px(14)}},
              pen.theme.backplate, 6);
  }
  if (colouring.quantity != material_quantity()) return draw_colour_legend(pen, place, colouring);
  draw_material_legend(pen, place, colouring.ramp, materials);
  return place;
}

}  // namespace hearth
