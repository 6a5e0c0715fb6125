// The Select tool's part of Tools.

#include <algorithm>
#include <array>

#include "figure/picking.hpp"
#include "geometry/outline.hpp"
#include "geometry/spans.hpp"
#include "viewer/editor/tools.hpp"
#include "viewer/editor/workspace.hpp"

namespace hearth {

std::optional<std::size_t> Tools::region_under(Pixel at) const {
  if (!shows_plan()) return {};
  const Scene& scene = workspace_.scene();
  const Grid grid = workspace_.grid();
  const Point point = camera_.to_scene(at);
  // The outline of what is selected wins over whatever lies on either side of it.
  for (const std::size_t index : selection.regions()) {
    if (index >= scene.regions.size() || !scene.regions[index]->reaches(viewpoint.at)) continue;
    Stroke edge{outline_of(scene.regions[index]->shape, grid), 2 * length_of(snap_reach)};
    edge.points.push_back(edge.points.front());
    if (contains(edge, grid, point)) return index;
  }
  return region_at(scene, {point, viewpoint.at}, length_of(least_drag));
}

std::vector<Handle> Tools::handles() const {
  const Scene& scene = workspace_.scene();
  const std::optional<std::size_t> index = selection.only_region();
  if (tool_ != Tool::select || !index || *index >= scene.regions.size() || !shows_plan()) return {};
  const std::vector<Handle> all = handles_of(scene.regions[*index]->shape, workspace_.grid());
  // On a short edge the one in the middle would be in the corners' way.
  std::vector<Handle> usable;
  std::ranges::copy_if(all, std::back_inserter(usable), [&](const Handle& handle) {
    return !handle.is_on_edge || all.front().is_on_edge ||
           pixels_between(handle.at, all[handle.index].at) > 1.5 * grab_reach;
  });
  return usable;
}

std::optional<Handle> Tools::handle_at(Pixel at) const {
  const std::vector<Handle> all = handles();
  const auto pixels_away = [&](const Handle& handle) { return pixels_between(handle.at, camera_.to_scene(at)); };
  const auto nearest = std::ranges::min_element(all, {}, pixels_away);
  return nearest != all.end() && pixels_away(*nearest) < grab_reach ? std::optional(*nearest) : std::nullopt;
}

void Tools::start_selecting(const PointerEvent& event) {
  const Scene& scene = workspace_.scene();
  const std::optional<Handle> handle = handle_at(event.at);
  const std::optional<std::size_t> under = region_under(event.at);
  if (const auto probe = probe_at(event.at); probe && !handle) {
    selection = Selection::of_probe(*probe);
    target_ = *probe;
    gesture_ = Gesture::move_probe;
    return;
  }
  if (event.shift || (!handle && !under)) {
    if (!event.shift) selection = {};
    gesture_ = shows_plan() ? Gesture::band : Gesture::pan;
    return;
  }
  if (handle) {
    handle_ = *handle;
    target_ = *selection.only_region();
    region_ = *scene.regions[target_];
    gesture_ = Gesture::reshape;
  } else {
    target_ = *under;
    if (!selection.regions().contains(target_)) selection = Selection::of_regions({target_});
    unmoved_.clear();
    for (const std::size_t index : selection.regions()) unmoved_.push_back(scene.regions[index]);
    unmoved_bounds_ = selection.bounds(scene);
    gesture_ = Gesture::move_regions;
  }
  if (snaps) guides_ = Guides(scene, viewpoint.at, selection.regions());
}

void Tools::move_regions() {
  Point3 by = rounded({end_.x - start_.x, end_.y - start_.y}, coarse);
  const Rect& box = unmoved_bounds_;
  for (const Axis axis : {along_x, along_y}) {
    const Interval sides = axis == along_x ? Interval{box.x0, box.x1} : Interval{box.y0, box.y1};
    const auto snap =
        guides_.nearest(axis, std::array{sides.low + by[axis], sides.high + by[axis]}, length_of(snap_reach));
    snapped_to_[axis].reset();
    if (!snap || by[axis] == 0) continue;
    by[axis] += snap->shift;
    snapped_to_[axis] = snap->guide;
  }
  auto unmoved = unmoved_.begin();
  for (const std::size_t index : selection.regions()) {
    Region region = **unmoved++;
    region.shape = moved(std::move(region.shape), by, workspace_.grid());
    workspace_.put_region(index, std::move(region));
  }
}

void Tools::remove_corner() {
  const std::optional<Handle> handle = handle_at(pointer_);
  if (!handle) return;
  Region region = *workspace_.scene().regions[*selection.only_region()];
  std::optional<Shape> shape = without_corner(region.shape, *handle);
  if (!shape) return;
  region.shape = std::move(*shape);
  workspace_.put_region(*selection.only_region(), std::move(region));
  workspace_.commit();
}

void Tools::finish_selecting(Gesture ended, bool dragged) {
  if (ended == Gesture::move_regions && !has_left_start_) selection = Selection::of_regions({target_});
  if (ended == Gesture::move_probe && dragged) {
    workspace_.change([this](Scene& scene) {
      Probe& probe = scene.probes.at(target_);
      Point3 at = projection().in_scene(inside_domain(end_));
      at[viewpoint.across] = probe.place()[viewpoint.across];
      probe.at = at;
      if (probe.z) probe.z = at.z;
    });
  }
  if (ended != Gesture::band) return;
  if (const auto under = region_under(pointer_); under && !dragged) return selection.toggle(*under);
  const Rect band = bounds_of({start_, end_});
  const std::vector<SharedRegion>& regions = workspace_.scene().regions;
  const Grid grid = workspace_.grid();
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const Rect own = bounds_of(regions[i]->shape, grid);
    const bool is_within = band.x0 <= own.x0 && own.x1 <= band.x1 && band.y0 <= own.y0 && own.y1 <= band.y1;
    if (is_within && regions[i]->reaches(viewpoint.at) && !selection.regions().contains(i)) selection.toggle(i);
  }
}

}  // namespace hearth
