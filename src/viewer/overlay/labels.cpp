#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "viewer/editor/shape_edits.hpp"
#include "viewer/overlay/overlay.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

constexpr float stroke_with_room_for_a_name = 60;  // in pixels of an ordinary screen
constexpr std::size_t most_labels = 60;
constexpr std::size_t most_regions_to_avoid = 40;

/// The place nearest the middle of `room` where a label of this size lies on the region and on nothing over it.
std::optional<Pixel> place_on(const Painter& painter, std::size_t region, const PixelRect& room, ImVec2 size) {
  const auto lies_on_it = [&](Pixel middle) {
    return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double across) {
      return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double down) {
        const Pixel corner{middle.x + across * size.x, middle.y + down * size.y};
        return room.contains(corner) &&
               region_at(painter.scene, {painter.app.camera.to_scene(corner), painter.app.tools.viewpoint.at}, 0) ==
                   region;
      });
    });
  };
  if (painter.scene.regions.size() > most_regions_to_avoid) {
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
std::string label_text(const Painter& painter, const Region& region) {
  const auto reading_in = [&](const auto& list) {
    const auto found = std::ranges::find(list, region.name, [](const auto& one) { return std::string_view(one.name); });
    return found == list.end() ? nullptr : &found->value;
  };
  if (const auto* surface = std::get_if<Surface>(&region.fill)) {
    const SurfaceExtremes* extremes = reading_in(painter.measured.readings->surfaces);
    return extremes && std::isnan(extremes->max) ? "" : region.name + ": " + summary(*surface, painter.ui.degrees());
  }
  const Statistics* statistics = reading_in(painter.measured.readings->regions);
  if (statistics && std::isnan(statistics->max)) return "";
  return statistics && std::get<Body>(region.fill).is_heated()
             ? region.name + ": peak " + painter.ui.degrees().text(statistics->max, 1)
             : region.name;
}

/// A region's bounding box, cut to the domain.
PixelRect screen_bounds(const Painter& painter, const Region& region) {
  const Rect box = bounds_of(region.shape, painter.grid);
  return painter.app.camera.to_window(Rect{std::max(box.x0, 0.0), std::max(box.y0, 0.0),
                                           std::min(box.x1, painter.grid.width()),
                                           std::min(box.y1, painter.grid.height())});
}

/// Level if it fits, or else upright, as in a thin wall. False if it fits neither way.
bool label_on(Painter& painter, std::size_t region, const PixelRect& room, std::string_view text) {
  const ImVec2 size = Ui::measure(text, FontFace::small);
  const float length = size.x + painter.ui.px(10);
  if (const auto place = place_on(painter, region, room, {length, size.y}))
    return painter.label(to_imgui(*place), text, colours::text);
  const auto place = place_on(painter, region, room, {size.y, length});
  return place && painter.label(to_imgui(*place), text, colours::text, Orientation::upright);
}

void label_region(Painter& painter, std::size_t index) {
  const Region& region = *painter.scene.regions[index];
  const std::string text = label_text(painter, region);
  const PixelRect room = screen_bounds(painter, region);
  if (text.empty() || room.width() < 0 || room.height() < 0) return;
  const auto* stroke = std::get_if<Stroke>(&region.shape);
  const bool thin =
      stroke && stroke->width * painter.app.camera.pixels_per_unit() < painter.ui.px(stroke_with_room_for_a_name);
  if (!thin && label_on(painter, index, room, text)) return;

  // A name that does not fit on its region stands above or below it, where it hides nothing of it.
  Pixel above{room.centre().x, room.min.y - painter.ui.px(13)};
  if (stroke) {
    above.x = std::clamp<double>(painter.at(std::ranges::max(stroke->points, {}, &Point::y)).x, room.min.x, room.max.x);
  }
  const float last_x =
      painter.at({painter.scene.domain.width, 0}).x - Ui::measure(text, FontFace::small).x / 2;  // clear of the legend
  above.x = std::min<double>(above.x, last_x);
  if (painter.label(to_imgui(above), text, colours::text)) return;
  painter.label(to_imgui({above.x, room.max.y + painter.ui.px(13)}), text, colours::text);
}

void label_side(Painter& painter, Side side, const std::optional<Interval>& span, const std::string& text) {
  const bool upright = is_upright(side);
  const bool far = side == Side::right || side == Side::top;
  const double length = upright ? painter.grid.height() : painter.grid.width();
  const double level = !far ? 0 : upright ? painter.grid.width() : painter.grid.height();
  const auto beside = [&](double along, float out) {
    along = std::clamp(along, 0.0, length);
    const ImVec2 on = painter.at(upright ? Point{level, along} : Point{along, level});
    const float offset = painter.ui.px(far ? out : -out);
    return upright ? ImVec2{on.x + offset, on.y} : ImVec2{on.x, on.y - offset};
  };
  const Interval part = span.value_or(Interval{0, length});
  if (span) painter.list.AddLine(beside(part.low, 3), beside(part.high, 3), colours::dim, painter.ui.px(2));

  const ImVec2 middle = beside((std::max(part.low, 0.0) + std::min(part.high, length)) / 2, 13);
  const Orientation orientation = upright ? Orientation::upright : Orientation::level;
  if (!painter.reserve(middle, text, orientation)) return;
  painter.ui.draw_centred_text(painter.list, middle, text, colours::dim, FontFace::small, orientation);
}

void label_boundaries(Painter& painter) {
  const bool has_axis = painter.grid.metric.is_axisymmetric;
  if (has_axis) label_side(painter, Side::left, {}, "axis");
  const std::size_t count = std::min(painter.scene.boundaries.size(), most_labels);
  // The later ones lie on top, so they are labelled first.
  for (std::size_t i = count; i-- > 0;) {
    const Boundary& boundary = painter.scene.boundaries[i];
    const std::string text = fmt::format("{}{}{}", boundary.name, boundary.name.empty() ? "" : ": ",
                                         summary(boundary.surface, painter.ui.degrees()));
    for (const Side side : boundary.sides) {
      if (side < Side::back && (side != Side::left || !has_axis)) label_side(painter, side, boundary.span, text);
    }
  }
}

void label_regions(Painter& painter) {
  std::set<std::string_view> labelled;
  for (std::size_t i = painter.scene.regions.size(); i-- > 0 && labelled.size() < most_labels;) {
    const std::string& name = painter.scene.regions[i]->name;
    if (!name.empty() && painter.shows(*painter.scene.regions[i]) && labelled.insert(name).second)
      label_region(painter, i);
  }
}

/// On the nameless blocks that have room for it.
void label_materials(Painter& painter) {
  if (painter.scene.regions.size() > most_regions_to_avoid) return;
  for (std::size_t i = 0; i < painter.scene.regions.size(); ++i) {
    const Region& region = *painter.scene.regions[i];
    const auto* body = std::get_if<Body>(&region.fill);
    if (!region.name.empty() || !body || !body->material || std::holds_alternative<Stroke>(region.shape)) continue;
    if (painter.shows(region)) label_on(painter, i, screen_bounds(painter, region), *body->material);
  }
}

}  // namespace

bool Painter::label(ImVec2 middle, std::string_view text, ImU32 colour, Orientation orientation) {
  const std::optional<PixelRect> plate = reserve(middle, text, orientation, {ui.px(5), ui.px(2)});
  if (!plate) return false;
  list.AddRectFilled(to_imgui(plate->min), to_imgui(plate->max), colours::backplate, ui.px(4));
  ui.draw_centred_text(list, middle, text, colour, FontFace::small, orientation);
  return true;
}

std::optional<PixelRect> Painter::reserve(ImVec2 middle, std::string_view text, Orientation orientation,
                                          ImVec2 padding) {
  ImVec2 size = Ui::measure(text, FontFace::small);
  size = {size.x + 2 * padding.x, size.y + 2 * padding.y};
  if (orientation == Orientation::upright) std::swap(size.x, size.y);
  const PixelRect room = PixelRect::around({std::round(middle.x), std::round(middle.y)}, size.x, size.y);
  const bool overlaps = std::ranges::any_of(labelled, [&](const PixelRect& other) {
    return room.min.x < other.max.x && other.min.x < room.max.x && room.min.y < other.max.y && other.min.y < room.max.y;
  });
  return overlaps ? std::nullopt : std::optional(labelled.emplace_back(room));
}

void draw_labels(Painter& painter) {
  label_boundaries(painter);
  label_regions(painter);
  label_materials(painter);
}

}  // namespace hearth
