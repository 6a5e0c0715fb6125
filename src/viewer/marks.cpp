#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>

#include "viewer/forms.hpp"
#include "viewer/geometry.hpp"
#include "viewer/overlay.hpp"

namespace hearth {
namespace {

// In pixels of an ordinary screen.
constexpr float cell_with_room_for_a_value = 46;
constexpr float stroke_with_room_for_a_name = 60;
constexpr float arrow_spacing = 30;

constexpr int profile_samples = 257;
constexpr std::size_t most_outlines = 1200;
constexpr std::size_t most_labels = 60;
constexpr std::size_t most_regions_to_avoid = 40;
constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);

ImU32 ink_on(Colour under) {
  return 0.3 * under.red + 0.6 * under.green + 0.1 * under.blue > 140 ? IM_COL32(0, 0, 0, 220)
                                                                      : IM_COL32(255, 255, 255, 220);
}

bool heats(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body && (body->power || body->power_density);
}

std::vector<Point> arrow_places(const App& app, const Ui& ui) {
  const Grid grid = Grid::of(app.scene().domain);
  const Rect seen = app.camera.visible();
  const double spacing = std::max(ui.px(arrow_spacing) / app.camera.pixels_per_unit(), grid.cell);
  const auto indices = [&](double low, double high, double size) {
    return std::pair<int, int>(std::max(low, 0.0) / spacing, std::ceil(std::clamp(high, 0.0, size) / spacing - 0.5));
  };
  const auto [first_column, end_column] = indices(std::min(seen.x0, grid.width()), seen.x1, grid.width());
  const auto [first_row, end_row] = indices(std::min(seen.y0, grid.height()), seen.y1, grid.height());
  std::vector<Point> places;
  for (int row = first_row; row < end_row; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      places.push_back({(column + 0.5) * spacing, (row + 0.5) * spacing});
    }
  }
  return places;
}

class Marks {
 public:
  Marks(const App& app, Ui& ui)
      : app_(app),
        ui_(ui),
        scene_(app.scene()),
        measured_(app.workspace.progress().measured),
        list_(*ImGui::GetBackgroundDrawList()) {}

  void domain_edge() {
    const Grid grid = Grid::of(scene_.domain);
    outline(Rect{0, 0, grid.width(), grid.height()}, colours::hovered, 1);
  }

  void boundaries() {
    const Grid grid = Grid::of(scene_.domain);
    const std::size_t count = std::min(scene_.boundaries.size(), most_labels);
    // The later ones lie on top, so they have the first claim to the room for a label.
    for (std::size_t i = count; i-- > 0;) {
      const Boundary& boundary = scene_.boundaries[i];
      const std::string text = fmt::format("{}{}{}", boundary.name, boundary.name.empty() ? "" : ": ",
                                           summary(boundary.surface, ui_.degrees()));
      for (const Side side : boundary.sides) boundary_side(grid, side, boundary.span, text);
    }
  }

  /// The shader outlines materials, heaters and surroundings as they lie on the grid, which is enough for strokes. It
  /// cannot tell apart two blocks of one material, as in a floorplan.
  void block_outlines() {
    const Grid grid = Grid::of(scene_.domain);
    list_.PushClipRect(at({0, grid.height()}), at({grid.width(), 0}), true);
    std::size_t outlined = 0;
    for (const SharedRegion& region : std::views::reverse(scene_.regions)) {
      const auto* body = std::get_if<Body>(&region->fill);
      if (!body || body->erase || std::holds_alternative<Stroke>(region->shape)) continue;
      if (body->material && !heats(*region)) continue;
      outline(region->shape, IM_COL32(255, 255, 255, 110), 1);
      if (++outlined == most_outlines) break;
    }
    list_.PopClipRect();
  }

  void region_labels() {
    std::set<std::string_view> labelled;
    for (std::size_t i = scene_.regions.size(); i-- > 0 && labelled.size() < most_labels;) {
      const std::string& name = scene_.regions[i]->name;
      if (!name.empty() && labelled.insert(name).second) region_label(i);
    }
  }

  /// On the nameless blocks that have room for it.
  void material_labels() {
    if (scene_.regions.size() > most_regions_to_avoid) return;
    for (std::size_t i = 0; i < scene_.regions.size(); ++i) {
      const Region& region = *scene_.regions[i];
      const auto* body = std::get_if<Body>(&region.fill);
      if (!region.name.empty() || !body || !body->material || std::holds_alternative<Stroke>(region.shape)) continue;
      label_on(i, room_of(region), *body->material);
    }
  }

  void arrows() {
    const Samples& samples = *measured_.samples;
    std::vector<double> strengths;
    for (const Sample& sample : samples.arrows) {
      if (const double flux = std::hypot(sample.flux_x, sample.flux_y); flux > 0) strengths.push_back(flux);
    }
    if (strengths.empty()) return;
    // The strongest few, as at a corner, would leave all the others too short to see.
    const auto strong = strengths.begin() + strengths.size() * 95 / 100;
    std::ranges::nth_element(strengths, strong);
    const double full = std::max(*strong, 0.02 * *std::ranges::max_element(strengths));
    for (std::size_t i = 0; i < samples.arrows.size(); ++i) {
      const Sample& sample = samples.arrows[i];
      const double flux = std::hypot(sample.flux_x, sample.flux_y);
      const double half = ui_.px(0.42F * arrow_spacing) * std::sqrt(std::min(flux / full, 1.0));
      if (!(half >= ui_.px(2))) continue;
      arrow(at(samples.watch.arrows[i]), to_imgui({half * sample.flux_x / flux, -half * sample.flux_y / flux}));
    }
  }

  void cell_values(const Ramp& ramp) {
    const Samples& samples = *measured_.samples;
    const Picture& cells = samples.cells;
    if (samples.cell_values.empty() || cells.stride != 1 || cells.quantity == material_quantity()) return;
    const double cell = app_.workspace.progress().grid.cell;
    const DisplayUnit unit = app_.appearance.unit_of(cells.quantity);
    for (int row = 0; row < cells.height; ++row) {
      for (int column = 0; column < cells.width; ++column) {
        const double value = samples.cell_values[row * cells.width + column];
        if (std::isnan(value)) continue;
        const Point corner{(cells.first_column + column) * cell, (cells.first_row + row) * cell};
        list_.AddRect(at({corner.x, corner.y + cell}), at({corner.x + cell, corner.y}), IM_COL32(0, 0, 0, 40));
        const std::string text = cells.quantity == 0 ? unit.bare(value) : fmt::format("{:.3g}", value);
        const ImVec2 size = Ui::measure(text, Face::small);
        const ImVec2 middle = at({corner.x + cell / 2, corner.y + cell / 2});
        ui_.draw_text(list_, {middle.x - size.x / 2, middle.y - size.y / 2}, text, ink_on(ramp.at(value)), Face::small);
      }
    }
  }

  void probes() {
    for (std::size_t i = 0; i < std::min(scene_.probes.size(), Observer::most_curves); ++i) {
      const Probe& probe = scene_.probes[i];
      const ImVec2 centre = at(probe.at);
      list_.AddCircleFilled(centre, ui_.px(6), shadow);
      list_.AddCircleFilled(centre, ui_.px(4), colours::of_probe(i));
      const std::string text =
          fmt::format("{}  {}", probe.name, ui_.degrees().text(measured_.samples->probe(probe.name), 1));
      if (!label({centre.x, centre.y + ui_.px(18)}, text, colours::of_probe(i))) {
        label({centre.x, centre.y - ui_.px(18)}, text, colours::of_probe(i));
      }
    }
  }

  void profile(const std::array<Point, 2>& ends) {
    list_.AddLine(at(ends[0]), at(ends[1]), shadow, ui_.px(4));
    list_.AddLine(at(ends[0]), at(ends[1]), colours::profile, ui_.px(1.8F));
    list_.AddCircleFilled(at(ends[0]), ui_.px(4), colours::profile);
  }

  void pointed_out(Point point) {
    highlight(Circle{point, ui_.px(8) / app_.camera.pixels_per_unit()}, colours::selection);
  }

  void highlight(const Shape& shape, ImU32 colour) {
    outline(shape, shadow, 3.5F);
    outline(shape, colour, 1.5F);
  }

  void handles(const std::vector<Point>& places) {
    for (const Point& place : places) {
      list_.AddCircleFilled(at(place), ui_.px(5), colours::canvas);
      list_.AddCircle(at(place), ui_.px(4.5F), colours::selection, 0, ui_.px(1.5F));
    }
  }

  void sketch(const Shape& shape, Pixel pointer) {
    highlight(shape, colours::text);
    if (const auto* polygon = std::get_if<Polygon>(&shape)) handles({polygon->points.front()});  // closes it
    std::string size;
    if (const auto* rect = std::get_if<Rect>(&shape)) {
      size = fmt::format("{} × {}", brief(rect->x1 - rect->x0), brief(rect->y1 - rect->y0));
    } else if (const auto* line = std::get_if<Stroke>(&shape)) {
      size = brief(distance(line->points.front(), line->points.back()));
    } else if (app_.tools.tool() == Tool::circle) {
      size = "radius " + brief(std::get<Circle>(shape).radius);
    }
    if (size.empty()) return;
    taken_.clear();
    label(to_imgui({pointer.x, pointer.y - ui_.px(20)}), fmt::format("{} {}", size, app_.length_unit().symbol),
          colours::text);
  }

 private:
  enum class Lie { level, upright };

  [[nodiscard]] ImVec2 at(Point point) const { return to_imgui(app_.camera.to_window(point)); }

  void outline(const Shape& shape, ImU32 colour, float width) {
    std::vector<ImVec2> points;
    for (const Point& point : outline_of(shape, scene_.domain)) points.push_back(at(point));
    list_.AddPolyline(points.data(), static_cast<int>(points.size()), colour, ImDrawFlags_Closed, ui_.px(width));
  }

  void arrow(ImVec2 middle, ImVec2 half) {
    const auto along = [&](float forward, float sideways) {
      return ImVec2{middle.x + forward * half.x - sideways * half.y, middle.y + forward * half.y + sideways * half.x};
    };
    for (const auto& [colour, width] : {std::pair{IM_COL32(0, 0, 0, 90), 3.0F}, {IM_COL32(255, 255, 255, 230), 1.2F}}) {
      const std::array head{along(0.45F, 0.35F), along(1, 0), along(0.45F, -0.35F)};
      const std::array shaft{along(-1, 0), along(1, 0)};
      list_.AddPolyline(head.data(), head.size(), colour, 0, ui_.px(width));
      list_.AddPolyline(shaft.data(), shaft.size(), colour, 0, ui_.px(width));
    }
  }

  /// False, and nothing is drawn, if it would cover an earlier one.
  bool label(ImVec2 middle, std::string_view text, ImU32 colour, Lie lie = Lie::level) {
    ImVec2 size = Ui::measure(text, Face::small);
    ImVec2 padding{ui_.px(5), ui_.px(2)};
    if (lie == Lie::upright) {
      std::swap(size.x, size.y);
      std::swap(padding.x, padding.y);
    }
    const ImVec2 corner{std::round(middle.x - size.x / 2), std::round(middle.y - size.y / 2)};
    const PixelRect plate{{corner.x - padding.x, corner.y - padding.y},
                          {corner.x + size.x + padding.x, corner.y + size.y + padding.y}};
    if (!claim(plate)) return false;
    list_.AddRectFilled(to_imgui(plate.min), to_imgui(plate.max), colours::backplate, ui_.px(4));
    if (lie == Lie::upright) {
      ui_.draw_upright_text(list_, {corner.x, corner.y + size.y}, text, colour, Face::small);
    } else {
      ui_.draw_text(list_, corner, text, colour, Face::small);
    }
    return true;
  }

  bool claim(const PixelRect& room) {
    const bool free = std::ranges::none_of(taken_, [&](const PixelRect& other) {
      return room.min.x < other.max.x && other.min.x < room.max.x && room.min.y < other.max.y &&
             other.min.y < room.max.y;
    });
    if (free) taken_.push_back(room);
    return free;
  }

  /// The place nearest the middle of `room` where a label of this size lies on the region and on nothing over it.
  [[nodiscard]] std::optional<Pixel> place_on(std::size_t region, const PixelRect& room, ImVec2 size) const {
    const auto lies_on_it = [&](Pixel middle) {
      return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double across) {
        return std::ranges::all_of(std::array{-0.5, 0.0, 0.5}, [&](double down) {
          const Pixel corner{middle.x + across * size.x, middle.y + down * size.y};
          return room.contains(corner) && region_at(scene_, app_.camera.to_scene(corner), 0) == region;
        });
      });
    };
    if (scene_.regions.size() > most_regions_to_avoid) {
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
  [[nodiscard]] std::string label_text(const Region& region) const {
    const auto reading_in = [&](const auto& list) {
      const auto found =
          std::ranges::find(list, region.name, [](const auto& one) { return std::string_view(one.name); });
      return found == list.end() ? nullptr : &found->value;
    };
    if (const auto* surface = std::get_if<Surface>(&region.fill)) {
      const SurfaceExtremes* extremes = reading_in(measured_.readings->surfaces);
      return extremes && std::isnan(extremes->max) ? "" : region.name + ": " + summary(*surface, ui_.degrees());
    }
    const Statistics* statistics = reading_in(measured_.readings->regions);
    if (statistics && std::isnan(statistics->max)) return "";
    return statistics && heats(region) ? region.name + ": peak " + ui_.degrees().text(statistics->max, 1) : region.name;
  }

  /// The part of the window that a region's bounding box takes within the domain.
  [[nodiscard]] PixelRect room_of(const Region& region) const {
    const Grid grid = Grid::of(scene_.domain);
    const Rect box = bounds_of(region.shape, scene_.domain);
    return app_.camera.to_window(Rect{std::max(box.x0, 0.0), std::max(box.y0, 0.0), std::min(box.x1, grid.width()),
                                      std::min(box.y1, grid.height())});
  }

  /// Level if it can be, or upright, as on a layer of a wall. False if it fits neither way.
  bool label_on(std::size_t region, const PixelRect& room, std::string_view text) {
    const ImVec2 size = Ui::measure(text, Face::small);
    const float length = size.x + ui_.px(10);
    if (const auto place = place_on(region, room, {length, size.y}))
      return label(to_imgui(*place), text, colours::text);
    const auto place = place_on(region, room, {size.y, length});
    return place && label(to_imgui(*place), text, colours::text, Lie::upright);
  }

  void region_label(std::size_t index) {
    const Region& region = *scene_.regions[index];
    const std::string text = label_text(region);
    const PixelRect room = room_of(region);
    if (text.empty() || room.width() < 0 || room.height() < 0) return;
    const auto* stroke = std::get_if<Stroke>(&region.shape);
    const bool thin = stroke && stroke->width * app_.camera.pixels_per_unit() < ui_.px(stroke_with_room_for_a_name);
    if (!thin && label_on(index, room, text)) return;

    // A name that does not fit on its region stands above or below it, where it hides nothing of it.
    Pixel above{room.centre().x, room.min.y - ui_.px(13)};
    if (stroke) {
      above.x = std::clamp<double>(at(std::ranges::max(stroke->points, {}, &Point::y)).x, room.min.x, room.max.x);
    }
    const float last_x = at({scene_.domain.width, 0}).x - Ui::measure(text, Face::small).x / 2;  // clear of the legend
    above.x = std::min<double>(above.x, last_x);
    if (label(to_imgui(above), text, colours::text)) return;
    label(to_imgui({above.x, room.max.y + ui_.px(13)}), text, colours::text);
  }

  void boundary_side(const Grid& grid, Side side, const std::optional<Interval>& span, const std::string& text) {
    const bool upright = side == Side::left || side == Side::right;
    const bool far = side == Side::right || side == Side::top;
    const double length = upright ? grid.height() : grid.width();
    const double level = !far ? 0 : upright ? grid.width() : grid.height();
    const auto beside = [&](double along, float out) {
      along = std::clamp(along, 0.0, length);
      const ImVec2 on = at(upright ? Point{level, along} : Point{along, level});
      const float offset = ui_.px(far ? out : -out);
      return upright ? ImVec2{on.x + offset, on.y} : ImVec2{on.x, on.y - offset};
    };
    const Interval part = span.value_or(Interval{0, length});
    if (span) list_.AddLine(beside(part.low, 3), beside(part.high, 3), colours::dim, ui_.px(2));

    const ImVec2 middle = beside((std::max(part.low, 0.0) + std::min(part.high, length)) / 2, 13);
    const ImVec2 size = Ui::measure(text, Face::small);
    const ImVec2 half = upright ? ImVec2{size.y / 2, size.x / 2} : ImVec2{size.x / 2, size.y / 2};
    if (!claim({{middle.x - half.x, middle.y - half.y}, {middle.x + half.x, middle.y + half.y}})) return;
    if (upright) {
      ui_.draw_upright_text(list_, {middle.x - half.x, middle.y + half.y}, text, colours::dim, Face::small);
    } else {
      ui_.draw_text(list_, {middle.x - half.x, middle.y - half.y}, text, colours::dim, Face::small);
    }
  }

  const App& app_;
  Ui& ui_;
  const Scene& scene_;
  const Measurements& measured_;
  ImDrawList& list_;
  std::vector<PixelRect> taken_;
};

}  // namespace

Watch watch_for(const App& app, const Ui& ui, std::optional<Pixel> pointer) {
  const Appearance& appearance = app.appearance;
  const Grid grid = Grid::of(app.scene().domain);
  Watch watch{.area = app.camera.visible(),
              .quantity = appearance.quantity,
              .range = !appearance.locked_range(app.scene(), appearance.quantity),
              .cell_values = grid.cell * app.camera.pixels_per_unit() >= ui.px(cell_with_room_for_a_value)};
  if (pointer) {
    const Point point = app.camera.to_scene(*pointer);
    if (point.x >= 0 && point.x <= grid.width() && point.y >= 0 && point.y <= grid.height()) watch.cursor = point;
  }
  if (appearance.arrows && !watch.cell_values) watch.arrows = arrow_places(app, ui);
  for (int i = 0; app.tools.profile && i < profile_samples; ++i) {
    const auto [from, to] = *app.tools.profile;
    const double part = i / (profile_samples - 1.0);
    watch.profile.push_back({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)});
  }
  return watch;
}

void draw_marks(const App& app, Ui& ui, const Ramp& ramp, std::optional<Pixel> pointer) {
  Marks marks(app, ui);
  marks.domain_edge();
  if (app.appearance.outlines) marks.block_outlines();
  marks.cell_values(ramp);
  marks.arrows();
  if (pointer && app.tools.tool() == Tool::select && !app.tools.busy()) {
    const std::optional<std::size_t> hovered = app.tools.region_under(*pointer);
    if (hovered && hovered != app.tools.selected) marks.highlight(app.scene().regions[*hovered]->shape, colours::text);
  }
  if (const Region* region = app.selected_region()) marks.highlight(region->shape, colours::selection);
  marks.handles(app.tools.handles());
  if (app.tools.profile) marks.profile(*app.tools.profile);
  marks.probes();
  if (app.appearance.outlines) {
    marks.boundaries();
    marks.region_labels();
    marks.material_labels();
  }
  if (app.panels.marked) marks.pointed_out(*app.panels.marked);
  if (const std::optional<Shape> shape = app.tools.sketch()) {
    marks.sketch(*shape, app.tools.pointer());
  } else if (pointer && has_width(app.tools.tool())) {
    marks.highlight(Circle{app.camera.to_scene(*pointer), app.tools.stroke_width() / 2}, colours::text);
  }
}

}  // namespace hearth
