#pragma once

#include <set>
#include <vector>

#include "kernels/triangles.hpp"
#include "raster/kind_maker.hpp"

namespace hearth {

/// A scene on a fitted grid: triangles that are each of one kind, and the nodes at the corners of the body's. Where a
/// contact runs, each side has nodes of its own.
struct Mesh {
  std::vector<Location> points;
  std::vector<Triangle> triangles;
  std::vector<double> lines[2];
  std::vector<int> first_in_cell;
  std::vector<int> in_cell;

  std::vector<Node> nodes;  // and one more, where the last one's lists end
  std::vector<NodePart> parts;
  std::vector<NodeLink> links;
  std::vector<NodeFacet> facets;

  // What the mesh has of the scene, for warnings.
  std::vector<bool> regions_with_area;
  std::set<int> acting_contacts;

  [[nodiscard]] int node_count() const { return int(nodes.size()) - 1; }

  /// `place(vector)` gives a pointer to its elements, in whichever memory. The rest is for the caller to fill in.
  template <class Place>
  [[nodiscard]] MeshField placed(Place place) const {
    return {{node_count(), place(nodes), place(parts), place(links), place(facets)},
            {int(triangles.size()),
             place(triangles),
             place(points),
             {int(lines[along_x].size()) - 1, int(lines[along_y].size()) - 1},
             {place(lines[along_x]), place(lines[along_y])},
             place(first_in_cell),
             place(in_cell)}};
  }
};

/// It counts each kind's volume in the palette.
Mesh make_mesh(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette);

}  // namespace hearth
