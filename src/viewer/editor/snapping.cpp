#include "viewer/editor/snapping.hpp"

#include <algorithm>

#include "viewer/editor/shape_edits.hpp"

namespace hearth {

Guides::Guides(const Scene& scene, double depth, const std::set<std::size_t>& left_out) {
  const Grid grid = Grid::of(scene.domain);
  const auto add = [&](const std::vector<Point>& points) {
    for (const Point& point : points) {
      lines_[along_x].push_back(point.x);
      lines_[along_y].push_back(point.y);
    }
  };
  add({{0, 0}, {scene.domain.width, scene.domain.height}});
  for (std::size_t i = 0; i < scene.regions.size(); ++i) {
    const Shape& shape = scene.regions[i]->shape;
    if (left_out.contains(i) || !scene.regions[i]->reaches(depth)) continue;
    if (const auto* circle = std::get_if<Circle>(&shape)) add({circle->centre});
    if (const std::vector<Point>* points = editable_points(shape)) {
      add(*points);
    } else if (!std::holds_alternative<Stroke>(shape)) {
      add(corners_of(bounds_of(shape, grid)));
    }
  }
  for (std::vector<double>& lines : lines_) std::ranges::sort(lines);
}

std::optional<Guides::Snap> Guides::nearest(Axis axis, std::span<const double> places, double reach) const {
  std::optional<Snap> best;
  const std::vector<double>& lines = lines_[axis];
  for (const double place : places) {
    for (auto line = std::ranges::lower_bound(lines, place - reach); line != lines.end() && *line <= place + reach;
         ++line) {
      if (!best || std::abs(*line - place) < std::abs(best->shift)) best = {*line, *line - place};
    }
  }
  return best;
}

}  // namespace hearth
