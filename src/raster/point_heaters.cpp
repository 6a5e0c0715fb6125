#include "raster/point_heaters.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <optional>

namespace hearth {
namespace {

/// Of the part of a region's bounds that lies in the domain.
std::optional<Point3> middle_of(const Region& region, const Grid& grid) {
  const Rect bounds = bounds_of(region.shape, grid);
  // Rounding the number of rows may have lowered the top edge by half a cell, and likewise the front.
  const Rect inside{std::max(bounds.x0, 0.0), std::max(bounds.y0, 0.0), std::min(bounds.x1, grid.width()),
                    std::min(bounds.y1, grid.coordinate_at(along_y, grid.rows + 0.5))};
  const Interval drawn = region.z.value_or(Interval{0, grid.front});
  const Interval depths{std::max(drawn.low, 0.0), std::min(drawn.high, grid.coordinate_at(along_z, grid.layers + 0.5))};
  if (inside.x0 > inside.x1 || inside.y0 > inside.y1 || depths.length() < 0) return std::nullopt;
  return Point3{(inside.x0 + inside.x1) / 2, (inside.y0 + inside.y1) / 2, depths.middle()};
}

bool replaces_power(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body == nullptr || body->erase || body->is_heated();
}

/// The middles of the small heaters that no region has covered so far. They are kept in upright strips, each sorted by
/// height, so that a shape meets few but those within its bounds.
class Uncovered {
 public:
  /// Takes the x of every point that will be added, to give the strips equal shares.
  explicit Uncovered(std::vector<double> places) {
    std::ranges::sort(places);
    const auto share = std::size_t(std::sqrt(places.size()));
    for (std::size_t i = 0; i < places.size(); i += share) strips_.try_emplace(places[i]);
  }

  void add(int heater, Point3 middle) {
    std::prev(strips_.upper_bound(middle.x))->second.emplace(middle.y, Entry{heater, middle});
  }

  void cover(const Region& region, const Grid& grid) {
    const Shape& shape = region.shape;
    const Rect bounds = bounds_of(shape, grid);
    const double margin = 1e-6 * grid.resolution();
    auto strip = strips_.upper_bound(bounds.x0 - margin);
    if (strip != strips_.begin()) --strip;
    for (; strip != strips_.end() && strip->first <= bounds.x1 + margin; ++strip) {
      auto& entries = strip->second;
      for (auto at = entries.lower_bound(bounds.y0 - margin); at != entries.end() && at->first <= bounds.y1 + margin;) {
        const Point3 middle = at->second.middle;
        const bool in_bounds =
            middle.x >= bounds.x0 - margin && middle.x <= bounds.x1 + margin && region.reaches(middle.z);
        at = in_bounds && contains(shape, grid, middle) ? entries.erase(at) : std::next(at);
      }
    }
  }

  [[nodiscard]] std::vector<int> heaters() const {
    std::vector<int> heaters;
    for (const auto& [left, entries] : strips_) {
      for (const auto& [height, entry] : entries) heaters.push_back(entry.heater);
    }
    std::ranges::sort(heaters);
    return heaters;
  }

 private:
  struct Entry {
    int heater = 0;
    Point3 middle;
  };

  std::map<double, std::multimap<double, Entry>> strips_;  // by their left edges
};

std::optional<Cell> nearest_body_cell(Point3 point, const Grid& grid, const KindMap& map,
                                      const std::vector<Kind>& palette) {
  Point3 at;
  for (int axis = 0; axis < grid.axes(); ++axis) at[axis] = grid.index_at(Axis(axis), point[axis]) - 0.5;
  const auto nearest_along = [&](Axis axis) {
    return std::clamp(int(std::lround(at[axis])), 0, grid.cells_along(axis) - 1);
  };
  std::optional<Cell> nearest;
  double least = std::numeric_limits<double>::infinity();
  const auto is_body = [&](const Run& run) { return palette[run.value].is_body(); };
  const auto search_row = [&](int y, int z) {
    const auto consider = [&](int x) {
      const double distance = std::hypot(x - at.x, y - at.y, z - at.z);
      if (distance >= least) return;
      least = distance;
      nearest = Cell{x, grid.metric.row_of({x, y, z})};
    };
    const RunRow& row = map.row(grid.metric.row_of({0, y, z}));
    const auto here = run_at(row, nearest_along(along_x));
    if (is_body(*here)) return consider(nearest_along(along_x));
    const auto left = std::find_if(std::make_reverse_iterator(here), row.rend(), is_body);
    const auto right = std::find_if(here, row.end(), is_body);
    if (left != row.rend()) consider(left->end - 1);
    if (right != row.end()) consider(std::prev(right)->end);
  };
  const auto search_outwards = [&](Axis axis, const auto& search) {
    for (int reach = 0; reach < grid.cells_along(axis) && reach - 1 < least; ++reach) {
      for (const int index : {nearest_along(axis) - reach, nearest_along(axis) + reach}) {
        if (index >= 0 && index < grid.cells_along(axis)) search(index);
      }
    }
  };
  search_outwards(along_z, [&](int z) { search_outwards(along_y, [&](int y) { search_row(y, z); }); });
  return nearest;
}

}  // namespace

std::vector<int> small_heaters(const Scene& scene, const RegionStack& stack) {
  const Grid grid = Grid::of(scene.domain);
  const auto middle_if_small = [&](int i) -> std::optional<Point3> {
    const auto* body = std::get_if<Body>(&scene.regions[i]->fill);
    if (stack.holds_a_centre(i) || body == nullptr || !body->power) return std::nullopt;
    return middle_of(*scene.regions[i], grid);
  };
  const int count = int(scene.regions.size());
  std::vector<double> places;
  for (int i = 0; i < count; ++i) {
    if (const auto middle = middle_if_small(i)) places.push_back(middle->x);
  }
  if (places.empty()) return {};

  Uncovered uncovered(std::move(places));
  for (int i = 0; i < count; ++i) {
    if (replaces_power(*scene.regions[i])) uncovered.cover(*scene.regions[i], grid);
    if (const auto middle = middle_if_small(i)) uncovered.add(i, *middle);
  }
  return uncovered.heaters();
}

std::vector<PointHeater> point_heaters_for(const std::vector<int>& heaters, const Scene& scene, const KindMap& map,
                                           const std::vector<Kind>& palette) {
  const Grid grid = Grid::of(scene.domain);
  std::map<Cell, std::vector<int>> regions_of;
  for (const int heater : heaters) {
    const Point3 middle = *middle_of(*scene.regions[heater], grid);
    if (const auto cell = nearest_body_cell(middle, grid, map, palette)) regions_of[*cell].push_back(heater);
  }
  std::vector<PointHeater> points;
  points.reserve(regions_of.size());
  for (auto& [cell, regions] : regions_of) points.push_back({cell, std::move(regions)});
  return points;
}

}  // namespace hearth
