#include "model/spots.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <optional>

namespace hearth {
namespace {

/// Of the part of a shape's bounds that lies in the domain.
std::optional<Point> middle_of(const Shape& shape, const Grid& grid) {
  const Rect bounds = bounds_of(shape, grid);
  // Rounding the number of rows may have lowered the top edge by half a cell.
  const Rect inside{std::max(bounds.x0, 0.0), std::max(bounds.y0, 0.0), std::min(bounds.x1, grid.width()),
                    std::min(bounds.y1, grid.height() + grid.cell / 2)};
  if (inside.x0 > inside.x1 || inside.y0 > inside.y1) return std::nullopt;
  return Point{(inside.x0 + inside.x1) / 2, (inside.y0 + inside.y1) / 2};
}

bool replaces_power(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body == nullptr || body->erase || body->is_heated();
}

std::optional<Cell> nearest_body_cell(Point point, const Grid& grid, const KindMap& map,
                                      const std::vector<Kind>& palette) {
  const Point at{point.x / grid.cell - 0.5, point.y / grid.cell - 0.5};
  const int middle_row = std::clamp(int(std::lround(at.y)), 0, grid.rows - 1);
  std::optional<Cell> nearest;
  double least = std::numeric_limits<double>::infinity();
  for (int reach = 0; reach < grid.rows && reach - 1 < least; ++reach) {
    for (const int y : {middle_row - reach, middle_row + reach}) {
      if (y < 0 || y >= grid.rows) continue;
      for_each_run(map.row(y), 0, grid.columns, [&](int begin, int end, int kind) {
        const int x = std::clamp(int(std::lround(at.x)), begin, end - 1);
        const double distance = std::hypot(x - at.x, y - at.y);
        if (!palette[kind].is_body() || distance >= least) return;
        least = distance;
        nearest = Cell{x, y};
      });
    }
  }
  return nearest;
}

}  // namespace

std::vector<int> small_heaters(const Scene& scene, const Layers& layers) {
  const Grid grid = Grid::of(scene.domain);
  std::vector<int> heaters;
  for (int i = 0; i < int(scene.regions.size()); ++i) {
    if (layers.holds_a_centre(i)) continue;
    const auto* body = std::get_if<Body>(&scene.regions[i]->fill);
    const std::optional<Point> middle = middle_of(scene.regions[i]->shape, grid);
    if (body == nullptr || !body->power || !middle) continue;
    const bool covered = std::any_of(scene.regions.begin() + i + 1, scene.regions.end(), [&](const auto& later) {
      return replaces_power(*later) && contains(later->shape, grid, *middle);
    });
    if (!covered) heaters.push_back(i);
  }
  return heaters;
}

std::vector<Spot> spots_for(const std::vector<int>& heaters, const Scene& scene, const KindMap& map,
                            const std::vector<Kind>& palette) {
  const Grid grid = Grid::of(scene.domain);
  std::map<Cell, std::vector<int>> regions_of;
  for (const int heater : heaters) {
    const Point middle = *middle_of(scene.regions[heater]->shape, grid);
    if (const auto cell = nearest_body_cell(middle, grid, map, palette)) regions_of[*cell].push_back(heater);
  }
  std::vector<Spot> spots;
  spots.reserve(regions_of.size());
  for (auto& [cell, regions] : regions_of) spots.push_back({cell, std::move(regions)});
  return spots;
}

}  // namespace hearth
