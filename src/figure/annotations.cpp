#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "figure/figure.hpp"
#include "geometry/outline.hpp"

namespace hearth {
namespace {

// In pixels of an ordinary screen.
constexpr double cell_with_room_for_a_value = 46;
constexpr double arrow_spacing = 30;

constexpr std::size_t most_outlines = 1200;

std::vector<Point3> arrow_places(const Projection& projection, const Camera& camera, double scale) {
  const Grid grid = projection.squares();
  const Rect seen = camera.visible();
  const double spacing = std::max(scale * arrow_spacing / camera.pixels_per_unit(), grid.resolution());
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

void draw_arrow(const Figure& figure, Pixel middle, Pixel half) {
  const auto along = [&](double forward, double sideways) {
    return Pixel{middle.x + forward * half.x - sideways * half.y, middle.y + forward * half.y + sideways * half.x};
  };
  for (const auto& [colour, width] : {std::pair{ink(0, 0, 0, 90), 3.0}, {ink(255, 255, 255, 230), 1.2}}) {
    figure.pen.line({along(0.45, 0.35), along(1, 0), along(0.45, -0.35)}, colour, width);
    figure.pen.line({along(-1, 0), along(1, 0)}, colour, width);
  }
}

/// The shader outlines materials, heaters and surroundings as they lie on the grid, which is enough for strokes. It
/// cannot tell apart two blocks of one material, as in a floorplan.
void draw_block_outlines(const Figure& figure) {
  const PixelRect domain = figure.camera.to_window(bounds_of(figure.grid));
  const PixelRect& canvas = figure.camera.canvas();
  figure.pen.clip({{std::max(domain.min.x, canvas.min.x), std::max(domain.min.y, canvas.min.y)},
                   {std::min(domain.max.x, canvas.max.x), std::min(domain.max.y, canvas.max.y)}});
  std::size_t outlined = 0;
  for (const SharedRegion& region : std::views::reverse(figure.scene.regions)) {
    const auto* body = std::get_if<Body>(&region->fill);
    if (!body || body->erase || !figure.shows(*region) || std::holds_alternative<Stroke>(region->shape)) continue;
    if (body->sets_material() && !body->is_heated()) continue;
    draw_outline(figure, region->shape, ink(255, 255, 255, 110), 1);
    if (++outlined == most_outlines) break;
  }
  figure.pen.clip(canvas);
}

/// A dash-dot centre line along the left edge, and a little past its ends.
void draw_axis(const Figure& figure) {
  Pen& pen = figure.pen;
  const PixelRect& canvas = figure.camera.canvas();
  const Pixel top = figure.at({0, figure.grid.height()});
  const double begin = std::max(top.y - pen.px(16), canvas.min.y);
  const double end = std::min(figure.at({0, 0}).y + pen.px(16), canvas.max.y);
  pen.line({{top.x, begin}, {top.x, std::max(begin, end)}}, figure.theme.canvas, 3);
  for (int i = 0; begin + pen.px(26 * i) < end; ++i) {
    const auto along = [&](double offset) { return Pixel{top.x, std::min(begin + pen.px(26 * i + offset), end)}; };
    pen.line({along(0), along(15)}, figure.theme.text);
    pen.line({along(19), along(22)}, figure.theme.text);
  }
}

void draw_arrows(const Figure& figure) {
  const Samples& samples = figure.samples;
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
    const double half = figure.pen.px(0.42 * arrow_spacing) * std::sqrt(std::min(length / full, 1.0));
    if (!(half >= figure.pen.px(2))) continue;
    draw_arrow(figure, figure.at_place(samples.view.arrows[i]), {half * arrow.x / length, -half * arrow.y / length});
  }
}

/// Lines that would lie within a few pixels of the last one are left out.
void draw_grid_lines(const Figure& figure) {
  const Grid& grid = figure.solved;
  const Rect view = figure.camera.visible();
  const Rect shown{std::max(view.x0, 0.0), std::max(view.y0, 0.0), std::min(view.x1, figure.projection.size().x),
                   std::min(view.y1, figure.projection.size().y)};
  const double least_gap = figure.pen.px(3) / figure.camera.pixels_per_unit();
  for (const Axis axis : {along_x, along_y}) {
    const Interval across = axis == along_x ? Interval{shown.x0, shown.x1} : Interval{shown.y0, shown.y1};
    const Axis in_scene = figure.projection.axes()[axis];
    for (double from = across.low; from < across.high;) {
      const double at = grid.coordinate_at(in_scene, std::ceil(grid.index_at(in_scene, from)));
      if (at > across.high) break;
      figure.pen.line({figure.at(axis == along_x ? Point{at, shown.y0} : Point{shown.x0, at}),
                       figure.at(axis == along_x ? Point{at, shown.y1} : Point{shown.x1, at})},
                      ink(128, 128, 128, 130));
      from = at + least_gap;
    }
  }
}

void draw_cell_values(const Figure& figure, const Colouring& colouring) {
  const Raster& cells = figure.samples.cells;
  if (cells.picture.stride != 1 || cells.picture.quantity != colouring.quantity ||
      colouring.quantity == material_quantity())
    return;
  for (int row = 0; row < cells.picture.height; ++row) {
    for (int column = 0; column < cells.picture.width; ++column) {
      const double value = cells.at(column, row);
      if (std::isnan(value)) continue;
      const auto in_cell = [&](double x, double y) { return figure.at(cells.point_at({column + x, row + y})); };
      figure.pen.frame({in_cell(-0.5, 0.5), in_cell(0.5, -0.5)}, ink(0, 0, 0, 40));
      figure.pen.text(in_cell(0, 0),
                      colouring.quantity == 0 ? colouring.unit.bare(value) : fmt::format("{:.3g}", value),
                      ink_on(colouring.ramp.at(value), 220));
    }
  }
}

bool is_near_the_slice(const Figure& figure, Point3 place) {
  const Viewpoint& viewpoint = figure.viewpoint;
  const Grid& grid = figure.solved;
  const auto axis = Axis(viewpoint.across);
  return !grid.has_depth() || std::abs(grid.index_at(axis, place[axis]) - grid.index_at(axis, viewpoint.at)) <= 0.51;
}

/// The domain's edges, and in three dimensions the names of the axes at their ends.
void draw_frame(const Figure& figure) {
  const Point3 size = figure.grid.size();
  if (!figure.grid.has_depth()) return draw_outline(figure, bounds_of(figure.grid), figure.theme.hovered, 1);
  const Viewpoint& viewpoint = figure.viewpoint;
  for (int axis = 0; axis < 3; ++axis) {
    if (!viewpoint.orbits && axis == viewpoint.across) continue;
    for (int n = 0; n < 4; ++n) {
      Point3 from;
      from[(axis + 1) % 3] = n % 2 == 0 ? 0 : size[(axis + 1) % 3];
      from[(axis + 2) % 3] = n < 2 ? 0 : size[(axis + 2) % 3];
      Point3 to = from;
      to[axis] = size[axis];
      figure.pen.line({figure.at_place(from), figure.at_place(to)}, ink(150, 155, 165, 70));
      if (n > 0) continue;
      to[axis] += figure.pen.px(14) / figure.camera.pixels_per_unit();
      figure.pen.label(figure.at_place(to), std::string_view("xyz").substr(axis, 1), figure.theme.dim);
    }
  }
}

void draw_probes(const Figure& figure) {
  for (std::size_t i = 0; i < std::min(figure.scene.probes.size(), most_curves); ++i) {
    const Probe& probe = figure.scene.probes[i];
    const Pixel centre = figure.at_place(probe.place());
    figure.pen.dot(centre, 6, figure.theme.shadow);
    figure.pen.dot(centre, 4, figure.theme.of_probe(i));
    if (!figure.viewpoint.orbits && !is_near_the_slice(figure, probe.place())) {
      figure.pen.dot(centre, 2.5, figure.theme.canvas);
    }
    const Samples& samples = figure.samples;
    std::string text = fmt::format("{}  {}", probe.name, figure.degrees.text(samples.probe(probe.name), 1));
    for (std::size_t n = 0; n < figure.scene.thermostats.size(); ++n) {
      const Thermostat& thermostat = figure.scene.thermostats[n];
      if (thermostat.probe != probe.name) continue;
      text += fmt::format("  ·  {} {}", thermostat.switches, samples.is_on(n) ? "on" : "off");
    }
    if (!figure.pen.label({centre.x, centre.y + figure.pen.px(18)}, text, figure.theme.of_probe(i))) {
      figure.pen.label({centre.x, centre.y - figure.pen.px(18)}, text, figure.theme.of_probe(i));
    }
  }
}

void draw_damp_places(const Figure& figure) {
  const std::optional<JunctionReadings>& junction = figure.readings.junction;
  if (!junction || !junction->moisture) return;
  const double half = std::max(figure.pen.px(2), figure.grid.resolution() * figure.camera.pixels_per_unit() / 4);
  for (const auto& [place, is_wet] : junction->moisture->damp) {
    if (!is_near_the_slice(figure, place)) continue;
    const Pixel at = figure.at_place(place);
    figure.pen.plate(PixelRect::around(at, 2 * half, 2 * half), is_wet ? figure.theme.dew : figure.theme.mould);
  }
}

}  // namespace

ViewRequest request_for(const Scene& scene, const ViewSettings& view, const Viewpoint& viewpoint, const Camera& camera,
                        double scale) {
  const Grid grid = Grid::of(scene.domain);
  const int quantity = quantity_named(view.quantity);
  ViewRequest request{.area = camera.visible(),
                      .quantity = quantity,
                      .range = quantity != 0 && !locked_range(view),  // that of the temperature is among the readings
                      .cell_values = !scene.domain.is_fitted() && !viewpoint.orbits && viewpoint.across == along_z &&
                                     grid.resolution() * camera.pixels_per_unit() >= scale * cell_with_room_for_a_value,
                      .isotherms = view.isotherms && view.labels,
                      .viewpoint = viewpoint};
  if (view.arrows && !request.cell_values && !viewpoint.orbits)
    request.arrows = arrow_places({grid, viewpoint}, camera, scale);
  return request;
}

void draw_outline(const Figure& figure, const Shape& shape, Ink ink, double width) {
  std::vector<Pixel> points;
  for (const Point& point : outline_of(shape, figure.grid)) points.push_back(figure.at(point));
  figure.pen.line(std::move(points), ink, width, true);
}

void draw_annotations(const Figure& figure, const Colouring& colouring) {
  figure.pen.clip(figure.camera.canvas());
  draw_frame(figure);
  if (figure.grid.metric.is_axisymmetric) draw_axis(figure);
  if (figure.view.outlines && figure.shows_plan()) draw_block_outlines(figure);
  if (figure.view.grid_lines && !figure.viewpoint.orbits) draw_grid_lines(figure);
  draw_cell_values(figure, colouring);
  draw_arrows(figure);
  draw_damp_places(figure);
  draw_probes(figure);
  if (figure.view.labels && figure.shows_plan()) draw_labels(figure);
  if (figure.view.labels) label_isotherms(figure, colouring);
}

}  // namespace hearth
