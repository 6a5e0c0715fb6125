#include <fmt/xchar.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "geometry/projection.hpp"
#include "io/canvas.hpp"
#include "io/field_formats.hpp"
#include "io/numbers.hpp"

// A field as a PNG: the coloured cells on the left, a legend on the right and a caption beneath.

namespace hearth {
namespace {

// In pixels.
constexpr int smallest_side = 800;  // a smaller grid is enlarged by a whole factor
constexpr int largest_side = 2048;  // a larger one is reduced, keeping its hot and cold spots
constexpr int fitted_side = 1200;
constexpr int border = 20;
constexpr int caption_height = 24;
constexpr int legend_width = 130;
constexpr int bar_width = 22;
constexpr int shortest_bar = 240;

constexpr Colour background{255, 255, 255};
constexpr Colour foreground{32, 32, 32};

int divide_up(int count, int size) { return (count + size - 1) / size; }

Interval range_to_show(const Snapshot& snapshot, const Colormap& colormap) {
  if (colormap.fixed_range) return *colormap.fixed_range;
  if (snapshot.view.range) return *snapshot.view.range;
  const Interval range = snapshot.field.range_of(0);
  if (!std::isfinite(range.high - range.low)) return {0, 1};
  // A uniform field would otherwise show its rounding errors in full colour.
  const double least_span = 1e-5 * std::max(std::abs(range.high), 1.0);
  if (range.high - range.low < least_span) return {range.low - 1e3 * least_span, range.high + 1e3 * least_span};
  return range;
}

void draw_legend(Canvas& canvas, int left, int height, const Colormap& colormap, const Interval& range) {
  for (int y = 0; y < height; ++y) canvas.fill(left, border + y, bar_width, 1, colormap.at(1 - (y + 0.5) / height));
  for (const double tick : round_ticks(range, 10)) {
    const int y = border + static_cast<int>(std::lround((range.high - tick) / (range.high - range.low) * (height - 1)));
    canvas.fill(left + bar_width, y, 5, 1, foreground);
    canvas.write(left + bar_width + 9, y, fmt::format(L"{:.8g}", tick), foreground);
  }
  canvas.write(left, border + height + caption_height - 4, L"°C", foreground);
}

std::wstring caption_of(const Snapshot& snapshot) {
  const Domain& domain = snapshot.field.scene().domain;
  const Viewpoint viewpoint = viewpoint_of(domain, snapshot.view);
  const Point size = Projection(snapshot.field.grid(), viewpoint).size();
  const std::string_view unit = name_of(domain.unit);
  const std::wstring slice =
      domain.depth ? fmt::format(L"across {} = {:g}, ", L"xyz"[viewpoint.across], viewpoint.at) : L"";
  const std::wstring moment = snapshot.time ? fmt::format(L"at {:.8g} s", *snapshot.time) : L"in the steady state";
  return fmt::format(L"{:g} × {:g} {} {}{}", size.x, size.y, std::wstring(unit.begin(), unit.end()), slice, moment);
}

}  // namespace

void write_png(const Snapshot& snapshot, OutputFile& file) {
  const Viewpoint viewpoint = viewpoint_of(snapshot.field.scene().domain, snapshot.view);
  const Grid grid = Projection(snapshot.field.grid(), viewpoint).squares();
  const int longer = std::max(grid.columns, grid.rows);
  const int zoom = divide_up(smallest_side, longer);
  const int stride = divide_up(longer, snapshot.field.grid().lines ? fitted_side : largest_side);
  const Picture picture{.stride = stride,
                        .width = divide_up(grid.columns, stride),
                        .height = divide_up(grid.rows, stride),
                        .viewpoint = viewpoint};
  std::vector<float> values(static_cast<std::size_t>(picture.width) * picture.height);
  snapshot.field.present(picture, values.data(), Memory::host);

  const Colormap& colormap = find_colormap(snapshot.view.colormap);
  const Interval range = range_to_show(snapshot, colormap);
  const int width = std::max(picture.width * zoom, 2 * legend_width);
  const int height = std::max(picture.height * zoom, shortest_bar);
  const auto even = [](int size) { return size + size % 2; };  // as video encoders demand
  Canvas canvas(even(2 * border + width + legend_width), even(2 * border + height + caption_height), background);

  const int bottom = border + (height + picture.height * zoom) / 2;
  for (int row = 0; row < picture.height; ++row) {
    for (int column = 0; column < picture.width; ++column) {
      const double value = values[row * picture.width + column];
      if (std::isnan(value)) continue;
      const Colour colour = colormap.at((value - range.low) / (range.high - range.low));
      canvas.fill(border + column * zoom, bottom - (row + 1) * zoom, zoom, zoom, colour);
    }
  }
  draw_legend(canvas, 2 * border + width, height, colormap, range);
  canvas.write(border, border + height + caption_height - 4, caption_of(snapshot), foreground);
  file.write(canvas.png());
}

}  // namespace hearth
