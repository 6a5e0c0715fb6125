#include "raster/edges.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace hearth {
namespace {

/// In cells. A place that is a face's end or middle in the file's decimals becomes exactly that.
double place_on_side(double position, Axis axis, const Grid& grid) {
  const double place = grid.index_at(axis, position);
  const double nearest = std::round(2 * place) / 2;
  return std::abs(place - nearest) < 1e-7 ? nearest : place;
}

/// The boundary that starts to hold at each place. The last entry marks the side's end.
std::map<double, int> starts_along(const Scene& scene, Side side, const Grid& grid, int faces) {
  const Axis axis = is_upright(side) ? along_y : along_x;
  // Rounding the number of rows may have lowered the top edge, which must not shorten a span.
  const double length = std::max<double>(faces, is_upright(side) ? place_on_side(scene.domain.height, axis, grid) : 0);
  std::map<double, int> starts{{0.0, no_boundary}, {faces, no_boundary}};
  if (side == Side::left && grid.metric.is_axisymmetric) return starts;  // the axis is no surface
  for (int i = 0; i < int(scene.boundaries.size()); ++i) {
    const Boundary& boundary = scene.boundaries[i];
    if (std::ranges::count(boundary.sides, side) == 0) continue;
    if (!boundary.span) {
      starts = {{0.0, i}, {faces, no_boundary}};
      continue;
    }
    const double low = std::max(place_on_side(boundary.span->low, axis, grid), 0.0);
    const double high = std::min(place_on_side(boundary.span->high, axis, grid), length);
    if (low >= high) continue;
    const int beyond = std::prev(starts.upper_bound(high))->second;
    starts.erase(starts.lower_bound(low), starts.upper_bound(high));
    starts[low] = i;
    starts[high] = beyond;
  }
  return starts;
}

bool is_held(const EdgePart& part, const Scene& scene) {
  return part.boundary != no_boundary && scene.boundaries[part.boundary].surface.temperature;
}

bool is_exposed(const EdgePart& part, const Scene& scene) {
  if (part.boundary == no_boundary) return false;
  const Surface& surface = scene.boundaries[part.boundary].surface;
  return surface.ambient || (surface.flux && *surface.flux != Value(0));
}

/// Moves one face to `parts[index]`, which has none, from the part with faces that is next to it on one side.
bool borrow_face(std::vector<EdgePart>& parts, int index, int toward, const Scene& scene) {
  int from = index + toward;
  const auto exists = [&] { return from >= 0 && from < int(parts.size()); };
  while (exists() && parts[from].begin == parts[from].end && !is_exposed(parts[from], scene)) from += toward;
  if (!exists()) return false;
  const EdgePart& lender = parts[from];
  const int kept = is_exposed(lender, scene) || is_held(lender, scene) ? 1 : 0;
  // A sliver that shows beside a later held span must not shorten that by a whole face.
  if (lender.end - lender.begin <= kept || (is_held(lender, scene) && lender.boundary > parts[index].boundary)) {
    return false;
  }
  for (int i = std::min(index, from); i < std::max(index, from); ++i) parts[i].end = parts[i + 1].begin += toward;
  return true;
}

/// Adds the length of each part that has no face to a neighbouring part of the same boundary that has.
void pass_on_lengths(std::vector<EdgePart>& parts) {
  std::map<int, EdgePart*> heirs;
  for (EdgePart& part : parts) {
    if (part.begin < part.end) heirs.try_emplace(part.boundary, &part);
  }
  for (EdgePart& part : parts) {
    const auto heir = heirs.find(part.boundary);
    if (heir == heirs.end()) continue;
    const double length = part.extent.high - part.extent.low;
    if (part.begin < part.end) {
      heir->second = &part;
    } else if (heir->second < &part) {
      heir->second->extent.high += length;
    } else {
      heir->second->extent.low -= length;
    }
  }
}

}  // namespace

int boundary_on(const Scene& scene, Side side, double along) {
  for (int n = int(scene.boundaries.size()) - 1; n >= 0; --n) {
    const Boundary& boundary = scene.boundaries[n];
    const bool spans = !boundary.span || (boundary.span->low <= along && along <= boundary.span->high);
    if (spans && std::ranges::count(boundary.sides, side) > 0) return n;
  }
  return no_boundary;
}

std::vector<EdgePart> parts_of_side(const Scene& scene, Side side) {
  const Grid grid = Grid::of(scene.domain);
  const int faces = is_upright(side) ? grid.rows : grid.columns;
  const std::map<double, int> starts = starts_along(scene, side, grid, faces);
  std::vector<EdgePart> parts;
  for (auto start = starts.begin(), next = std::next(start); next != starts.end(); start = next++) {
    const auto& [place, following] = *next;
    // A middle on the line between two boundaries belongs to the later one.
    const double end = following > start->second ? std::ceil(place - 0.5) : std::floor(place + 0.5);
    parts.push_back(
        {start->second, {start->first, place}, parts.empty() ? 0 : parts.back().end, std::min(int(end), faces)});
  }
  for (int i = 0; i < int(parts.size()); ++i) {
    const EdgePart& part = parts[i];
    if (part.begin < part.end || !is_exposed(part, scene)) continue;
    const int nearer = (part.extent.low + part.extent.high) / 2 < part.begin ? -1 : 1;
    if (!borrow_face(parts, i, nearer, scene)) borrow_face(parts, i, -nearer, scene);
  }
  pass_on_lengths(parts);
  return parts;
}

}  // namespace hearth
