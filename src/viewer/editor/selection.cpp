#include "viewer/editor/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "viewer/editor/paint.hpp"
#include "viewer/editor/shape_edits.hpp"
#include "viewer/editor/unit_change.hpp"

namespace hearth {
namespace {

Region moved(Region region, Point by, const Scene& scene) {
  region.shape = moved(std::move(region.shape), by, Grid::of(scene.domain));
  return region;
}

void add_copy(Scene& scene, Region region, Point by, std::set<std::size_t>& added) {
  region.origin = drawn();
  added.insert(scene.regions.size());
  scene.regions.emplace_back(moved(std::move(region), by, scene));
}

/// Returns them.
std::vector<SharedRegion> take_out(Scene& scene, const std::set<std::size_t>& indices) {
  std::vector<SharedRegion> taken;
  const std::vector<SharedRegion> all = std::exchange(scene.regions, {});
  for (std::size_t i = 0; i < all.size(); ++i) (indices.contains(i) ? taken : scene.regions).push_back(all[i]);
  return taken;
}

}  // namespace

Selection Selection::of_regions(std::set<std::size_t> regions) {
  Selection selection;
  selection.regions_ = std::move(regions);
  return selection;
}

Selection Selection::of_probe(std::size_t probe) {
  Selection selection;
  selection.probe_ = probe;
  return selection;
}

void Selection::toggle(std::size_t region) {
  probe_.reset();
  if (regions_.erase(region) == 0) regions_.insert(region);
}

void Selection::fit_to(const Scene& scene) {
  regions_.erase(regions_.lower_bound(scene.regions.size()), regions_.end());
  if (probe_ >= scene.probes.size()) probe_.reset();
}

std::optional<std::size_t> Selection::only_region() const {
  return regions_.size() == 1 ? std::optional(*regions_.begin()) : std::nullopt;
}

Rect Selection::bounds(const Scene& scene) const {
  const Grid grid = Grid::of(scene.domain);
  std::vector<Point> corners;
  for (const std::size_t index : regions_) {
    const Rect own = bounds_of(scene.regions.at(index)->shape, grid);
    corners.insert(corners.end(), {{own.x0, own.y0}, {own.x1, own.y1}});
  }
  return bounds_of(corners);
}

void erase(Scene& scene, const Selection& selection) {
  take_out(scene, selection.regions());
  if (const auto probe = selection.probe()) scene.probes.erase(scene.probes.begin() + std::ptrdiff_t(*probe));
}

void move(Scene& scene, const Selection& selection, Point by) {
  for (const std::size_t index : selection.regions()) scene.regions.at(index) = moved(*scene.regions[index], by, scene);
  if (!selection.probe()) return;
  Point& at = scene.probes.at(*selection.probe()).at;
  at = {std::clamp(round_to_digits(at.x + by.x, 12), 0.0, scene.domain.width),
        std::clamp(round_to_digits(at.y + by.y, 12), 0.0, scene.domain.height)};
}

Selection reorder(Scene& scene, const Selection& selection, std::size_t target) {
  const std::set<std::size_t>& indices = selection.regions();
  if (indices.empty() || indices.contains(target) || target >= scene.regions.size()) return selection;
  const auto beneath = std::size_t(std::distance(indices.begin(), indices.lower_bound(target)));
  const std::size_t first = beneath > 0 ? target + 1 - beneath : target;
  const std::vector<SharedRegion> taken = take_out(scene, indices);
  scene.regions.insert(scene.regions.begin() + std::ptrdiff_t(first), taken.begin(), taken.end());
  std::set<std::size_t> places;
  for (std::size_t n = 0; n < taken.size(); ++n) places.insert(first + n);
  return Selection::of_regions(std::move(places));
}

Scene copy_of(const Scene& scene, const Selection& selection) {
  Scene copy{.domain = scene.domain};
  for (const std::size_t index : selection.regions()) {
    const auto* body = std::get_if<Body>(&copy.regions.emplace_back(scene.regions.at(index))->fill);
    if (body == nullptr || !body->material) continue;
    for (const auto& own : scene.materials) {
      if (same_name(own.first, *body->material)) copy.materials.insert(own);
    }
  }
  return copy;
}

Selection paste(Scene& scene, Scene copy, Point step) {
  if (copy.regions.empty()) return {};
  convert_unit(copy, scene.domain.unit);
  scene.materials.merge(copy.materials);
  Point by;
  const auto coincides = [&] {
    return std::ranges::count(scene.regions, SharedRegion(moved(*copy.regions.front(), by, scene))) > 0;
  };
  while (coincides()) by = {by.x + step.x, by.y + step.y};
  std::set<std::size_t> added;
  for (const SharedRegion& shared : copy.regions) {
    Region region = *shared;
    if (!scene.domain.depth) region.z.reset();
    add_copy(scene, std::move(region), by, added);
  }
  return Selection::of_regions(std::move(added));
}

Selection repeat(Scene& scene, const Selection& selection, int across, int up, Point pitch) {
  if ((across > 1 && pitch.x == 0) || (up > 1 && pitch.y == 0))
    throw InputError("With a pitch of 0 the copies would lie on each other.");
  if ((double(across) * up - 1) * double(selection.regions().size()) + double(scene.regions.size()) > limits::entries) {
    throw InputError(fmt::format("A scene holds at most {} regions.", limits::entries));
  }
  std::set<std::size_t> all = selection.regions();
  for (int row = 0; row < up; ++row) {
    for (int column = row == 0 ? 1 : 0; column < across; ++column) {
      for (const std::size_t index : selection.regions())
        add_copy(scene, *scene.regions.at(index), {column * pitch.x, row * pitch.y}, all);
    }
  }
  return Selection::of_regions(std::move(all));
}

}  // namespace hearth
