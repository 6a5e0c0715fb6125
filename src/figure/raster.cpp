#include "figure/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "geometry/projection.hpp"

namespace hearth {
namespace {

/// Squares of `stride` cells along one axis.
struct Squares {
  int first;
  int count;
};

// Squares start at multiples of the stride, so the picture does not shimmer as the view pans. One more on each side
// lets the shader interpolate up to the edge of the view.
Squares squares_over(double low_cell, double high_cell, int cells, int stride) {
  const int last_square = (cells - 1) / stride;
  const auto square = [&](double index) { return static_cast<int>(std::clamp<double>(index, 0, last_square)); };
  const int first = square(std::floor(low_cell / stride) - 1);
  return {first, square(std::floor(high_cell / stride) + 1) - first + 1};
}

/// Joins pieces of lines that cross the same side of a square. Each has the higher values on its left.
class IsolineJoiner {
 public:
  struct Crossing {
    Index side;
    Point at;
  };
  void add(Crossing from, Crossing to) {
    pieces_[from.side] = {from.at, to};
    entered_.insert(to.side);
  }

  /// Open lines first, from their starts. What is then left are loops.
  void take_lines(double level, std::vector<Isoline>& lines) {
    std::vector<Index> starts;
    for (const auto& [side, piece] : pieces_) {
      if (!entered_.contains(side)) starts.push_back(side);
    }
    for (const Index side : starts) lines.push_back({level, follow(side)});
    while (!pieces_.empty()) lines.push_back({level, follow(pieces_.begin()->first)});
  }

 private:
  std::vector<Point> follow(Index side) {
    std::vector<Point> points{pieces_.at(side).first};
    while (auto piece = pieces_.extract(side)) {
      points.push_back(piece.mapped().second.at);
      side = piece.mapped().second.side;
    }
    return points;
  }

  std::map<Index, std::pair<Point, Crossing>> pieces_;
  std::set<Index> entered_;
};

void march_square(const Raster& raster, int x, int y, const std::array<double, 4>& corners, double level,
                  IsolineJoiner& joiner) {
  static constexpr std::array<Point, 4> offsets{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const auto is_high = [&](int corner) { return corners[corner % 4] > level; };
  const auto crossing = [&](int side) {
    const Point a = offsets[side % 4];
    const Point b = offsets[(side + 1) % 4];
    const double share = (level - corners[side % 4]) / (corners[(side + 1) % 4] - corners[side % 4]);
    return IsolineJoiner::Crossing{
        (2 * Index{y} + Index(a.y + b.y)) * 2 * raster.picture.width + 2 * Index{x} + Index(a.x + b.x),
        raster.point_at({x + std::lerp(a.x, b.x, share), y + std::lerp(a.y, b.y, share)})};
  };
  for (int side = 0; side < 4; ++side) {
    if (!is_high(side) || is_high(side + 1)) continue;
    int other = side + 1;
    while (!is_high(other + 1)) ++other;
    joiner.add(crossing(side), crossing(other));
  }
}

}  // namespace

Picture picture_of(const Grid& grid, const Viewpoint& viewpoint, const Rect& area, int most_width, int most_height,
                   int quantity) {
  const Grid squares = Projection(grid, viewpoint).squares();
  const Point low = squares.indices_at({area.x0, area.y0});
  const Point high = squares.indices_at({area.x1, area.y1});
  for (int stride = 1;; ++stride) {
    const Squares across = squares_over(low.x, high.x, squares.columns, stride);
    const Squares up = squares_over(low.y, high.y, squares.rows, stride);
    if (across.count <= most_width && up.count <= most_height) {
      return {across.first * stride, up.first * stride, stride, across.count, up.count, quantity, viewpoint};
    }
  }
}

Point Raster::point_at(Point place) const {
  return squares.point_at(
      {picture.first_column + (place.x + 0.5) * picture.stride, picture.first_row + (place.y + 0.5) * picture.stride});
}

Point Raster::place_of(Point point) const {
  const Point at = squares.indices_at(point);
  return {(at.x - picture.first_column) / picture.stride - 0.5, (at.y - picture.first_row) / picture.stride - 0.5};
}

Interval Raster::range() const {
  Interval found{HUGE_VAL, -HUGE_VAL};
  for (const double value : values) found = {std::fmin(found.low, value), std::fmax(found.high, value)};
  return found;
}

Raster raster_of(const Field& field, const Picture& picture) {
  Raster raster{picture, Projection(field.grid(), picture.viewpoint).squares(),
                std::vector<float>(std::size_t(picture.width) * picture.height)};
  field.present(picture, raster.values.data(), Memory::host);
  return raster;
}

Raster raster_of(const Field& field, const Field* reference, const Picture& picture) {
  Raster raster = raster_of(field, picture);
  if (reference)
    std::ranges::transform(raster.values, raster_of(*reference, picture).values, raster.values.begin(), std::minus());
  return raster;
}

void keep_body(Raster& raster, const Raster& outlines) {
  std::ranges::transform(raster.values, outlines.values, raster.values.begin(),
                         [](float value, float label) { return label >= 0 ? value : NAN; });
}

std::vector<Isoline> isolines_of(const Raster& raster, std::span<const double> levels) {
  std::vector<IsolineJoiner> joiners(levels.size());
  const double noise = 1e-7 * raster.range().length();  // a field that is flat at a level has no line
  for (int y = 0; y + 1 < raster.picture.height; ++y) {
    for (int x = 0; x + 1 < raster.picture.width; ++x) {
      const std::array<double, 4> corners{raster.at(x, y), raster.at(x + 1, y), raster.at(x + 1, y + 1),
                                          raster.at(x, y + 1)};
      const auto [low, high] = std::ranges::minmax(corners);
      if (std::isnan(corners[0] + corners[1] + corners[2] + corners[3]) || high - low <= noise) continue;
      for (auto level = std::ranges::lower_bound(levels, low); level != levels.end() && *level < high; ++level) {
        march_square(raster, x, y, corners, *level, joiners[level - levels.begin()]);
      }
    }
  }
  std::vector<Isoline> lines;
  for (std::size_t n = 0; n < levels.size(); ++n) joiners[n].take_lines(levels[n], lines);
  return lines;
}

}  // namespace hearth
