#include "viewer/overlay/overlay.hpp"

#include <fmt/core.h>

#include <cmath>

namespace hearth {
namespace {

constexpr int profile_samples = 257;
constexpr int most_highlights = 1000;

void highlight(const Figure& figure, const Shape& shape, Ink ink) {
  draw_outline(figure, shape, figure.theme.shadow, 3.5);
  draw_outline(figure, shape, ink, 1.5);
}

void draw_handle(const Figure& figure, const Handle& handle) {
  figure.pen.dot(figure.at(handle.at), handle.is_on_edge ? 4 : 5.2, figure.theme.selection);
  figure.pen.dot(figure.at(handle.at), handle.is_on_edge ? 2.5 : 3.7, figure.theme.canvas);
}

void draw_selection(const Figure& figure, const Tools& tools, std::optional<Pixel> pointer) {
  const std::set<std::size_t>& selected = tools.selection.regions();
  if (pointer && tools.tool() == Tool::select && !tools.busy()) {
    const std::optional<std::size_t> hovered = tools.region_under(*pointer);
    if (hovered && !selected.contains(*hovered))
      highlight(figure, figure.scene.regions[*hovered]->shape, figure.theme.sketch);
  }
  if (selected.size() > most_highlights)
    return highlight(figure, tools.selection.bounds(figure.scene), figure.theme.selection);
  for (const std::size_t index : selected)
    highlight(figure, figure.scene.regions[index]->shape, figure.theme.selection);
  for (const Handle& handle : tools.handles()) draw_handle(figure, handle);
}

void draw_guides(const Figure& figure, const Tools& tools) {
  const Rect seen = figure.camera.visible();
  const auto [x, y] = tools.guides_in_use();
  const Ink faint = with_opacity(figure.theme.selection, 130);
  if (x) figure.pen.line({figure.at({*x, seen.y0}), figure.at({*x, seen.y1})}, faint);
  if (y) figure.pen.line({figure.at({seen.x0, *y}), figure.at({seen.x1, *y})}, faint);
}

void draw_profile(const Figure& figure, const std::array<Point, 2>& ends) {
  figure.pen.line({figure.at(ends[0]), figure.at(ends[1])}, figure.theme.shadow, 4);
  figure.pen.line({figure.at(ends[0]), figure.at(ends[1])}, figure.theme.sketch, 1.8);
  figure.pen.dot(figure.at(ends[0]), 4, figure.theme.sketch);
}

void draw_sketch(const Figure& figure, const Shape& shape, const Tools& tools) {
  highlight(figure, shape, figure.theme.sketch);
  const Tool tool = tools.tool();
  std::string size;
  if (tool == Tool::polygon) draw_handle(figure, {std::get<Polygon>(shape).points.front()});  // closes it
  if (tool == Tool::rectangle || tool == Tool::ellipse) {
    const Rect box = bounds_of(shape, figure.grid);
    size = fmt::format("{} × {}", brief(box.x1 - box.x0), brief(box.y1 - box.y0));
  }
  if (const auto* line = std::get_if<Stroke>(&shape)) size = brief(distance(line->points.front(), line->points.back()));
  if (tool == Tool::circle) size = "radius " + brief(std::get<Circle>(shape).radius);
  if (size.empty()) return;
  figure.pen.labelled.clear();
  figure.pen.label({tools.pointer().x, tools.pointer().y - figure.pen.px(20)},
                   fmt::format("{} {}", size, name_of(figure.scene.domain.unit)), figure.theme.text);
}

void draw_tools(const Figure& figure, const App& app, std::optional<Pixel> pointer) {
  const Tools& tools = app.tools;
  const auto ring = [&](Point3 place) {
    highlight(figure, Circle{figure.projection.on_plane(place), figure.pen.px(8) / app.camera.pixels_per_unit()},
              figure.theme.selection);
  };
  if (figure.shows_plan()) draw_selection(figure, tools, pointer);
  draw_guides(figure, tools);
  if (tools.profile && !tools.viewpoint.orbits) draw_profile(figure, *tools.profile);
  if (const auto probe = tools.selection.probe()) ring(figure.scene.probes[*probe].place());
  if (app.panels.highlighted) ring(*app.panels.highlighted);
  if (const std::optional<Shape> shape = tools.sketch()) {
    draw_sketch(figure, *shape, tools);
  } else if (pointer && figure.shows_plan() && has_width(tools.tool())) {
    highlight(figure, Circle{app.camera.to_scene(*pointer), tools.stroke_width() / 2}, figure.theme.sketch);
  }
}

void draw_hint(Pen& pen, const App& app, Ui& ui) {
  if (app.tools.has_drawn() || app.tools.tool() != Tool::brush || !app.tools.shows_plan() || app.appearance.presenting)
    return;
  Pixel middle = app.camera.frame().centre();
  // In the middle of a scene with regions of its own, the hint would hide some of them.
  if (!app.scene().regions.empty()) {
    if (ui.places.contains("Notices")) return;
    middle.y = app.camera.canvas().max.y - pen.px(20);
  }
  constexpr std::string_view hint = "Drag to paint";
  const Pixel size = pen.measure(hint, FontFace::bold);
  const auto plate = [&](double rim) {
    return PixelRect::around(middle, size.x + pen.px(32 + 2 * rim), size.y + pen.px(16 + 2 * rim));
  };
  pen.plate(plate(1), pen.theme.accent, 17);
  pen.plate(plate(0), pen.theme.canvas, 16);
  pen.text(middle, hint, pen.theme.text, 0.5, FontFace::bold);
  ui.places["Hint"] = plate(0);
}

}  // namespace

ViewRequest view_request_for(const App& app, const Ui& ui, std::optional<Pixel> pointer) {
  ViewRequest request = request_for(app.scene(), app.view(), app.tools.viewpoint, app.camera, ui.px(1));
  request.trace = app.trace();
  request.difference = app.shows_difference();
  if (request.viewpoint.orbits) return request;
  const Projection projection = app.tools.projection();
  if (pointer) {
    const Point point = app.camera.to_scene(*pointer);
    if (point.x >= 0 && point.x <= projection.size().x && point.y >= 0 && point.y <= projection.size().y)
      request.cursor = projection.in_scene(point);
  }
  for (int i = 0; app.tools.profile && i < profile_samples; ++i) {
    const auto [from, to] = *app.tools.profile;
    const double part = i / (profile_samples - 1.0);
    request.profile.push_back(projection.in_scene({std::lerp(from.x, to.x, part), std::lerp(from.y, to.y, part)}));
  }
  return request;
}

void draw_overlay(const App& app, Ui& ui, const Colouring& colouring, const PictureInfo& info,
                  std::optional<Pixel> pointer) {
  const RunState& progress = app.workspace.progress();
  Pen pen = ui.pen();
  const Figure figure{pen,
                      app.scene(),
                      app.view(),
                      app.tools.viewpoint,
                      app.camera,
                      progress.grid,
                      *progress.measured.readings,
                      *progress.measured.samples};
  draw_annotations(figure, colouring);
  draw_tools(figure, app, pointer);
  // Once the view is moved, the field may run under the caption and the legend.
  if (app.camera.fitted()) draw_caption(figure);
  ui.places["Legend"] = draw_legend(figure, colouring, info.material_names, !app.camera.fitted());
  draw_hint(pen, app, ui);
  ui.draw(*ImGui::GetBackgroundDrawList(), pen.marks);
}

}  // namespace hearth
