#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include "figure/figure.hpp"
#include "figure/picking.hpp"
#include "geometry/shapes.hpp"
#include "io/summaries.hpp"

namespace hearth {
namespace {

constexpr double stroke_with_room_for_a_name = 60;  // in pixels of an ordinary screen
constexpr std::size_t most_labels = 60;
constexpr std::size_t most_regions_to_avoid = 40;

/// The place nearest the middle of `room` where a label of this size lies on the region and on nothing over it.
std::optional<Pixel> place_on(const Figure& figure, std::size_t region, const PixelRect& room, Pixel size) {
  const auto lies_on_it = [&](Pixel middle) {
    return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double across) {
      return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double down) {
        const Pixel corner{middle.x + across * size.x, middle.y + down * size.y};
        return room.contains(corner) &&
               region_at(figure.scene, {figure.camera.to_scene(corner), figure.viewpoint.at}, 0) == region;
      });
    });
  };
  if (figure.scene.regions.size() > most_regions_to_avoid) {
    return room.width() > size.x && room.height() > size.y ? std::optional(room.centre()) : std::nullopt;
  }
  for (const double across : {0.5, 0.3, 0.7, 0.15, 0.85}) {
    for (const double down : {0.5, 0.25, 0.75}) {
      const Pixel middle{room.min.x + across * room.width(), room.min.y + down * room.height()};
      if (lies_on_it(middle)) return middle;
    }
  }
  return {};
}

/// Empty for a region of which nothing is left on the grid.
std::string label_text(const Figure& figure, const Region& region) {
  const auto reading_in = [&](const auto& list) {
    const auto found = std::ranges::find(list, region.name, [](const auto& one) { return std::string_view(one.name); });
    return found == list.end() ? nullptr : &found->value;
  };
  if (const auto* surface = std::get_if<Surface>(&region.fill)) {
    const SurfaceExtremes* extremes = reading_in(figure.readings.surfaces);
    return extremes && std::isnan(extremes->max)
               ? ""
               : region.name + ": " +
                     summary(surface->ambient ? Surface{.temperature = surface->ambient} : *surface, figure.degrees);
  }
  const Statistics* statistics = reading_in(figure.readings.regions);
  if (statistics && std::isnan(statistics->max)) return "";
  return statistics && std::get<Body>(region.fill).is_heated()
             ? region.name + ": peak " + figure.degrees.text(statistics->max, 1)
             : region.name;
}

/// A region's bounding box, cut to what is seen of the domain.
PixelRect screen_bounds(const Figure& figure, const Region& region) {
  const Rect box = bounds_of(region.shape, figure.grid);
  const Rect seen = figure.camera.visible();
  return figure.camera.to_window(Rect{std::max({box.x0, 0.0, seen.x0}), std::max({box.y0, 0.0, seen.y0}),
                                      std::min({box.x1, figure.grid.width(), seen.x1}),
                                      std::min({box.y1, figure.grid.height(), seen.y1})});
}

/// Level if it fits, or else upright, as in a thin wall. False if it fits neither way.
bool label_on(const Figure& figure, std::size_t region, const PixelRect& room, std::string_view text) {
  const Pixel size = figure.pen.measure(text);
  const double length = size.x + figure.pen.px(10);
  if (const auto place = place_on(figure, region, room, {length, size.y}))
    return figure.pen.label(*place, text, figure.theme.text);
  const auto place = place_on(figure, region, room, {size.y, length});
  return place && figure.pen.label(*place, text, figure.theme.text, Orientation::upright);
}

void label_region(const Figure& figure, std::size_t index) {
  const Region& region = *figure.scene.regions[index];
  const std::string text = label_text(figure, region);
  const PixelRect room = screen_bounds(figure, region);
  if (text.empty() || room.width() < 0 || room.height() < 0) return;
  const auto* stroke = std::get_if<Stroke>(&region.shape);
  const bool thin =
      stroke && stroke->width * figure.camera.pixels_per_unit() < figure.pen.px(stroke_with_room_for_a_name);
  if (!thin && label_on(figure, index, room, text)) return;

  // A name that does not fit on its region stands above or below it, where it hides nothing of it.
  Pixel above{room.centre().x, room.min.y - figure.pen.px(13)};
  if (stroke) {
    above.x = std::clamp(figure.at(std::ranges::max(stroke->points, {}, &Point::y)).x, room.min.x, room.max.x);
  }
  const double last_x =
      figure.at({figure.scene.domain.width, 0}).x - figure.pen.measure(text).x / 2;  // clear of the legend
  above.x = std::min(above.x, last_x);
  if (figure.pen.label(above, text, figure.theme.text)) return;
  figure.pen.label({above.x, room.max.y + figure.pen.px(13)}, text, figure.theme.text);
}

void label_side(const Figure& figure, Side side, const std::optional<Interval>& span, const std::string& text) {
  const bool upright = is_upright(side);
  const bool far = side == Side::right || side == Side::top;
  const double length = upright ? figure.grid.height() : figure.grid.width();
  const double level = !far ? 0 : upright ? figure.grid.width() : figure.grid.height();
  const auto beside = [&](double along, double out) {
    along = std::clamp(along, 0.0, length);
    const Pixel on = figure.at(upright ? Point{level, along} : Point{along, level});
    const double offset = figure.pen.px(far ? out : -out);
    return upright ? Pixel{on.x + offset, on.y} : Pixel{on.x, on.y - offset};
  };
  const Interval part = span.value_or(Interval{0, length});
  if (span) figure.pen.line({beside(part.low, 3), beside(part.high, 3)}, figure.theme.dim, 2);

  const Pixel middle = beside((std::max(part.low, 0.0) + std::min(part.high, length)) / 2, 13);
  const Orientation orientation = upright ? Orientation::upright : Orientation::level;
  if (!figure.pen.reserve(middle, text, orientation)) return;
  figure.pen.marks.emplace_back(TextMark{middle, text, figure.theme.dim, FontFace::small, orientation});
}

void label_boundaries(const Figure& figure) {
  const bool has_axis = figure.grid.metric.is_axisymmetric;
  if (has_axis) label_side(figure, Side::left, {}, "axis");
  const std::size_t count = std::min(figure.scene.boundaries.size(), most_labels);
  // The later ones lie on top, so they are labelled first.
  for (std::size_t i = count; i-- > 0;) {
    const Boundary& boundary = figure.scene.boundaries[i];
    const std::string text = fmt::format("{}{}{}", boundary.name, boundary.name.empty() ? "" : ": ",
                                         summary(boundary.surface, figure.degrees));
    for (const Side side : boundary.sides) {
      if (side < Side::back && (side != Side::left || !has_axis)) label_side(figure, side, boundary.span, text);
    }
  }
}

void label_regions(const Figure& figure) {
  std::set<std::string_view> labelled;
  for (std::size_t i = figure.scene.regions.size(); i-- > 0 && labelled.size() < most_labels;) {
    const std::string& name = figure.scene.regions[i]->name;
    if (!name.empty() && figure.shows(*figure.scene.regions[i]) && labelled.insert(name).second)
      label_region(figure, i);
  }
}

/// On the nameless blocks that have room for it.
void label_materials(const Figure& figure) {
  if (figure.scene.regions.size() > most_regions_to_avoid) return;
  for (std::size_t i = 0; i < figure.scene.regions.size(); ++i) {
    const Region& region = *figure.scene.regions[i];
    const auto* body = std::get_if<Body>(&region.fill);
    if (!region.name.empty() || !body || !body->material || std::holds_alternative<Stroke>(region.shape)) continue;
    if (figure.shows(region)) label_on(figure, i, screen_bounds(figure, region), *body->material);
  }
}

}  // namespace

void label_isotherms(const Figure& figure, const Colouring& colouring) {
  if (figure.samples.coarse.picture.quantity != colouring.quantity) return;
  std::vector<Isoline> lines = isolines_of(figure.samples.coarse, colouring.isotherms);
  std::ranges::stable_sort(lines, std::greater(), [](const Isoline& line) { return line.points.size(); });
  const PixelRect& canvas = figure.camera.canvas();
  const double margin = figure.pen.px(14);
  const PixelRect room = PixelRect::around(canvas.centre(), canvas.width() - 2 * margin, canvas.height() - 2 * margin);
  for (const auto& [level, points] : std::span(lines).first(std::min(lines.size(), most_labels))) {
    const PixelRect extent = figure.camera.to_window(bounds_of(points));
    if (extent.width() + extent.height() < figure.pen.px(50)) continue;
    // Where lines crowd, their labels spread along them.
    for (int attempt = 0; attempt < 24; ++attempt) {
      const double share = 0.06 + 0.88 * std::fmod(0.5 + attempt * std::numbers::phi, 1);
      const Pixel middle = figure.at(points[std::size_t(share * double(points.size()))]);
      if (room.contains(middle) && figure.pen.label(middle, brief(colouring.unit.shown(level), 5), figure.theme.text))
        break;
    }
  }
}

void draw_labels(const Figure& figure) {
  label_boundaries(figure);
  label_regions(figure);
  label_materials(figure);
}

}  // namespace hearth
