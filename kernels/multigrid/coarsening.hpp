#pragma once

#include <cmath>

#include "kernels/multigrid/levels.hpp"

// The conductances between aggregates. The Galerkin product would sum the links that join two of them. That takes an
// aggregate for a perfect conductor, and in a uniform field is twice too stiff (Braess 1995, "Towards algebraic
// multigrid for elliptic problems of second order"). So each link is divided by
//
//   f = min(how much farther apart the aggregates are than its two ends,  1 + link · (r_i + r_j),  2)
//
// where r is the resistance from a member to its aggregate's centre. Across a crack the second is 1, as it should be.

namespace hearth {

inline constexpr float largest_stretch = 2;

template <class Fine>
struct Coarsening {
  Fine fine;
  GraphLevel coarse;
  float* to_centre;  // r above, for each fine node

  /// Finds a node's centre and its members' r. Returns the room that its links need.
  [[nodiscard]] HEARTH_HD unsigned describe(int node) const {
    constexpr int remembered = 12;  // any further neighbour gets room for each link to it
    int neighbours[remembered];
    int room = 0;
    float weight = 0;
    Position centre;
    fine.for_each_member(coarse, node, [&](int i) {
      const float diagonal = fine.diagonal_at(i);
      const Position towards = fine.position_at(i) - centre;
      weight += diagonal;
      const float share = diagonal / weight;
      centre = {centre.x + towards.x * share, centre.y + towards.y * share, centre.z + towards.z * share};
      Link inner{i, 0};
      fine.for_each_link(i, [&](int j, float link) {
        const int other = link > 0 ? fine.aggregate[j] : no_node;
        if (other == node && link > inner.conductance) inner = {j, link};
        if (other == node || other == no_node) return;
        for (int n = 0; n < smaller(room, remembered); ++n) {
          if (neighbours[n] == other) return;
        }
        if (room < remembered) neighbours[room] = other;
        ++room;
      });
      const float beyond = fine.diagonal_at(inner.to);
      to_centre[i] = inner.to == i ? 0 : beyond / (diagonal + beyond) / inner.conductance;
    });
    coarse.set_position(node, centre);
    coarse.weight[node] = weight;
    return room;
  }

  HEARTH_HD void connect(int node) const {
    Link* const links = coarse.links + coarse.first_link[node];
    const int room = int(coarse.first_link[node + 1] - coarse.first_link[node]);
    for (int n = 0; n < room; ++n) links[n] = {node, 0};
    float shared_ground = HUGE_VALF;
    fine.for_each_member(coarse, node, [&](int i) { shared_ground = smaller(shared_ground, float(fine.ground[i])); });

    float ground = 0;
    float linked = 0;
    fine.for_each_member(coarse, node, [&](int i) {
      const auto own_ground = float(fine.ground[i]);
      float excess = own_ground - shared_ground;
      float inner = 0;
      float feeding = 0;  // the links to nodes with less ground
      fine.for_each_link(i, [&](int j, float link) {
        if (link == 0) return;
        const int other = fine.aggregate[j];
        if (other == no_node) {
          excess += link;
          return;
        }
        if (excess > 0 && float(fine.ground[j]) < own_ground)
          feeding += link * (1 - float(fine.ground[j]) / own_ground);
        if (other == node) {
          inner = larger(inner, link);
          return;
        }
        const float scaled = link / stretch(i, j, link, coarse.offset(node, other));
        int n = 0;
        while (links[n].to != other && links[n].to != node) ++n;
        links[n] = {other, links[n].conductance + scaled};
        linked += scaled;
      });
      // Ground that only some members have, as at a held edge, is reached through the aggregate. Heat comes to a held
      // point from all sides, and so meets less resistance than at a line.
      const float resistance = to_centre[i] * (feeding > inner ? inner / feeding : 1);
      ground += shared_ground + excess / smaller(largest_stretch, 1 + excess * resistance);
    });
    coarse.ground[node] = ground;
    coarse.diagonal[node] = ground + linked;
  }

  /// f above.
  [[nodiscard]] HEARTH_HD float stretch(int i, int j, float link, Position apart) const {
    const Position ends = fine.offset(i, j);
    const float farther = ends * apart / (ends * ends + 1e-9F);
    return larger(1.0F, smaller(smaller(farther, 1 + link * (to_centre[i] + to_centre[j])), largest_stretch));
  }
};

}  // namespace hearth
