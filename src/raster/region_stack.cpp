#include "raster/region_stack.hpp"

#include <unordered_map>

namespace hearth {
namespace {

Cover covered(Cover beneath, const Region& region, int index, bool has_contact) {
  const int name = region.name.empty() ? no_region : index;
  const auto* body = std::get_if<Body>(&region.fill);
  if (body == nullptr) return {.surroundings = index, .contact = has_contact ? index : no_region, .name = name};

  Cover cover = beneath;
  if (beneath.surroundings != no_region) cover = {.opened = index};
  if (body->erase) cover = {.opened = cover.opened, .erased = index};
  if (body->sets_material()) cover.material = index;
  if (body->sets_material() || has_contact) cover.contact = has_contact ? index : no_region;
  if (body->is_heated()) cover.power = index;
  if (body->velocity) cover.fan = index;
  if (body->initial) cover.initial = index;
  if (name != no_region && !body->erase) cover.name = name;
  return cover;
}

}  // namespace

RegionStack::RegionStack(const Grid& grid, std::set<std::string> contact_names)
    : grid_(grid), contact_names_(std::move(contact_names)), covers_(1) {
  bare_row_ = {{0, outside}, {grid.columns, intern({})}, {grid.columns + 1, outside}};
  ring_row_ = {{grid.columns + 1, outside}};
  settled_.reserve(grid.all_rows().end);
  for (int y = 0; y < grid.all_rows().end; ++y) settled_.push_back(bare(y));
}

int RegionStack::laid_over(int beneath, const Region& region, int index) {
  return intern(covered(covers_[beneath], region, index, contact_names_.contains(region.name)));
}

int RegionStack::cover_at(const std::vector<SharedRegion>& regions, Point point) {
  int cover = bare_cover();
  for (int i = 0; i < int(regions.size()); ++i) {
    if (contains(regions[i]->shape, grid_, point)) cover = laid_over(cover, *regions[i], i);
  }
  return cover;
}

Rows RegionStack::update(const std::vector<SharedRegion>& regions) {
  const int count = int(regions.size());
  const int was_settled = lift_down_to(std::max(0, count - 1));
  const int stays_settled = std::min(was_settled, std::max(0, count - 1));
  Rows changed;
  Rows unsettled;
  for (int i = 0; i < std::max(count, int(placed_.size())); ++i) {
    const bool existed = i < int(placed_.size());
    const bool same = existed && i < count && placed_[i].region == regions[i];
    const Rows before = existed ? placed_[i].rows : Rows{};
    if (i >= stays_settled && i < was_settled) unsettled = unsettled.joined(before);
    if (same) continue;
    if (!existed) placed_.push_back(place(regions[i]));
    if (existed && i < count) placed_[i] = place(regions[i]);
    const Rows touched = before.joined(placed_[i].rows);
    changed = changed.joined(touched);
    if (i < stays_settled) unsettled = unsettled.joined(touched);
  }
  placed_.erase(placed_.begin() + count, placed_.end());

  if (!unsettled.empty()) {
    beneath_.clear();
    for (int y = unsettled.begin; y < unsettled.end; ++y) settled_[y] = bare(y);
    for (int i = 0; i < stays_settled; ++i) lay(i, unsettled, &settled_[unsettled.begin]);
  }
  settle_from(stays_settled);
  if (count > 0) {
    topmost_ = copy_of_settled(placed_.back().rows);
    lay(count - 1, placed_.back().rows, topmost_.data());
  }
  return changed;
}

int RegionStack::lift_down_to(int count) {
  int settled = settled_count();
  for (; settled > count && !beneath_.empty(); beneath_.pop_back()) {
    const Rows rows = placed_[--settled].rows;
    if (!rows.empty()) std::ranges::move(beneath_.back(), settled_.begin() + rows.begin);
  }
  return settled;
}

void RegionStack::settle_from(int first) {
  constexpr std::size_t quick_undos = 32;
  // Regions come one at a time from a brush. A whole scene's would be too large to keep.
  if (first + 1 == settled_count()) {
    beneath_.push_back(copy_of_settled(placed_[first].rows));
    if (beneath_.size() > quick_undos) beneath_.pop_front();
  } else if (first < settled_count()) {
    beneath_.clear();
  }
  for (int i = first; i < settled_count(); ++i) lay(i, grid_.all_rows(), settled_.data());
}

std::vector<RunRow> RegionStack::copy_of_settled(Rows rows) const {
  if (rows.empty()) return {};
  return {settled_.begin() + rows.begin, settled_.begin() + rows.end};
}

RegionStack::Placed RegionStack::place(const SharedRegion& region) const {
  Placed placed{region, rows_of(bounds_of(region->shape, grid_), grid_), layers_of(*region, grid_)};
  const Rows& rows = placed.in_a_layer;
  if (rows.empty() || placed.layers.empty()) return placed;
  placed.rows = {grid_.metric.row_of({0, rows.begin, placed.layers.begin}),
                 grid_.metric.row_of({0, rows.end, placed.layers.end - 1})};
  constexpr int band = 64;  // most shapes show a cell in their first rows
  for (int y = rows.begin; y < rows.end && !placed.holds_a_centre; y += band) {
    placed.holds_a_centre = !spans_of(region->shape, grid_, rows.within({y, y + band})).empty();
  }
  return placed;
}

int RegionStack::intern(const Cover& cover) {
  const auto [entry, is_new] = cover_ids_.try_emplace(cover, int(covers_.size()));
  if (is_new) covers_.push_back(cover);
  return entry->second;
}

void RegionStack::lay(int region, Rows rows, RunRow* first) {
  const Placed& placed = placed_[region];
  if (placed.rows.within(rows).empty()) return;
  const std::vector<Span> spans =
      spans_of(placed.region->shape, grid_, grid_.has_depth() ? placed.in_a_layer : placed.rows.within(rows));
  std::unordered_map<int, int> becomes;
  const auto change = [&](int beneath) {
    const auto [entry, is_new] = becomes.try_emplace(beneath);
    if (is_new) entry->second = laid_over(beneath, *placed.region, region);
    return entry->second;
  };
  for (auto begin = spans.begin(); begin != spans.end();) {
    const auto end = std::find_if(begin, spans.end(), [&](const Span& span) { return span.y != begin->y; });
    for (int z = placed.layers.begin; z < placed.layers.end; ++z) {
      const int y = grid_.metric.row_of({0, begin->y, z});
      if (rows.holds(y)) first[y - rows.begin] = overlaid(first[y - rows.begin], {begin, end}, change);
    }
    begin = end;
  }
}

}  // namespace hearth
