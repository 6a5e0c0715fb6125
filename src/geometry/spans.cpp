#include "geometry/spans.hpp"

#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace hearth {
namespace {

// In cells. A centre that lies on an outline in the file's decimals may miss it by a rounding error here.
constexpr double on_outline = 1e-7;

int first_at_or_after(double position, int low, int high) {
  return int(std::clamp(std::ceil(position - on_outline), double(low), double(high)));
}

int first_after(double position, int low, int high) {
  return int(std::clamp(std::floor(position + on_outline) + 1, double(low), double(high)));
}

/// Collects spans in coordinates where the centres of cells are the whole numbers.
class Scanner {
 public:
  Scanner(const Grid& grid, Point first_centre, int columns, Rows rows)
      : grid_(grid), first_centre_(first_centre), columns_(columns), rows_(rows) {}

  void operator()(const Rect& rect) {
    const Point low = to_cells({rect.x0, rect.y0});
    const Point high = to_cells({rect.x1, rect.y1});
    const Rows rows = rows_between(low.y, high.y);
    for (int y = rows.begin; y < rows.end; ++y) add(y, low.x, high.x);
  }

  void operator()(const Circle& circle) {
    add_capsule(to_cells(circle.centre), to_cells(circle.centre), circle.radius / grid_.resolution());
  }

  void operator()(const Stroke& stroke) {
    for (std::size_t i = 0; i < stroke.points.size(); ++i) {
      add_capsule(to_cells(stroke.points[i == 0 ? 0 : i - 1]), to_cells(stroke.points[i]),
                  stroke.width / 2 / grid_.resolution());
    }
  }

  void operator()(const Polygon& polygon) {
    std::vector<std::pair<int, double>> crossings;
    for (std::size_t i = 0; i < polygon.points.size(); ++i) {
      const Point a = to_cells(polygon.points[i]);
      const Point b = to_cells(polygon.points[(i + 1) % polygon.points.size()]);
      add_capsule(a, b, 0);
      const Rows rows = rows_between(std::min(a.y, b.y), std::max(a.y, b.y));
      for (int y = rows.begin; y < rows.end; ++y) {
        if ((a.y > y) != (b.y > y)) crossings.emplace_back(y, a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
      }
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
      add(crossings[i].first, crossings[i].second, crossings[i + 1].second);
    }
  }

  void operator()(const Image& image) {
    const Rect rect = bounds_of(image, grid_);
    const Point low = to_cells({rect.x0, rect.y0});
    const Point high = to_cells({rect.x1, rect.y1});
    const Mask& mask = *image.mask;
    if (high.y <= low.y) return;
    // A centre on the line between two pixels belongs to the later one.
    const auto edge = [&](int x) {
      return x == mask.width ? first_after(high.x, 0, columns_)
                             : first_at_or_after(low.x + (high.x - low.x) * x / mask.width, 0, columns_);
    };
    const Rows rows = rows_between(low.y, high.y);
    for (int y = rows.begin; y < rows.end; ++y) {
      const double height = (y - low.y + on_outline) / (high.y - low.y) * mask.height;
      const auto first = mask.dark.begin() + std::ptrdiff_t(std::clamp(height, 0.0, mask.height - 1.0)) * mask.width;
      const auto last = first + mask.width;
      for (auto dark = std::find(first, last, 1); dark != last;) {
        const auto light = std::find(dark, last, 0);
        add_cells(y, edge(int(dark - first)), edge(int(light - first)));
        dark = std::find(light, last, 1);
      }
    }
  }

  std::vector<Span> merged() && {
    const auto place = [](const Span& span) { return std::tuple(span.y, span.begin); };
    if (!std::ranges::is_sorted(spans_, {}, place)) std::ranges::sort(spans_, {}, place);
    std::vector<Span> result;
    for (const Span& span : spans_) {
      if (!result.empty() && result.back().y == span.y && result.back().end >= span.begin) {
        result.back().end = std::max(result.back().end, span.end);
      } else {
        result.push_back(span);
      }
    }
    return result;
  }

 private:
  [[nodiscard]] Point to_cells(Point point) const {
    const Point indices = grid_.indices_at(point);
    return {indices.x - first_centre_.x, indices.y - first_centre_.y};
  }

  [[nodiscard]] Rows rows_between(double low, double high) const {
    return {first_at_or_after(low, rows_.begin, rows_.end), first_after(high, rows_.begin, rows_.end)};
  }

  void add_cells(int y, int begin, int end) {
    if (begin < end) spans_.push_back({y, begin, end});
  }

  void add(int y, double low, double high) {
    add_cells(y, first_at_or_after(low, 0, columns_), first_after(high, 0, columns_));
  }

  /// The shape is convex, so a row meets it from its leftmost to its rightmost crossing of the two ends and sides.
  void add_capsule(Point a, Point b, double radius) {
    const double reach = radius + on_outline;
    const double length = distance(a, b);
    const Rows rows = rows_between(std::min(a.y, b.y) - radius, std::max(a.y, b.y) + radius);
    for (int y = rows.begin; y < rows.end; ++y) {
      double low = std::numeric_limits<double>::infinity();
      double high = -low;
      const auto include = [&](double x, double half_width) {
        low = std::min(low, x - half_width);
        high = std::max(high, x + half_width);
      };
      for (const Point end : {a, b}) {
        const double rise = std::abs(y - end.y);
        if (rise <= reach) include(end.x, std::sqrt(std::max(0.0, radius * radius - rise * rise)));
      }
      for (const double side : {-radius, radius}) {
        if (a.y == b.y) break;
        const double along = (y - a.y - side * (b.x - a.x) / length) / (b.y - a.y);
        if (along >= 0 && along <= 1) include(a.x - side * (b.y - a.y) / length + along * (b.x - a.x), 0);
      }
      add(y, low, high);
    }
  }

  const Grid& grid_;
  Point first_centre_;  // in the grid's indices
  int columns_;
  Rows rows_;
  std::vector<Span> spans_;
};

}  // namespace

Rows rows_of(const Rect& bounds, const Grid& grid) {
  return {first_at_or_after(grid.index_at(along_y, bounds.y0) - 1, 0, grid.rows),
          first_after(grid.index_at(along_y, bounds.y1), 0, grid.rows)};
}

Rows layers_of(const Region& region, const Grid& grid) {
  if (!region.z) return {0, grid.layers};
  const Interval at{grid.index_at(along_z, region.z->low), grid.index_at(along_z, region.z->high)};
  const Rows layers{first_at_or_after(at.low - 0.5, 0, grid.layers), first_after(at.high - 0.5, 0, grid.layers)};
  const auto* body = std::get_if<Body>(&region.fill);
  const bool is_a_heater = body != nullptr && body->power && !body->sets_material();
  if (!layers.empty() || !is_a_heater || at.high < 0 || at.low > grid.layers + 0.5) return layers;
  const int nearest = int(std::clamp(at.middle(), 0.0, grid.layers - 1.0));
  return {nearest, nearest + 1};
}

std::vector<Span> spans_of(const Shape& shape, const Grid& grid, Rows rows) {
  if (rows.empty()) return {};
  Scanner scanner(grid, {0.5, 0.5}, grid.columns, rows);
  std::visit(scanner, shape);
  return std::move(scanner).merged();
}

bool contains(const Shape& shape, const Grid& grid, Point point) {
  Scanner one_cell(grid, grid.indices_at(point), 1, {0, 1});
  std::visit(one_cell, shape);
  return !std::move(one_cell).merged().empty();
}

}  // namespace hearth
