#include "scene/layers.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "scene/materials.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

// The search is quadratic, and a construction that is drawn in layers has far fewer rectangles than this.
constexpr std::size_t most_boxes = 500;

/// A rectangle that replaces the material beneath it.
struct Box {
  std::array<Interval, 3> extent;  // for each Axis
  std::string material;            // empty for surroundings
  const Origin* origin = nullptr;
};

/// Nothing for a region that leaves the material as it is.
std::optional<std::string> material_laid_by(const Region& region, const Domain& domain) {
  const auto* body = std::get_if<Body>(&region.fill);
  if (body && !body->sets_material() && !body->erase) return {};
  return body ? lower_case(body->erase ? domain.material : material_name(region, domain)) : "";
}

Interval within(Interval extent, double length) { return {std::max(extent.low, 0.0), std::min(extent.high, length)}; }

std::vector<Box> boxes_of(const Scene& scene) {
  const Domain& domain = scene.domain;
  const Interval depths{0, domain.depth.value_or(1)};
  std::vector<Box> boxes{
      {{{{0, domain.width}, {0, domain.height}, depths}}, lower_case(domain.material), &domain.origin}};
  for (const SharedRegion& region : scene.regions) {
    const auto* rect = std::get_if<Rect>(&region->shape);
    const auto material = rect ? material_laid_by(*region, domain) : std::nullopt;
    if (!material) continue;
    const Box box{{within({rect->x0, rect->x1}, domain.width), within({rect->y0, rect->y1}, domain.height),
                   within(region->z.value_or(depths), depths.high)},
                  *material,
                  &region->origin};
    if (std::ranges::all_of(box.extent, [](Interval side) { return side.length() > 0; })) boxes.push_back(box);
    if (boxes.size() == most_boxes) break;
  }
  return boxes;
}

/// What shows along a line through the middle of one box, as the box that starts at each place. The last entry marks
/// the domain's far edge.
std::map<double, const Box*> cut_through(const std::vector<Box>& boxes, int axis, const Box& through) {
  std::map<double, const Box*> starts{{0.0, nullptr}};
  for (const Box& box : boxes) {
    const auto is_met = [&](int across) { return box.extent[across].holds(through.extent[across].middle()); };
    if (!is_met((axis + 1) % 3) || !is_met((axis + 2) % 3)) continue;
    const Interval& along = box.extent[axis];
    const Box* beyond = std::prev(starts.upper_bound(along.high))->second;
    starts.erase(starts.lower_bound(along.low), starts.upper_bound(along.high));
    starts[along.low] = &box;
    starts[along.high] = beyond;
  }
  return starts;
}

}  // namespace

std::vector<MaterialLayer> find_layers(const Scene& scene) {
  const Domain& domain = scene.domain;
  const std::vector<Box> boxes = boxes_of(scene);
  std::vector<MaterialLayer> layers;
  std::set<std::tuple<int, double, double>> seen;
  const auto add = [&](const MaterialLayer& layer) {
    if (!layer.material.empty() && seen.emplace(layer.axis, layer.extent.low, layer.extent.high).second)
      layers.push_back(layer);
  };
  for (const Box& box : std::span(boxes).subspan(1)) {
    // A layer's thickness is its shortest side.
    int axis = box.extent[0].length() < box.extent[1].length() ? 0 : 1;
    if (domain.depth && box.extent[2].length() < box.extent[axis].length()) axis = 2;
    const auto starts = cut_through(boxes, axis, box);
    for (auto first = starts.begin(), last = first; first->second; first = last) {
      const Box& shown = *first->second;
      while (last->second && last->second->material == shown.material) ++last;
      add({shown.material, axis, {first->first, last->first}, &shown == &boxes.front() ? *box.origin : *shown.origin});
    }
  }
  for (const SharedRegion& region : scene.regions) {
    if (!region->z || std::holds_alternative<Rect>(region->shape)) continue;
    const Interval depths = within(*region->z, *domain.depth);
    if (depths.length() > 0) add({material_laid_by(*region, domain).value_or(""), 2, depths, region->origin});
  }
  return layers;
}

std::vector<Interval> slabs_of(const Scene& scene) {
  const double depth = scene.domain.depth.value_or(0);
  const double rounding = 1e-8 * std::max({scene.domain.width, scene.domain.height, depth});
  std::set<double> limits;
  for (const SharedRegion& region : scene.regions) {
    if (region->z) limits.insert({region->z->low, region->z->high});
  }
  std::vector<Interval> slabs{{0, depth}};
  for (const double limit : limits) {
    if (limit < slabs.back().low + rounding || limit > depth - rounding) continue;
    slabs.back().high = limit;
    slabs.push_back({limit, depth});
  }
  return slabs;
}

Scene section_of(const Scene& scene, double z) {
  const Region empty{.shape = Rect{-1, -1, -1, -1}};
  Scene section = scene;
  section.domain.depth.reset();
  for (SharedRegion& region : section.regions) {
    if (region->z)
      region = region->reaches(z) ? Region{region->name, region->shape, region->fill, {}, region->origin} : empty;
  }
  return section;
}

}  // namespace hearth
