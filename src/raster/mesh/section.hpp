#pragma once

#include <set>
#include <vector>

#include "geometry/triangulation.hpp"
#include "kernels/triangles.hpp"
#include "raster/contacts.hpp"
#include "raster/mesh/node_lists.hpp"

namespace hearth {

/// What all sections of a mesh have in common. A half edge also stands for its triangle, and for the corner at which it
/// starts.
struct MeshPlan {
  const Scene& scene;
  const Grid& grid;
  const RegionStack& stack;
  const std::vector<Kind>& kinds;
  const Triangulation& cut;
  const std::vector<Location>& points;  // in metres
  std::vector<KindId> boundary_kinds;

  [[nodiscard]] Location start_of(int edge) const { return points[cut.origin(edge)]; }
  /// Rounding may leave the thinnest triangles with none.
  [[nodiscard]] double twice_the_area(int edge) const;
  /// Of the part of the triangle that is nearer to this corner than to the others.
  [[nodiscard]] double area_at(int corner) const;
  /// 0 where no boundary holds.
  [[nodiscard]] KindId kind_beyond(Side side, double along) const;
};

/// The triangles with the kinds of a planar scene, or of one slab. In three dimensions its volumes, areas and
/// conductances are for each metre of depth.
struct Section {
  std::vector<int> covers;  // this and the next are for each patch
  std::vector<KindId> kinds;
  std::vector<Triangle> triangles;
  NodeLists lists;
  std::set<int> acting_contacts;
};

/// Fills in all but the patches' covers and kinds.
void make_section(const MeshPlan& plan, Section& section);

}  // namespace hearth
