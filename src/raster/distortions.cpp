#include "raster/distortions.hpp"

#include <cmath>
#include <numbers>
#include <optional>

#include "geometry/sampling.hpp"
#include "scene/layers.hpp"
#include "scene/materials.hpp"

namespace hearth {
namespace {

/// The domain's grid with each cell divided into `refinement` × `refinement`.
Grid refined(Domain domain, int refinement) {
  domain.height = Grid::of(domain).height();
  domain.cells *= refinement;
  domain.depth.reset();
  return Grid::of(domain);
}

Rows rows_under(const Shape& shape, const Grid& grid) { return rows_of(bounds_of(shape, grid), grid); }

/// As fine as a fraction of a second allows, when this many rows of the grid are to be scanned.
int refinement_for(double rows) { return int(std::clamp(5e5 / (rows + 1), 5.0, 15.0)) | 1; }

bool replaces_material(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body == nullptr || body->sets_material() || body->erase;
}

/// False for a heater given in watts, whose total is exact, and for a region that only measures.
bool area_matters(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return replaces_material(region) || body->power_density || body->initial;
}

double length_of(const Stroke& stroke) {
  double length = 0;
  for (std::size_t i = 1; i < stroke.points.size(); ++i) length += distance(stroke.points[i - 1], stroke.points[i]);
  return length;
}

/// A stroke this wide holds together at any slant, so only its area is in question.
bool is_sound(const Stroke& stroke, const Grid& grid) {
  const double width = stroke.width / grid.resolution();
  const double length = length_of(stroke) / grid.resolution();
  if (width < std::numbers::sqrt2) return false;
  const bool is_a_dab = width >= 2 && length < 2 * width;
  if (is_a_dab || width * area_tolerance >= 1) return true;
  double area = 0;
  for (const Span& span : spans_of(stroke, grid, rows_under(stroke, grid))) area += span.end - span.begin;
  return std::abs(area / (width * (length + std::numbers::pi / 4 * width)) - 1) < area_tolerance;
}

/// Whether a region can be passed without scanning it on a finer grid.
bool is_sound(const Region& region, const Grid& grid) {
  if (const auto* stroke = std::get_if<Stroke>(&region.shape)) return is_sound(*stroke, grid);
  if (const auto* circle = std::get_if<Circle>(&region.shape))
    return circle->radius * area_tolerance >= grid.resolution();
  const auto* rect = std::get_if<Rect>(&region.shape);
  if (rect == nullptr) return false;
  const auto* body = std::get_if<Body>(&region.fill);
  const bool is_a_layer = body != nullptr && replaces_material(region);
  return is_a_layer || !area_matters(region) ||
         std::min(rect->x1 - rect->x0, rect->y1 - rect->y0) * area_tolerance >= 2 * grid.resolution();
}

std::optional<Change> change_of_area(const Differences& differences) {
  if (differences.growth > 1 + area_tolerance) return Change::larger;
  if (differences.growth < 1 - area_tolerance) return Change::smaller;
  return std::nullopt;
}

std::optional<Change> change_of_shape(const Region& region, const Domain& domain, int refinement) {
  const Grid grid = Grid::of(domain);
  const Shape& shape = region.shape;
  if (const auto* image = std::get_if<Image>(&shape)) {
    const Rect rect = bounds_of(shape, grid);
    const double pixel = std::min((rect.x1 - rect.x0) / image->mask->width, (rect.y1 - rect.y0) / image->mask->height);
    // Rows of a picture may hold thousands of spans, and a large one gains nothing from many samples of each pixel.
    constexpr std::size_t large = 1 << 16;
    if (image->mask->dark.size() > large)
      refinement = int(std::clamp<double>(2 * grid.resolution() / pixel, 3, refinement)) | 1;
  }
  std::vector<Span> cells = spans_of(shape, grid, rows_under(shape, grid));
  if (cells.empty()) return std::nullopt;  // it has a warning of its own
  const Grid fine = refined(domain, refinement);
  const Differences differences =
      differences_in({std::move(cells), spans_of(shape, fine, rows_under(shape, fine)), refinement}, grid);
  if (differences.stray_share > area_tolerance || differences.splits || differences.loses_a_limb) return Change::broken;
  // A scribble leaves slits between its turns that nobody means.
  if (differences.closes_a_gap && !std::holds_alternative<Stroke>(shape)) return Change::fused;
  return area_matters(region) ? change_of_area(differences) : std::nullopt;
}

void add_changed_shapes(const Scene& scene, const Grid& grid, std::map<int, Distortion>& distortions) {
  std::vector<int> suspects;
  double rows = 0;
  for (int i = 0; i < int(scene.regions.size()); ++i) {
    if (is_sound(*scene.regions[i], grid)) continue;
    suspects.push_back(i);
    rows += rows_under(scene.regions[i]->shape, grid).count();
  }
  for (const int i : suspects) {
    if (const auto change = change_of_shape(*scene.regions[i], scene.domain, refinement_for(rows)))
      distortions[i] = {*change};
  }
}

/// The regions that lay out the materials. Brushwork leaves slivers that nobody means, so a stroke counts only if it
/// shares its path with the region beside it, as a tube's wall and bore do. A picture's gaps are checked with its
/// shape.
std::vector<int> constructed_regions(const Scene& scene) {
  const int count = int(scene.regions.size());
  const auto stroke_at = [&](int i) {
    return i >= 0 && i < count ? std::get_if<Stroke>(&scene.regions[i]->shape) : nullptr;
  };
  std::vector<int> regions;
  for (int i = 0; i < count; ++i) {
    const Stroke* stroke = stroke_at(i);
    const auto shares_path = [&](const Stroke* other) { return other != nullptr && other->points == stroke->points; };
    if (stroke != nullptr && !shares_path(stroke_at(i - 1)) && !shares_path(stroke_at(i + 1))) continue;
    if (std::holds_alternative<Image>(scene.regions[i]->shape)) continue;
    if (replaces_material(*scene.regions[i])) regions.push_back(i);
  }
  return regions;
}

int visible_region(const Cover& cover) { return cover.surroundings != no_region ? cover.surroundings : cover.material; }

/// The cells in which each region's material or surroundings show, by its index.
std::map<int, std::vector<Span>> remainders_of(const std::vector<SharedRegion>& regions, const Grid& grid) {
  RegionStack stack(grid);
  stack.update(regions);
  std::map<int, std::vector<Span>> remainders;
  for (int y = 0; y < grid.rows; ++y) {
    for_each_run(stack.row(y), 0, grid.columns, [&](int begin, int end, int id) {
      std::vector<Span>& spans = remainders[visible_region(stack.cover(id))];
      if (spans.empty() || spans.back().y < y || spans.back().end < begin) spans.push_back({y, begin, end});
      spans.back().end = end;
    });
  }
  return remainders;
}

/// Such as the wall that two circles leave of a pipe.
void add_changed_remainders(const Scene& scene, const Grid& grid, std::map<int, Distortion>& distortions) {
  const std::vector<int> indices = constructed_regions(scene);
  std::vector<SharedRegion> regions;
  double rows = grid.rows;
  for (const int i : indices) {
    regions.push_back(scene.regions[i]);
    rows += rows_under(scene.regions[i]->shape, grid).count() + 1;
  }
  // Each row of each region is laid over the outlines of all the others. This much takes about a second.
  constexpr double most_work = 3e7;
  const auto is_a_rect = [](const SharedRegion& region) { return std::holds_alternative<Rect>(region->shape); };
  const auto is_cut = [&](int region) {
    const Rect bounds = region == no_region ? bounds_of(grid) : bounds_of(regions[region]->shape, grid);
    return std::any_of(regions.begin() + (region + 1), regions.end(), [&](const SharedRegion& later) {
      // What rectangles leave of a rectangle is a layer.
      if (is_a_rect(later) && (region == no_region || is_a_rect(regions[region]))) return false;
      const Rect cut = bounds_of(later->shape, grid);
      return cut.x0 < bounds.x1 && bounds.x0 < cut.x1 && cut.y0 < bounds.y1 && bounds.y0 < cut.y1;
    });
  };
  if (rows * double(regions.size()) > most_work || std::ranges::all_of(regions, is_a_rect)) return;

  const int refinement = refinement_for(rows);
  std::map<int, std::vector<Span>> remainders = remainders_of(regions, grid);
  for (auto& [region, fine_cells] : remainders_of(regions, refined(scene.domain, refinement))) {
    const int index = region == no_region ? no_region : indices[region];
    if (distortions.contains(index) || !is_cut(region)) continue;
    const Differences differences =
        differences_in({std::move(remainders[region]), std::move(fine_cells), refinement}, grid);
    // Outlines that touch leave thin cusps, so only what changes the remainder as a whole counts.
    constexpr double least_area = 4;
    if (std::max(differences.area, differences.drawn_area) < least_area) continue;
    const auto change = differences.stray_share > area_tolerance ? Change::broken : change_of_area(differences);
    if (change) distortions[index] = {*change, true};
  }
}

/// Whether all of its outline follows the grid's axes.
bool is_rectilinear(const Shape& shape) {
  const auto slants = [](Point a, Point b) { return a.x != b.x && a.y != b.y; };
  const auto any_slants = [&](const auto& points) {
    return std::ranges::adjacent_find(points, slants) != points.end();
  };
  if (const auto* stroke = std::get_if<Stroke>(&shape)) return stroke->points.size() > 1 && !any_slants(stroke->points);
  if (const auto* polygon = std::get_if<Polygon>(&shape))
    return !any_slants(polygon->points) && !slants(polygon->points.back(), polygon->points.front());
  return std::holds_alternative<Rect>(shape);
}

/// The visible cells of one region, and their outline.
struct Staircase {
  double conductivity = 0;  // 0 for surroundings
  bool is_slanted = false;
  bool is_constructed = false;
  double area = 0;
  double faces = 0;
  double insulated_faces = 0;  // against a worse conductor, unless a later brush stroke has put that there
  double steps = 0;
  double steps_of_later_regions = 0;
  double contrast = 0;  // summed over the steps

  /// The share of its conductance along itself that a thin region loses to the steps, or 0 if it is not thin.
  ///
  /// A step with a tread of m cells costs the conductance of 0.5 + 0.3 ln m cells. The 0.5 is exact at 45°, and the
  /// 0.3 is fitted to strips 1.5 to 10 cells thick at 3° to 45°. A thickness w that alternates between whole numbers of
  /// cells costs a further 1/6w² on average.
  [[nodiscard]] double loss(double least_thickness) const {
    constexpr double corners_at_ends = 4;
    constexpr double least_slenderness = 8;
    constexpr double least_insulated_share = 0.7;  // over a half, so that both sides are
    const double count = steps - corners_at_ends;
    if (count < 2 || insulated_faces < least_insulated_share * faces) return 0;
    const double tread = std::max(faces / count - 1, 1.0);
    const double length = count * std::hypot(tread, 1) / 2;
    const double thickness = std::max(area / length, least_thickness);
    if (length < least_slenderness * thickness) return 0;
    const double step_cost = 0.5 + 0.3 * std::log(tread);
    return contrast / steps * (step_cost * count / length + 1 / (6 * thickness)) / thickness;
  }
};

/// `staircases` has the domain's own material first, and then each region.
void count_steps(const Scene& scene, const Grid& grid, std::vector<Staircase>& staircases) {
  RegionStack stack(grid);
  stack.update(scene.regions);
  const auto index_of = [&](int cover) { return visible_region(stack.cover(cover)) + 1; };
  for (int y = 0; y < grid.rows; ++y) {
    for_each_stretch(stack.rows_around(y), 0, grid.columns, [&](int begin, int end, Around covers) {
      const int index = index_of(covers.centre);
      Staircase& own = staircases[index];
      own.area += end - begin;
      for (int direction = 0; direction < directions; ++direction) {
        const int cover = toward(covers, direction);
        const int other = index_of(cover);
        if (other == index || cover == RegionStack::outside) continue;
        own.faces += end - begin;
        const double k = own.conductivity;
        const double k_other = staircases[other].conductivity;
        if (k_other >= k || (other > index && !(own.is_constructed && staircases[other].is_constructed))) continue;
        own.insulated_faces += end - begin;
        if (axis_of(direction) != along_x || !staircases[std::max(index, other)].is_slanted) continue;
        const int corners = (index_of(covers.south) != index) + (index_of(covers.north) != index);
        own.steps += corners;
        if (other > index) own.steps_of_later_regions += corners;
        // Along the outline a face should carry the arithmetic mean of the conductivities, but has the harmonic mean.
        own.contrast += corners * (k - k_other) * (k - k_other) / (k * (k + k_other));
      }
    });
  }
}

void add_thin_conductors(const Scene& scene, const Grid& grid, std::map<int, Distortion>& distortions) {
  // The width of a brush stroke is only nominal. What later regions leave is mostly curved, where loss() is a quarter
  // too high; the rings of the scene "heat-cloak" lose 12%, which it takes for 15%.
  constexpr double brush_tolerance = 0.25;
  constexpr double remainder_tolerance = 0.17;
  constexpr std::size_t most_typed_points = 12;
  const auto conductivity_of = [&](const auto& material) {
    const Conductivity k = find_material(scene, material).conductivity;
    return std::sqrt(k.x.typical() * k.y.typical());
  };
  std::vector<Staircase> staircases{{.conductivity = conductivity_of(scene.domain.material), .is_constructed = true}};
  for (const SharedRegion& region : scene.regions) {
    const auto* body = std::get_if<Body>(&region->fill);
    staircases.push_back({.conductivity = body && body->sets_material() ? conductivity_of(*region) : 0,
                          .is_slanted = replaces_material(*region) && !is_rectilinear(region->shape)});
  }
  for (const int i : constructed_regions(scene)) staircases[i + 1].is_constructed = true;
  const auto lone_stroke = [&](int i) {
    return staircases[i + 1].is_constructed ? nullptr : std::get_if<Stroke>(&scene.regions[i]->shape);
  };
  // No slant costs a strip more than 1/√2 of a cell's thickness, so painting with a wide brush needs no count.
  const auto may_be_thin = [&](int i) {
    const Stroke* stroke = lone_stroke(i);
    return staircases[i + 1].is_slanted && !(stroke && stroke->width * staircase_tolerance > 0.75 * grid.resolution());
  };
  const int count = int(scene.regions.size());
  bool any_may_be_thin = false;
  for (int i = 0; i < count; ++i) any_may_be_thin |= may_be_thin(i);
  if (!any_may_be_thin) return;

  count_steps(scene, grid, staircases);
  for (int i = no_region; i < count; ++i) {
    const Staircase& staircase = staircases[i + 1];
    const Stroke* stroke = lone_stroke(i);
    const double loss = staircase.loss(stroke ? stroke->width / grid.resolution() : 0);
    const bool is_brushed = stroke && stroke->points.size() > most_typed_points && scene.regions[i]->name.empty();
    const bool of_remainder = staircase.steps_of_later_regions > staircase.steps / 4;
    const double tolerance = is_brushed ? brush_tolerance : of_remainder ? remainder_tolerance : staircase_tolerance;
    if (loss > tolerance) distortions.emplace(i, Distortion{Change::stepped, of_remainder, loss});
  }
}

}  // namespace

std::map<int, Distortion> find_distortions(const Scene& scene) {
  const Grid grid = Grid::of(scene.domain).plane();
  std::map<int, Distortion> distortions;
  add_changed_shapes(scene, grid, distortions);
  constexpr std::size_t most_sections = 100;
  std::vector<Interval> slabs = slabs_of(scene);
  std::ranges::stable_sort(slabs, std::greater(), &Interval::length);
  slabs.resize(std::min(slabs.size(), most_sections));
  for (const Interval& slab : slabs) {
    const Scene section = section_of(scene, slab.middle());
    add_changed_remainders(section, grid, distortions);
    add_thin_conductors(section, grid, distortions);
  }
  return distortions;
}

}  // namespace hearth
