#include "geometry/fitted_grid.hpp"

#include <fmt/core.h>

#include <numbers>
#include <set>

#include "geometry/contours.hpp"
#include "scene/error.hpp"
#include "scene/layers.hpp"
#include "scene/limits.hpp"

namespace hearth {
namespace {

/// Spaces the lines across one axis so that no cell is wider than
///
///   size(x) = min(coarsest, the least over all demands of (its size + distance from it · coarsest / reach)).
class LineSpacer {
 public:
  LineSpacer(const Grading& grading, double length)
      : grading_(grading), length_(length), lines_{{0, false}, {length, false}} {}

  /// A line, which cells shrink towards if it holds a corner.
  void add_line(double at, bool has_corner = true) {
    if (at > -grading_.tolerance && at < length_ + grading_.tolerance)
      lines_.push_back({std::clamp(at, 0.0, length_), has_corner});
  }
  void demand(Interval over, double size) {
    if (over.high < 0 || over.low > length_ || size >= grading_.coarsest) return;
    demands_.push_back({{std::max(over.low, 0.0), std::min(over.high, length_)}, size});
  }

  std::vector<double> lines() && {
    merge_lines();
    for (std::size_t n = 0; n < lines_.size(); ++n) {
      const double gap = std::min(n > 0 ? lines_[n].at - lines_[n - 1].at : length_,
                                  n + 1 < lines_.size() ? lines_[n + 1].at - lines_[n].at : length_);
      demands_.push_back(
          {{lines_[n].at, lines_[n].at}, lines_[n].has_corner ? grading_.at_corner(gap) : grading_.coarsest});
    }
    const std::vector<Knot> knots = find_knots();
    std::vector<double> spaced{0};
    auto knot = knots.begin();
    for (std::size_t n = 1; n < lines_.size(); ++n) {
      std::vector<Point> count_at{{knot->at, 0}};  // ∫ dx / size
      for (; knot->at < lines_[n].at; ++knot) count_cells(*knot, knot[1], count_at);
      const double total = count_at.back().y;
      const int cells = int(std::ceil(total * (1 - 1e-9)));
      for (int cell = 1; cell < cells; ++cell) {
        const auto after = std::ranges::upper_bound(count_at, total * cell / cells, {}, &Point::y);
        spaced.push_back(
            std::lerp(after[-1].x, after->x, (total * cell / cells - after[-1].y) / (after->y - after[-1].y)));
      }
      spaced.push_back(lines_[n].at);
    }
    return spaced;
  }

 private:
  struct Line {
    double at;
    bool has_corner;
  };
  struct Demand {
    Interval over;
    double size;
  };
  struct Knot {
    double at;
    double size;
    double size_onward;  // the most, up to the next knot
  };

  [[nodiscard]] double growth() const { return grading_.coarsest / grading_.reach; }

  void merge_lines() {
    std::ranges::sort(lines_, {}, &Line::at);
    std::vector<Line> merged;
    for (const Line& line : lines_) {
      if (merged.empty() || line.at - merged.back().at > grading_.tolerance / 2) merged.push_back(line);
      merged.back().has_corner |= line.has_corner;
    }
    merged.back().at = length_;
    lines_ = std::move(merged);
  }

  [[nodiscard]] std::vector<Knot> find_knots() const {
    std::vector<Knot> knots;
    for (const auto& [over, size] : demands_) {
      for (const double at : {over.low, over.high}) knots.push_back({at, grading_.coarsest, grading_.coarsest});
    }
    std::ranges::sort(knots, {}, &Knot::at);
    knots.erase(std::unique(knots.begin(), knots.end(), [](const Knot& a, const Knot& b) { return a.at == b.at; }),
                knots.end());
    for (const auto& [over, size] : demands_) {
      for (auto knot = std::ranges::lower_bound(knots, over.low, {}, &Knot::at);
           knot != knots.end() && knot->at <= over.high; ++knot) {
        knot->size = std::min(knot->size, size);
        if (knot->at < over.high) knot->size_onward = std::min(knot->size_onward, size);
      }
    }
    const auto limit = [&](Knot& knot, const Knot& by) {
      knot.size = std::min(knot.size, by.size + growth() * std::abs(knot.at - by.at));
    };
    for (std::size_t n = 1; n < knots.size(); ++n) limit(knots[n], knots[n - 1]);
    for (std::size_t n = knots.size() - 1; n > 0; --n) limit(knots[n - 1], knots[n]);
    return knots;
  }

  void count_cells(const Knot& from, const Knot& to, std::vector<Point>& count_at) {
    const auto size_at = [&](double x) {
      return std::min({from.size_onward, from.size + growth() * (x - from.at), to.size + growth() * (to.at - x)});
    };
    const double samples_in_a_cell = 4 * std::max(1.0, growth());
    for (double x = from.at; x < to.at;) {
      const double next = std::min(to.at, x + size_at(x) / samples_in_a_cell);
      const double cells = (next - x) / size_at((x + next) / 2);
      count_at.push_back({next, count_at.back().y + cells});
      x = next;
      cells_ += cells;
      if (cells_ > limits::grid_side) {
        throw InputError(fmt::format("a fitted grid of this drawing needs over {} lines one way. Use fewer cells",
                                     limits::grid_side));
      }
    }
  }

  Grading grading_;
  double length_;
  std::vector<Line> lines_;
  std::vector<Demand> demands_;
  double cells_ = 0;
};

class GridFitter {
 public:
  explicit GridFitter(const Domain& domain)
      : grading_(domain),
        domain_{0, 0, domain.width, domain.height},
        x_(grading_, domain.width),
        y_(grading_, domain.height),
        z_(grading_, domain.depth.value_or(0)),
        depth_(domain.depth) {}

  void add(const Boundary& boundary) {
    for (const Side side : boundary.sides) {
      if (side >= Side::back) {
        z_.add_line(side == Side::front ? *depth_ : 0);
        continue;
      }
      const double across = side == Side::right ? domain_.x1 : side == Side::top ? domain_.y1 : 0;
      (is_upright(side) ? x_ : y_).add_line(across);
      if (!boundary.span) continue;
      for (const double end : {boundary.span->low, boundary.span->high}) (is_upright(side) ? y_ : x_).add_line(end);
    }
  }

  void add(const Region& region) {
    ends_in_depth_ = region.z && (region.z->low > 0 || region.z->high < *depth_);
    std::visit(*this, region.shape);
  }

  void add_line_across_z(double at) { z_.add_line(at); }

  void operator()(const Rect& rect) { (*this)(Polygon{corners_of(rect)}); }
  void operator()(const Circle& circle) {
    const auto& [centre, radius] = circle;
    if (!is_within(centre, radius)) return;
    x_.demand({centre.x - radius, centre.x + radius}, grading_.on_arc(radius));
    y_.demand({centre.y - radius, centre.y + radius}, grading_.on_arc(radius));
  }

  /// Its pixels are the drawing, so they get lines but no grading.
  void operator()(const Image& image) {
    const Rect frame = image.rect.value_or(domain_);
    std::set<double> xs{frame.x0, frame.x1};
    std::set<double> ys{frame.y0, frame.y1};
    for_each_pixel_edge(*image.mask, frame, [&](Point a, Point b) { a.x == b.x ? xs.insert(a.x) : ys.insert(a.y); });
    for (const double x : xs) x_.add_line(x, false);
    for (const double y : ys) y_.add_line(y, false);
  }

  void operator()(const Polygon& polygon) {
    const std::vector<Point>& points = polygon.points;
    for (std::size_t n = 0; n < points.size(); ++n) {
      const Point at = points[n];
      const Point next = points[(n + 1) % points.size()];
      add_edge(at, next, 0);
      if (!is_corner(points[(n + points.size() - 1) % points.size()], at, next) || !is_within(at, -grading_.tolerance))
        continue;
      x_.add_line(at.x);
      y_.add_line(at.y);
    }
  }

  /// Its ends are left to the triangulation. A painting has many, and each would take lines across the whole domain.
  void operator()(const Stroke& stroke) {
    const std::vector<Point>& points = stroke.points;
    for (std::size_t n = 1; n < points.size(); ++n) {
      const bool is_jitter = distance(points[n - 1], points[n]) < 2 * stroke.width;
      if (!is_jitter) add_edge(points[n - 1], points[n], stroke.width / 2);
    }
  }

  Grid::Lines lines() && {
    return {std::move(x_).lines(), std::move(y_).lines(), depth_ ? std::move(z_).lines() : std::vector<double>()};
  }

 private:
  static bool is_corner(Point before, Point at, Point after) {
    const double turn = std::atan2(after.y - at.y, after.x - at.x) - std::atan2(at.y - before.y, at.x - before.x);
    return std::abs(std::remainder(turn, 2 * std::numbers::pi)) > std::numbers::pi / 7;
  }
  [[nodiscard]] bool is_within(Point at, double margin) const {
    return at.x > -margin && at.x < domain_.x1 + margin && at.y > -margin && at.y < domain_.y1 + margin;
  }

  /// Lines at this distance on both sides of it, if it is level or upright. Where the region ends in depth, the whole
  /// edge is a corner.
  void add_edge(Point a, Point b, double offset) {
    const auto is_graded = [&](double at, double end) { return ends_in_depth_ && offset == 0 && at > 0 && at < end; };
    const Rect bounds = bounds_of({a, b});
    for (const double side : {-offset, offset}) {
      if (a.x == b.x && bounds.y1 > 0 && bounds.y0 < domain_.y1) x_.add_line(a.x + side, is_graded(a.x, domain_.x1));
      if (a.y == b.y && bounds.x1 > 0 && bounds.x0 < domain_.x1) y_.add_line(a.y + side, is_graded(a.y, domain_.y1));
    }
  }

  Grading grading_;
  Rect domain_;
  LineSpacer x_;
  LineSpacer y_;
  LineSpacer z_;
  std::optional<double> depth_;
  bool ends_in_depth_ = false;  // of the region that is being added
};

}  // namespace

Grading::Grading(const Domain& domain)
    : coarsest(domain.width / domain.cells),
      reach(domain.width / (domain.depth ? 10 : 32)),  // three dimensions make do with fewer cells across
      tolerance(1e-8 * std::max({domain.width, domain.height, domain.depth.value_or(0)})) {}

Grid fitted_grid(const Scene& scene) {
  GridFitter fitter(scene.domain);
  for (const Boundary& boundary : scene.boundaries) fitter.add(boundary);
  for (const SharedRegion& region : scene.regions) fitter.add(*region);
  for (const Interval& slab : slabs_of(scene)) {
    if (slab.low > 0) fitter.add_line_across_z(slab.low);
  }
  Grid grid = Grid::of(scene.domain);
  try {
    grid.lines = std::make_shared<const Grid::Lines>(std::move(fitter).lines());
  } catch (const InputError& error) {
    throw InputError(scene.domain.origin.says(error.what()));
  }
  grid.columns = int((*grid.lines)[along_x].size()) - 1;
  grid.rows = int((*grid.lines)[along_y].size()) - 1;
  if (grid.has_depth()) {
    grid.layers = int((*grid.lines)[along_z].size()) - 1;
    grid.metric.layer_rows = grid.rows + 2;
  }
  return grid;
}

}  // namespace hearth
