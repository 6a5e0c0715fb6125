#include "figure/files/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "figure/figure.hpp"
#include "figure/files/shading.hpp"
#include "figure/font.hpp"
#include "io/output_file.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

// In pixels.
constexpr Pixel largest_field{1200, 860};
constexpr Pixel smallest_frame{700, 280};
constexpr int graph_height = 330;

Pen pen_for_paper() {
  return {light_theme, Sheet::scale,
          [](std::string_view text, FontFace face) { return Sheet::scale * text_width(text, face); }};
}

Rect shown_part(const Scene& scene, const ViewSettings& view) {
  const Point size = Projection(Grid::of(scene.domain), viewpoint_of(scene.domain, view)).size();
  const Rect crop = view.crop.value_or(Rect{0, 0, size.x, size.y});
  const Rect shown{std::max(crop.x0, 0.0), std::max(crop.y0, 0.0), std::min(crop.x1, size.x),
                   std::min(crop.y1, size.y)};
  if (shown.x0 < shown.x1 && shown.y0 < shown.y1) return shown;
  throw InputError(fmt::format("view.crop holds nothing of the picture, which is {:g} × {:g} {}", size.x, size.y,
                               name_of(scene.domain.unit)));
}

/// Just large enough for the field and what stands round it.
PixelRect canvas_for(const Rect& shown, const Pen& pen, const Scene& scene, const ViewSettings& view) {
  const Pixel size{shown.x1 - shown.x0, shown.y1 - shown.y0};
  const double scale = std::min(largest_field.x / size.x, largest_field.y / size.y);
  PixelRect canvas{{}, {std::max(scale * size.x, smallest_frame.x), std::max(scale * size.y, smallest_frame.y)}};
  const PixelRect frame = frame_within(canvas, pen, scene, view);
  canvas.max = {2 * std::ceil(canvas.width() - frame.width() / 2), 2 * std::ceil(canvas.height() - frame.height() / 2)};
  return canvas;
}

/// Over the body alone.
void draw_isolines(const Figure& figure, Raster raster, const Raster& outlines, std::span<const double> levels,
                   const std::function<Ink(double)>& ink_of) {
  keep_body(raster, outlines);
  for (const auto& [level, points] : isolines_of(raster, levels)) {
    std::vector<Pixel> kept;
    for (const Point& point : points) {
      const Pixel at = figure.at(point);
      if (kept.empty() || &point == &points.back() || std::hypot(at.x - kept.back().x, at.y - kept.back().y) > 2.5)
        kept.push_back(at);
    }
    figure.pen.line(std::move(kept), ink_of(level), 0.9);
  }
}

void draw_streamlines(const Figure& figure, const Raster& numbers, const Raster& outlines) {
  const Interval range = numbers.range();
  if (!(range.length() < 1000)) return;
  std::vector<double> levels;
  for (int n = int(std::floor(range.low)); n < range.high; ++n) levels.push_back(n + 0.5);
  draw_isolines(figure, numbers, outlines, levels, [](double) { return ink(225, 235, 245, 190); });
}

std::string clock_of(const Moment& moment, const Viewpoint& viewpoint) {
  const Domain& domain = moment.field.scene().domain;
  std::string clock = moment.time ? "t = " + duration_text(*moment.time) : "Steady state";
  if (!domain.depth || (viewpoint.orbits && !viewpoint.cuts)) return clock;
  return fmt::format("{} = {:g} {}   ·   {}", "xyz"[viewpoint.across], viewpoint.at, name_of(domain.unit), clock);
}

std::string title_of_curves(TemperatureUnit degrees) {
  return fmt::format("Probes over time, {}", DisplayUnit::of(degrees).symbol);
}

void draw_graph(Pen& pen, const PixelRect& place, std::string_view title,
                const std::function<Plot(Pen&, const PixelRect&)>& make) {
  pen.clip(place);
  const Pixel start{place.min.x + pen.px(14), place.min.y + pen.px(18)};
  pen.text(start, title, pen.theme.text, 0, FontFace::bold);
  const Plot plot =
      make(pen, {{start.x - pen.px(6), start.y + pen.px(14)}, {place.max.x - pen.px(14), place.max.y - pen.px(10)}});
  plot.draw();
  pen.frame(plot.area(), pen.theme.line);
  plot.draw_key({start.x + pen.measure(title, FontFace::bold).x + pen.px(30), start.y});
}

Colouring colouring_for(const Moment& moment, const Figure& figure, int quantity) {
  Interval range = moment.reference ? figure.samples.coarse.range()
                   : quantity == 0  ? Interval{moment.readings.coldest, moment.readings.hottest}
                                    : moment.field.range_of(quantity);
  if (Interval* so_far = moment.range_so_far)
    range = *so_far = {std::fmin(range.low, so_far->low), std::fmax(range.high, so_far->high)};
  return colouring_of(moment.view,
                      {quantity, range, moment.field.material_names().size(), moment.reference != nullptr});
}

/// Colours it, and draws its contours.
void draw_field(Sheet& sheet, const Moment& moment, const Figure& figure, const Colouring& colouring,
                const Rect& shown) {
  const PixelRect exact = figure.camera.to_window(shown);
  const Pixel corner{std::round(exact.min.x), std::round(exact.min.y)};
  const PixelRect place{
      corner, {std::max(std::round(exact.max.x), corner.x + 1), std::max(std::round(exact.max.y), corner.y + 1)}};
  const auto picture = [&](int quantity) {
    return picture_of(figure.solved, figure.viewpoint, shown, int(place.width()) + 4, int(place.height()) + 4,
                      quantity);
  };
  const Raster values = raster_of(moment.field, moment.reference, picture(colouring.quantity));
  const Raster outlines = raster_of(moment.field, picture(outline_quantity()));
  const Trace trace = !figure.scene.flow                                ? Trace::none
                      : moment.time || figure.view.trace == Trace::none ? figure.view.trace
                                                                        : Trace::streamlines;
  std::optional<Raster> over;
  if (figure.viewpoint.orbits || trace == Trace::smoke)
    over = raster_of(moment.field, picture(figure.viewpoint.orbits ? light_quantity() : smoke_quantity()));
  const bool interpolates =
      values.picture.stride == 1 && colouring.quantity != material_quantity() && !figure.samples.view.cell_values;
  sheet.field =
      Shading{values, figure.view.outlines ? &outlines : nullptr, over ? &*over : nullptr, colouring.ramp, interpolates}
          .bitmap(figure.camera, place);
  sheet.field_corner = corner;

  figure.pen.clip(place);
  draw_isolines(figure, values, outlines, colouring.isotherms,
                [&](double level) { return ink_on(colouring.ramp.at(level), 150); });
  if (trace == Trace::streamlines)
    draw_streamlines(figure, raster_of(moment.field, picture(streamline_quantity())), outlines);
}

}  // namespace

void check_crop(const Scene& scene, const ViewSettings& view) { shown_part(scene, view); }

Sheet sheet_of(const Moment& moment) {
  const Scene& scene = moment.field.scene();
  const ViewSettings& view = moment.view;
  const Viewpoint viewpoint = viewpoint_of(scene.domain, view);
  const Rect shown = shown_part(scene, view);
  Pen pen = pen_for_paper();
  const PixelRect canvas = canvas_for(shown, pen, scene, view);
  const PixelRect frame = frame_within(canvas, pen, scene, view);
  Camera whole;
  whole.fit(shown);
  whole.lay_out(canvas, frame, shown.x1, shown.y1);
  Camera cropped = whole;
  if (view.crop) cropped.lay_out(whole.to_window(shown), frame, shown.x1, shown.y1);

  ViewRequest request = request_for(scene, view, viewpoint, cropped, pen.scale);
  request.cell_values = request.cell_values && view.labels;
  const Samples samples = samples_of(moment.field, moment.reference, request);
  const Figure figure{pen, scene, view, viewpoint, cropped, moment.field.grid(), moment.readings, samples};
  const Colouring colouring = colouring_for(moment, figure, request.quantity);
  Sheet sheet{int(canvas.width()), int(canvas.height())};
  draw_field(sheet, moment, figure, colouring, shown);
  draw_annotations(figure, colouring);

  const Figure round_it{pen, scene, view, viewpoint, whole, moment.field.grid(), moment.readings, samples};
  draw_legend(round_it, colouring, moment.field.material_names(), false);
  draw_caption(round_it);
  if (request.quantity != material_quantity())
    pen.text({canvas.max.x - pen.px(14), canvas.max.y - pen.px(14)}, clock_of(moment, viewpoint), pen.theme.text, 1,
             FontFace::bold);
  if (view.curves && !scene.probes.empty() && (moment.time || moment.curves.times().size() > 1)) {
    sheet.height += graph_height;
    draw_graph(pen, {{0, canvas.max.y}, {canvas.max.x, double(sheet.height)}}, title_of_curves(view.degrees),
               [&](Pen& own, const PixelRect& place) {
                 return plot_of_curves(own, place, scene, view.degrees, moment.curves, moment.kept_curves, moment.end);
               });
  }
  sheet.marks = std::move(pen.marks);
  return sheet;
}

Sheet sheet_of(std::string_view title, const std::function<Plot(Pen&, const PixelRect&)>& plot) {
  Sheet sheet{1200, 640};
  Pen pen = pen_for_paper();
  draw_graph(pen, {{}, {double(sheet.width), double(sheet.height)}}, title, plot);
  sheet.marks = std::move(pen.marks);
  return sheet;
}

Sheet sheet_of(const Scene& scene, TemperatureUnit degrees, const ProbeCurves& curves, const ProbeCurves* kept) {
  return sheet_of(title_of_curves(degrees), [&](Pen& pen, const PixelRect& place) {
    return plot_of_curves(pen, place, scene, degrees, curves, kept);
  });
}

Bitmap bitmap_of(const Sheet& sheet) {
  Bitmap bitmap(sheet.width, sheet.height);
  for (int y = 0; y < sheet.field.height; ++y) {
    std::copy_n(sheet.field.pixels.begin() + std::ptrdiff_t{y} * sheet.field.width, sheet.field.width,
                &bitmap.at(int(sheet.field_corner.x), int(sheet.field_corner.y) + y));
  }
  bitmap.draw(sheet.marks, Sheet::scale);
  return bitmap;
}

bool is_picture(const std::filesystem::path& path) { return has_ending(path, ".png") || has_ending(path, ".svg"); }

void save_sheet(const Sheet& sheet, const std::filesystem::path& path) {
  write_file(path, has_ending(path, ".svg") ? svg_of(sheet) : bitmap_of(sheet).png());
}

}  // namespace hearth
