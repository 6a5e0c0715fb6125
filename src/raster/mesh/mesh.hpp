#pragma once

#include <set>
#include <vector>

#include "kernels/triangles.hpp"
#include "raster/kind_maker.hpp"
#include "raster/mesh/node_lists.hpp"

namespace hearth {

/// A scene on a fitted grid: triangles or prisms that are each of one kind, and the nodes at the corners of the body's.
/// Where a contact runs, each side has nodes of its own.
struct Mesh : NodeLists {
  std::vector<Location> points;
  std::vector<Triangle> triangles;  // of one section after another
  int in_a_section = 0;
  std::vector<double> lines[3];
  std::vector<int> first_in_cell;
  std::vector<int> in_cell;
  std::vector<MeshLayer> layers;  // this and the next are only for three dimensions
  std::vector<int> numbers;

  // What the mesh has of the scene, for warnings.
  std::vector<bool> regions_with_area;
  std::set<int> acting_contacts;

  /// `place(vector)` gives a pointer to its elements, in whichever memory. The rest is for the caller to fill in.
  template <class Place>
  [[nodiscard]] MeshField placed(Place place) const {
    return {{node_count(), place(nodes), place(parts), place(links), place(shares), place(facets)},
            {in_a_section,
             place(triangles),
             place(points),
             {int(lines[along_x].size()) - 1, int(lines[along_y].size()) - 1, int(layers.size())},
             {place(lines[along_x]), place(lines[along_y]), place(lines[along_z])},
             place(first_in_cell),
             place(in_cell),
             layers.empty() ? nullptr : place(layers),
             place(numbers)}};
  }
};

/// Throws InputError, at once, if the scene's mesh and its solver would not fit in memory.
void require_room_for_mesh(const Scene& scene);

/// It counts each kind's volume in the palette.
Mesh make_mesh(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette);

}  // namespace hearth
