#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "geometry/outline.hpp"
#include "viewer/overlay/overlay.hpp"

namespace hearth {
namespace {

// In pixels of an ordinary screen.
constexpr float cell_with_room_for_a_value = 46;
constexpr float arrow_spacing = 30;

constexpr int profile_samples = 257;
constexpr std::size_t most_outlines = 1200;
constexpr ImU32 shadow = IM_COL32(0, 0, 0, 150);

ImU32 text_colour_on(Colour under) {
  return 0.3 * under.red + 0.6 * under.green + 0.1 * under.blue > 140 ? IM_COL32(0, 0, 0, 220)
                                                                      : IM_COL32(255, 255, 255, 220);
}

std::vector<Point3> arrow_places(const App& app, const Ui& ui) {
  const Projection projection = app.tools.projection();
  const Grid grid = projection.squares();
  const Rect seen = app.camera.visible();
  const double spacing = std::max(ui.px(arrow_spacing) / app.camera.pixels_per_unit(), grid.resolution());
  const auto indices = [&](double low, double high, double size) {
    return std::pair<int, int>(std::max(low, 0.0) / spacing, std::ceil(std::clamp(high, 0.0, size) / spacing - 0.5));
  };
  const auto [first_column, end_column] = indices(std::min(seen.x0, grid.width()), seen.x1, grid.width());
  const auto [first_row, end_row] = indices(std::min(seen.y0, grid.height()), seen.y1, grid.height());
  std::vector<Point3> places;
  for (int row = first_row; row < end_row; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      places.push_back(projection.in_scene({(column + 0.5) * spacing, (row + 0.5) * spacing}));
    }
  }
  return places;
}

void draw_outline(const Painter& painter, const Shape& shape, ImU32 colour, float width) {
  std::vector<ImVec2> points;
  for (const Point& point : outline_of(shape, painter.grid)) points.push_back(painter.at(point));
  painter.list.AddPolyline(points.data(), static_cast<int>(points.size()), colour, ImDrawFlags_Closed,
                           painter.ui.px(width));
}

void draw_arrow(const Painter& painter, ImVec2 middle, ImVec2 half) {
  const auto along = [&](float forward, float sideways) {
    return ImVec2{middle.x + forward * half.x - sideways * half.y, middle.y + forward * half.y + sideways * half.x};
  };
  for (const auto& [colour, width] : {std::pair{IM_COL32(0, 0, 0, 90), 3.0F}, {IM_COL32(255, 255, 255, 230), 1.2F}}) {
    const std::array head{along(0.45F, 0.35F), along(1, 0), along(0.45F, -0.35F)};
    const std::array shaft{along(-1, 0), along(1, 0)};
    painter.list.AddPolyline(head.data(), head.size(), colour, 0, painter.ui.px(width));
    painter.list.AddPolyline(shaft.data(), shaft.size(), colour, 0, painter.ui.px(width));
  }
}

/// The shader outlines materials, heaters and surroundings as they lie on the grid, which is enough for strokes. It
/// cannot tell apart two blocks of one material, as in a floorplan.
void draw_block_outlines(const Painter& painter) {
  painter.list.PushClipRect(painter.at({0, painter.grid.height()}), painter.at({painter.grid.width(), 0}), true);
  std::size_t outlined = 0;
  for (const SharedRegion& region : std::views::reverse(painter.scene.regions)) {
    const auto* body = std::get_if<Body>(&region->fill);
    if (!body || body->erase || !painter.shows(*region) || std::holds_alternative<Stroke>(region->shape)) continue;
    if (body->sets_material() && !body->is_heated()) continue;
    draw_outline(painter, region->shape, IM_COL32(255, 255, 255, 110), 1);
    if (++outlined == most_outlines) break;
  }
  painter.list.PopClipRect();
}

/// A dash-dot centre line along the left edge, and a little past its ends.
void draw_axis(const Painter& painter) {
  const Ui& ui = painter.ui;
  const PixelRect& canvas = painter.app.camera.canvas();
  const ImVec2 top = painter.at({0, painter.grid.height()});
  const float begin = std::max<float>(top.y - ui.px(16), canvas.min.y);
  const float end = std::min<float>(painter.at({0, 0}).y + ui.px(16), canvas.max.y);
  painter.list.AddLine({top.x, begin}, {top.x, std::max(begin, end)}, colours::canvas, ui.px(3));
  for (int i = 0; begin + ui.px(26 * i) < end; ++i) {
    const auto along = [&](float offset) { return ImVec2{top.x, std::min(begin + ui.px(26 * i + offset), end)}; };
    painter.list.AddLine(along(0), along(15), colours::text, ui.px(1));
    painter.list.AddLine(along(19), along(22), colours::text, ui.px(1));
  }
}

void draw_arrows(const Painter& painter) {
  const Samples& samples = *painter.measured.samples;
  std::vector<double> strengths;
  for (const Point& arrow : samples.arrows) {
    if (const double length = std::hypot(arrow.x, arrow.y); length > 0) strengths.push_back(length);
  }
  if (strengths.empty()) return;
  // The strongest few, as at a corner, would leave all the others too short to see.
  const auto strong = strengths.begin() + strengths.size() * 95 / 100;
  std::ranges::nth_element(strengths, strong);
  const double full = std::max(*strong, 0.02 * *std::ranges::max_element(strengths));
  for (std::size_t i = 0; i < samples.arrows.size(); ++i) {
    const Point& arrow = samples.arrows[i];
    const double length = std::hypot(arrow.x, arrow.y);
    const double half = painter.ui.px(0.42F * arrow_spacing) * std::sqrt(std::min(length / full, 1.0));
    if (!(half >= painter.ui.px(2))) continue;
    draw_arrow(painter, painter.at_place(samples.view.arrows[i]),
               to_imgui({half * arrow.x / length, -half * arrow.y / length}));
  }
}

/// Lines that would lie within a few pixels of the last one are left out.
void draw_grid_lines(const Painter& painter) {
  const Grid& grid = painter.app.workspace.progress().grid;
  const Rect view = painter.app.camera.visible();
  const Rect shown{std::max(view.x0, 0.0), std::max(view.y0, 0.0), std::min(view.x1, painter.projection.size().x),
                   std::min(view.y1, painter.projection.size().y)};
  const double least_gap = painter.ui.px(3) / painter.app.camera.pixels_per_unit();
  for (const Axis axis : {along_x, along_y}) {
    const Interval across = axis == along_x ? Interval{shown.x0, shown.x1} : Interval{shown.y0, shown.y1};
    const Axis in_scene = painter.projection.axes()[axis];
    for (double from = across.low; from < across.high;) {
      const double at = grid.coordinate_at(in_scene, std::ceil(grid.index_at(in_scene, from)));
      if (at > across.high) break;
      painter.list.AddLine(painter.at(axis == along_x ? Point{at, shown.y0} : Point{shown.x0, at}),
                           painter.at(axis == along_x ? Point{at, shown.y1} : Point{shown.x1, at}),
                           IM_COL32(128, 128, 128, 130));
      from = at + least_gap;
    }
  }
}

void draw_cell_values(const Painter& painter, const Ramp& ramp) {
  const Samples& samples = *painter.measured.samples;
  const Picture& cells = samples.cells;
  if (samples.cell_values.empty() || cells.stride != 1 || cells.quantity == material_quantity()) return;
  const Grid& grid = painter.app.workspace.progress().grid;
  const DisplayUnit unit = painter.app.appearance.unit_of(cells.quantity);
  for (int row = 0; row < cells.height; ++row) {
    for (int column = 0; column < cells.width; ++column) {
      const double value = samples.cell_values[row * cells.width + column];
      if (std::isnan(value)) continue;
      const Cell cell{cells.first_column + column, cells.first_row + row};
      const auto in_cell = [&](double x, double y) { return painter.at(grid.point_at({cell.x + x, cell.y + y})); };
      painter.list.AddRect(in_cell(0, 1), in_cell(1, 0), IM_COL32(0, 0, 0, 40));
      const std::string text = cells.quantity == 0 ? unit.bare(value) : fmt::format("{:.3g}", value);
      painter.ui.draw_centred_text(painter.list, in_cell(0.5, 0.5), text, text_colour_on(ramp.at(value)),
                                   FontFace::small);
    }
  }
}

bool is_near_the_slice(const Painter& painter, Point3 place) {
  const Viewpoint& viewpoint = painter.app.tools.viewpoint;
  const Grid& grid = painter.app.workspace.progress().grid;
  const auto axis = Axis(viewpoint.across);
  return !grid.has_depth() || std::abs(grid.index_at(axis, place[axis]) - grid.index_at(axis, viewpoint.at)) <= 0.51;
}

/// The domain's edges, and in three dimensions the names of the axes at their ends.
void draw_frame(Painter& painter) {
  const Point3 size = painter.grid.size();
  if (!painter.grid.has_depth()) return draw_outline(painter, bounds_of(painter.grid), colours::hovered, 1);
  const Viewpoint& viewpoint = painter.app.tools.viewpoint;
  for (int axis = 0; axis < 3; ++axis) {
    if (!viewpoint.orbits && axis == viewpoint.across) continue;
    for (int n = 0; n < 4; ++n) {
      Point3 from;
      from[(axis + 1) % 3] = n % 2 == 0 ? 0 : size[(axis + 1) % 3];
      from[(axis + 2) % 3] = n < 2 ? 0 : size[(axis + 2) % 3];
      Point3 to = from;
      to[axis] = size[axis];
      painter.list.AddLine(painter.at_place(from), painter.at_place(to), IM_COL32(150, 155, 165, 70));
      if (n > 0) continue;
      to[axis] += painter.ui.px(14) / painter.app.camera.pixels_per_unit();
      painter.label(painter.at_place(to), std::string_view("xyz").substr(axis, 1), colours::dim);
    }
  }
}

void draw_probes(Painter& painter) {
  for (std::size_t i = 0; i < std::min(painter.scene.probes.size(), Observer::most_curves); ++i) {
    const Probe& probe = painter.scene.probes[i];
    const ImVec2 centre = painter.at_place(probe.place());
    painter.list.AddCircleFilled(centre, painter.ui.px(6), shadow);
    painter.list.AddCircleFilled(centre, painter.ui.px(4), colours::of_probe(i));
    if (!painter.app.tools.viewpoint.orbits && !is_near_the_slice(painter, probe.place())) {
      painter.list.AddCircleFilled(centre, painter.ui.px(2.5F), colours::canvas);
    }
    const Samples& samples = *painter.measured.samples;
    std::string text = fmt::format("{}  {}", probe.name, painter.ui.degrees().text(samples.probe(probe.name), 1));
    for (std::size_t n = 0; n < painter.scene.thermostats.size(); ++n) {
      const Thermostat& thermostat = painter.scene.thermostats[n];
      if (thermostat.probe != probe.name) continue;
      text += fmt::format("  ·  {} {}", thermostat.switches, samples.is_on(n) ? "on" : "off");
    }
    if (!painter.label({centre.x, centre.y + painter.ui.px(18)}, text, colours::of_probe(i))) {
      painter.label({centre.x, centre.y - painter.ui.px(18)}, text, colours::of_probe(i));
    }
  }
}

void draw_profile(const Painter& painter, const std::array<Point, 2>& ends) {
  painter.list.AddLine(painter.at(ends[0]), painter.at(ends[1]), shadow, painter.ui.px(4));
  painter.list.AddLine(painter.at(ends[0]), painter.at(ends[1]), colours::profile, painter.ui.px(1.8F));
  painter.list.AddCircleFilled(painter.at(ends[0]), painter.ui.px(4), colours::profile);
}

void draw_damp_places(const Painter& painter) {
  const std::optional<JunctionReadings>& junction = painter.measured.readings->junction;
  if (!junction || !junction->moisture) return;
  const float half =
      std::max<float>(painter.ui.px(2), painter.grid.resolution() * painter.app.camera.pixels_per_unit() / 4);
  for (const auto& [place, is_wet] : junction->moisture->damp) {
    if (!is_near_the_slice(painter, place)) continue;
    const ImVec2 at = painter.at_place(place);
    painter.list.AddRectFilled({at.x - half, at.y - half}, {at.x + half, at.y + half},
                               is_wet ? colours::dew : colours::mould);
  }
}

void highlight(const Painter& painter, const Shape& shape, ImU32 colour) {
  draw_outline(painter, shape, shadow, 3.5F);
  draw_outline(painter, shape, colour, 1.5F);
}

void draw_handles(const Painter& painter, const std::vector<Point>& places) {
  for (const Point& place : places) {
    painter.list.AddCircleFilled(painter.at(place), painter.ui.px(5), colours::canvas);
    painter.list.AddCircle(painter.at(place), painter.ui.px(4.5F), colours::selection, 0, painter.ui.px(1.5F));
  }
}

void draw_sketch(Painter& painter, const Shape& shape, Pixel pointer) {
  highlight(painter, shape, colours::text);
  if (const auto* polygon = std::get_if<Polygon>(&shape))
    draw_handles(painter, {polygon->points.front()});  // closes it
  std::string size;
  if (const auto* rect = std::get_if<Rect>(&shape)) {
    size = fmt::format("{} × {}", brief(rect->x1 - rect->x0), brief(rect->y1 - rect->y0));
  } else if (const auto* line = std::get_if<Stroke>(&shape)) {
    size = brief(distance(line->points.front(), line->points.back()));
  } else if (painter.app.tools.tool() == Tool::circle) {
    size = "radius " + brief(std::get<Circle>(shape).radius);
  }
  if (size.empty()) return;
  painter.labelled.clear();
  painter.label(to_imgui({pointer.x, pointer.y - painter.ui.px(20)}),
                fmt::format("{} {}", size, painter.app.length_unit().symbol), colours::text);
}

}  // namespace

ViewRequest view_request_for(const App& app, const Ui& ui, std::optional<Pixel> pointer) {
  const Appearance& appearance = app.appearance;
  const Grid grid = app.workspace.grid();
  ViewRequest view{.area = app.camera.visible(),
                   .quantity = appearance.quantity,
                   .range = !appearance.locked_range(app.scene(), appearance.quantity),
                   .cell_values = !app.scene().domain.is_fitted() && app.tools.shows_plan() &&
                                  grid.resolution() * app.camera.pixels_per_unit() >= ui.px(cell_with_room_for_a_value),
                   .trace = app.trace(),
                   .viewpoint = app.tools.viewpoint};
  if (view.viewpoint.orbits) return view;
  const Projection projection = app.tools.projection();
  if (pointer) {
    const Point point = app.camera.to_scene(*pointer);
    if (point.x >= 0 && point.x <= projection.size().x && point.y >= 0 && point.y <= projection.size().y)
      view.cursor = projection.in_scene(point);
  }
  if (appearance.arrows && !view.cell_values) view.arrows = arrow_places(app, ui);
  for (int i = 0; app.tools.profile && i < profile_samples; ++i) {
    const auto [from, to] = *app.tools.profile;
    const double part = i / (profile_samples - 1.0);
    view.profile.push_back(projection.in_scene({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)}));
  }
  return view;
}

void draw_annotations(Painter& painter, const Ramp& ramp, std::optional<Pixel> pointer) {
  const App& app = painter.app;
  const Tools& tools = app.tools;
  const bool shows_plan = tools.shows_plan();
  draw_frame(painter);
  if (painter.grid.metric.is_axisymmetric) draw_axis(painter);
  if (app.appearance.outlines && shows_plan) draw_block_outlines(painter);
  if (app.appearance.grid_lines && !tools.viewpoint.orbits) draw_grid_lines(painter);
  draw_cell_values(painter, ramp);
  draw_arrows(painter);
  draw_damp_places(painter);
  if (pointer && tools.tool() == Tool::select && !tools.busy()) {
    const std::optional<std::size_t> hovered = tools.region_under(*pointer);
    if (hovered && hovered != tools.selected) highlight(painter, app.scene().regions[*hovered]->shape, colours::text);
  }
  if (const Region* region = app.selected_region(); region && shows_plan)
    highlight(painter, region->shape, colours::selection);
  draw_handles(painter, tools.handles());
  if (tools.profile && !tools.viewpoint.orbits) draw_profile(painter, *tools.profile);
  draw_probes(painter);
  if (app.appearance.outlines && shows_plan) draw_labels(painter);
  if (const std::optional<Point3> point = app.panels.highlighted) {
    highlight(painter, Circle{painter.projection.on_plane(*point), painter.ui.px(8) / app.camera.pixels_per_unit()},
              colours::selection);
  }
  if (const std::optional<Shape> shape = tools.sketch()) {
    draw_sketch(painter, *shape, tools.pointer());
  } else if (pointer && shows_plan && has_width(tools.tool())) {
    highlight(painter, Circle{app.camera.to_scene(*pointer), tools.stroke_width() / 2}, colours::text);
  }
}

}  // namespace hearth
