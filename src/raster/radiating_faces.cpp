#include "raster/radiating_faces.hpp"

#include <fmt/core.h>

#include <array>

#include "geometry/outline.hpp"
#include "raster/edges.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

constexpr std::size_t most_faces = 200'000;

/// Of each face along one side. An edge without a boundary sends out all that it receives, whatever its emissivity.
std::vector<double> emissivities_along(const Scene& scene, Side side) {
  std::vector<double> emissivities;
  for (const EdgePart& part : parts_of_side(scene, side)) {
    if (part.begin == part.end) continue;
    const auto given = part.boundary == no_boundary ? 1 : scene.boundaries[part.boundary].surface.surface_emissivity;
    emissivities.resize(part.end, given.value_or(default_emissivity));
  }
  return emissivities;
}

}  // namespace

std::vector<RadiatingFace> find_radiating_faces(const Scene& scene, const RegionStack& stack, const KindMap& map,
                                                const std::vector<Kind>& kinds, const MaterialTable& materials) {
  if (!scene.radiation) return {};
  const Grid grid = Grid::of(scene.domain);
  const std::array edges{emissivities_along(scene, Side::left), emissivities_along(scene, Side::right),
                         emissivities_along(scene, Side::bottom), emissivities_along(scene, Side::top)};
  const auto cover_at = [&](Cell cell) { return run_at(stack.row(cell.y), cell.x)->value; };

  const auto describe = [&](Cell cell, int direction, const Kind& beyond) -> RadiatingFace {
    const int other = cover_at(cell.beyond(direction));
    const Axis axis = axis_of(direction);
    if (other == RegionStack::outside) return {cell, direction, edges[direction][axis == along_x ? cell.y : cell.x]};
    const Cover& cover = stack.cover(other);
    const std::optional<double> emissivity =
        beyond.is_body() ? materials[beyond.material].emissivity
                         : std::get<Surface>(scene.regions[cover.surroundings]->fill).surface_emissivity;
    const Shape& shape = scene.regions[outline_between(stack.cover(cover_at(cell)), cover)]->shape;
    constexpr double least_share = 1.0 / 256;
    const double share = outline_share(shape, grid, grid.middle_of_face(cell, direction), axis);
    return {cell, direction, emissivity.value_or(default_emissivity), std::max(share, least_share)};
  };

  std::vector<RadiatingFace> faces;
  for (int y = 0; y < grid.rows; ++y) {
    map.for_each_stretch(y, [&](int begin, int end, const Around& ids) {
      const auto is_clear = [&](int id) { return kinds[id].is_transparent; };
      if (!is_clear(ids.centre) ||
          std::ranges::all_of(std::array{ids.west, ids.east, ids.south, ids.north}, is_clear)) {
        return;
      }
      for (int x = begin; x < end; ++x) {
        for (int direction = 0; direction < directions; ++direction) {
          const int beyond = toward(ids, direction);
          if (!is_clear(beyond)) faces.push_back(describe({x, y}, direction, kinds[beyond]));
        }
      }
    });
    if (faces.size() > most_faces) {
      throw InputError(scene.domain.origin.says(fmt::format(
          "radiation between surfaces takes at most {} faces of cells, and this scene has more. Use fewer cells",
          most_faces)));
    }
  }
  return faces;
}

}  // namespace hearth
