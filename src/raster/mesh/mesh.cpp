#include "raster/mesh/mesh.hpp"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "device/cpu/free_memory.hpp"
#include "device/cpu/threads.hpp"
#include "raster/mesh/extrusion.hpp"
#include "raster/mesh/groups.hpp"
#include "scene/error.hpp"
#include "scene/layers.hpp"

namespace hearth {
namespace {

/// One triangulation follows the outlines of all regions, at whatever depth. Each slab gives its patches other kinds.
class MeshMaker {
 public:
  MeshMaker(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette)
      : scene_(scene), grid_(grid), stack_(stack), maker_(maker), palette_(palette) {}

  Mesh mesh() && {
    find_covers();
    refine();
    const double metres = metres_per(scene_.domain.unit);
    for (const Point& point : cut_.points()) mesh_.points.push_back({point.x * metres, point.y * metres});
    for (const Axis axis : {along_x, along_y, along_z}) {
      for (const double line : (*grid_.lines)[axis]) mesh_.lines[axis].push_back(line * metres);
    }
    MeshPlan plan{scene_, grid_, stack_, palette_.kinds(), cut_, mesh_.points};
    for (const Boundary& boundary : scene_.boundaries) plan.boundary_kinds.push_back(maker_.kind_of(boundary));
    cpu::for_each_in_parallel(int(sections_.size()) + 1, [&](int n) {
      n < std::ssize(sections_) ? make_section(plan, sections_[n]) : list_by_cell();
    });
    if (grid_.has_depth()) {
      for (int layer = 0; layer < grid_.layers; ++layer) {
        const double middle = grid_.coordinate_at(along_z, layer + 0.5);
        mesh_.layers.push_back({int(std::ranges::lower_bound(slabs_, middle, {}, &Interval::high) - slabs_.begin())});
      }
      extrude(plan, sections_, mesh_);
    } else {
      static_cast<NodeLists&>(mesh_) = std::move(sections_.front().lists);
    }
    mesh_.in_a_section = cut_.half_edges() / 3;
    for (const Section& section : sections_) {
      mesh_.triangles.insert(mesh_.triangles.end(), section.triangles.begin(), section.triangles.end());
      mesh_.acting_contacts.insert(section.acting_contacts.begin(), section.acting_contacts.end());
    }
    for (const NodePart& part : mesh_.parts) palette_.count(part.kind, 0, part.volume / grid_.metric.unit_volume());
    for (const NodeFacet& facet : mesh_.facets) palette_.count(facet.outside, 1, 0);
    return std::move(mesh_);
  }

 private:
  /// Each patch has the cover of a point inside it.
  void find_covers() {
    const std::vector<Point> middles = cut_.find_patches();
    std::vector<int> from_the_left(middles.size());
    std::iota(from_the_left.begin(), from_the_left.end(), 0);
    const auto x_of = [&](int patch) { return middles[patch].x; };
    std::ranges::sort(from_the_left, {}, x_of);
    for (Section& section : sections_) section.covers.assign(middles.size(), stack_.bare_cover());
    mesh_.regions_with_area.resize(contours_.size());
    for (int index = 0; index < std::ssize(contours_); ++index) {
      const Region& region = *scene_.regions[index];
      const Rect bounds = bounds_of(contours_[index].points);
      for (auto patch = std::ranges::lower_bound(from_the_left, bounds.x0, {}, x_of);
           patch != from_the_left.end() && x_of(*patch) <= bounds.x1; ++patch) {
        const Point middle = middles[*patch];
        if (middle.y < bounds.y0 || middle.y > bounds.y1 || !contours_[index].contains(middle)) continue;
        for (std::size_t slab = 0; slab < slabs_.size(); ++slab) {
          if (!region.reaches(slabs_[slab].middle())) continue;
          int& cover = sections_[slab].covers[*patch];
          cover = stack_.laid_over(cover, region, index);
          mesh_.regions_with_area[index] = true;
        }
      }
    }
  }

  /// Gives the patches their kinds, and shapes the triangles to suit them.
  void refine() {
    const std::size_t patches = sections_.front().covers.size();
    std::vector<double> anisotropies(patches, 1);
    std::vector<int> labels(patches);
    std::map<std::vector<int>, int> known_labels;
    for (std::size_t patch = 0; patch < patches; ++patch) {
      std::vector<int> in_each_slab;
      for (Section& section : sections_) {
        const KindId id = section.kinds.emplace_back(maker_.kind_of(section.covers[patch]));
        const Kind& kind = palette_.kinds()[id];
        if (kind.is_body() && anisotropies[patch] == 1)
          anisotropies[patch] = kind.resistivity[along_y] / kind.resistivity[along_x];
        in_each_slab.push_back(kind.is_body() ? kind.material : -1 - id);
        palette_.count(id, 1, 0);
      }
      labels[patch] = known_labels.try_emplace(std::move(in_each_slab), int(known_labels.size())).first->second;
    }
    cut_.refine_at_corners(labels, Grading(scene_.domain));
    cut_.improve(std::move(anisotropies));
  }

  void list_by_cell() {
    // The cells that start at or before each point, and that end at or after it.
    std::vector<std::array<Cell, 2>> cells_of;
    cells_of.reserve(cut_.points().size());
    for (const Point& point : cut_.points()) {
      const Point at = grid_.indices_at(point);
      cells_of.push_back(
          {{{int(std::floor(at.x)), int(std::floor(at.y))}, {int(std::ceil(at.x)), int(std::ceil(at.y))}}});
    }
    Groups by_cell(grid_.columns * grid_.rows, [&](auto add) {
      for (int n = 0; n < cut_.half_edges() / 3; ++n) {
        Cell low{grid_.columns, grid_.rows};
        Cell high;
        for (int corner = 3 * n; corner < 3 * n + 3; ++corner) {
          const auto& [from, to] = cells_of[cut_.origin(corner)];
          low = {std::min(low.x, from.x), std::min(low.y, from.y)};
          high = {std::max(high.x, to.x), std::max(high.y, to.y)};
        }
        for (int y = low.y; y < high.y; ++y) {
          for (int x = low.x; x < high.x; ++x) add(y * grid_.columns + x, n);
        }
      }
    });
    mesh_.first_in_cell = std::move(by_cell.first);
    mesh_.in_cell = std::move(by_cell.members);
  }

  const Scene& scene_;
  const Grid& grid_;
  RegionStack& stack_;
  KindMaker& maker_;
  Palette& palette_;
  std::vector<Contour> contours_ = contours_of(scene_);
  Triangulation cut_{grid_, contours_, Grading(scene_.domain).tolerance};
  std::vector<Interval> slabs_ = slabs_of(scene_);
  std::vector<Section> sections_{slabs_.size()};
  Mesh mesh_;
};

}  // namespace

void require_room_for_mesh(const Scene& scene) {
  constexpr double most_cells = 1e8;  // half edges are numbered in 32 bits
  const Grid grid = fitted_grid(scene);
  const double bytes_a_cell = grid.has_depth() ? 800 : 1500;  // with the solver's, if that is on the host too
  const double needed = bytes_a_cell * double(grid.cells());
  if (double(grid.cells()) <= most_cells && needed <= double(cpu::free_memory())) return;
  throw InputError(scene.domain.origin.says(fmt::format(
      "the fitted grid of this drawing has {} cells, which need {:.3g} GB, and {:.3g} GB are free. Use fewer cells, "
      "fewer corners, or the uniform grid",
      grid.described(), needed / 1e9, std::min(double(cpu::free_memory()), bytes_a_cell * most_cells) / 1e9)));
}

Mesh make_mesh(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette) {
  return MeshMaker(scene, grid, stack, maker, palette).mesh();
}

}  // namespace hearth
