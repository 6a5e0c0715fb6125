#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/multigrid/levels.hpp"

// Which nodes make one aggregate. Two may join if a smoother can remove any difference between them, which is so if
//
//   μ = (d_i ∥ d_j) / (link_ij + ground_i ∥ ground_j)  is small,  where a ∥ b = ab / (a + b)
//
// and d is the diagonal (Napov and Notay 2012, "An algebraic multigrid method with guaranteed convergence rate").
// So copper never joins copper across a crack, and cells that conduct one way join that way.

namespace hearth {

// Tuned on painted, wires, cracks and random of bench/recipes.cpp. In a uniform field μ is the number of axes.
inline constexpr float good_quality = 2.5F;
inline constexpr float worst_quality = 4.5F;
/// A node with this share of its diagonal in its ground is left to the smoother, and joins no aggregate.
inline constexpr float dominant_ground = 0.8F;

HEARTH_HD inline float in_series(float a, float b) { return a > 0 ? a / (a + b) * b : 0; }

/// Labels the cells of a block from 0 up by their aggregates, and returns how many there are.
template <int Axes>
HEARTH_HD int label_block(const GridLevel<Axes>& grid, int block) {
  constexpr int cells = 1 << Axes;
  int label[cells];
  float diagonal[cells];  // this and the next are of the cell's aggregate so far
  float ground[cells];
  HEARTH_UNROLL
  for (int n = 0; n < cells; ++n) {
    diagonal[n] = grid.diagonal_at(grid.cell_of(block, n));
    ground[n] = float(grid.ground[grid.cell_of(block, n)]);
    label[n] = ground[n] < dominant_ground * diagonal[n] ? n : no_node;
  }
  const auto join = [&](int a, int axis) {
    const int step = 1 << axis;
    const int b = a + step;
    const int kept = smaller(label[a], label[b]);
    const int gone = larger(label[a], label[b]);
    if (kept == no_node || kept == gone) return;
    float link = 0;
    HEARTH_UNROLL
    for (int n = 0; n < cells; ++n) {
      if ((n & step) == 0 && label[n] == label[a] && label[n | step] == label[b])
        link += grid.links_along(axis)[grid.cell_of(block, n)];
    }
    if (link == 0 || in_series(diagonal[a], diagonal[b]) > worst_quality * (link + in_series(ground[a], ground[b])))
      return;
    const float joint_diagonal = diagonal[a] + diagonal[b];
    const float joint_ground = ground[a] + ground[b];
    HEARTH_UNROLL
    for (int n = 0; n < cells; ++n) {
      if (label[n] != kept && label[n] != gone) continue;
      label[n] = kept;
      diagonal[n] = joint_diagonal;
      ground[n] = joint_ground;
    }
  };
  HEARTH_UNROLL
  for (int axis = 0; axis < Axes; ++axis) {
    HEARTH_UNROLL
    for (int n = 0; n < cells; ++n) {
      if ((n >> axis & 1) == 0) join(n, axis);
    }
  }

  int count = 0;
  HEARTH_UNROLL
  for (int n = 0; n < cells; ++n) {
    int rank = label[n] == no_node ? no_node : 0;
    HEARTH_UNROLL
    for (int m = 0; m < n; ++m) rank += label[m] == m && m < label[n] ? 1 : 0;
    grid.aggregate[grid.cell_of(block, n)] = rank;
    count += int(label[n] == n);
  }
  return count;
}

/// Pairs the nodes of a graph, all at once: each proposes to one neighbour, and mutual proposals are kept.
struct Matching {
  GraphLevel graph;
  const float* weight;  // d above
  float quality;        // the worst that is allowed
  int* proposal;
  int* partner;  // no_node until there is one

  [[nodiscard]] HEARTH_HD bool takes_part(int i) const { return graph.ground[i] < dominant_ground * weight[i]; }

  /// Among good neighbours, it picks the nearest in an octree. Uniform parts thus coarsen into aligned squares
  /// or cubes.
  HEARTH_HD void propose(int i) const {
    proposal[i] = no_node;
    if (partner[i] != no_node || !takes_part(i)) return;
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): a position is never negative
    const auto nearest_cell = [](float at) { return unsigned(at + 0.5F); };
    const auto distance = [&](float a, float b) { return bit_width(nearest_cell(a) ^ nearest_cell(b)); };
    const Position own = graph.position_at(i);
    const float good = graph.z != nullptr ? 1.5F * good_quality : good_quality;
    std::uint64_t best = ~std::uint64_t{0};
    graph.for_each_link(i, [&](int j, float link) {
      if (link == 0 || partner[j] != no_node || !takes_part(j)) return;
      const float mu = in_series(weight[i], weight[j]) / (link + in_series(graph.ground[i], graph.ground[j]));
      const Position other = graph.position_at(j);
      const int height = larger(larger(3 * distance(own.x, other.x), 3 * distance(own.y, other.y) + 1),
                                3 * distance(own.z, other.z) + 2);
      const std::uint64_t rank = std::uint64_t(height + (mu > good ? 128 : 0)) << 32U | unsigned(i ^ j);
      if (mu > quality || rank >= best) return;
      best = rank;
      proposal[i] = j;
    });
  }
  HEARTH_HD void accept(int i) const {
    if (proposal[i] != no_node && proposal[proposal[i]] == i) partner[i] = proposal[i];
  }

  /// A node that is left over proposes to the pair that holds most of its diagonal. Returns whether i is the first of
  /// an aggregate.
  [[nodiscard]] HEARTH_HD bool attach(int i) const {
    proposal[i] = graph.aggregate[i] = no_node;
    if (partner[i] != no_node || !takes_part(i)) return i < partner[i];
    float strongest = weight[i] * worst_quality / (2 * quality);
    graph.for_each_link(i, [&](int j, float link) {
      if (partner[j] == no_node || link <= strongest) return;
      strongest = link;
      proposal[i] = j;
    });
    return proposal[i] == no_node;
  }

  /// Makes the list of the aggregate that starts at i.
  HEARTH_HD void gather(int i, int node) const {
    int last = i;
    const auto add = [&](int member) {
      last = graph.next_member[last] = member;
      graph.aggregate[member] = node;
    };
    const auto add_with_attached = [&](int host) {
      add(host);
      graph.for_each_link(host, [&](int j, float link) {
        if (link > 0 && proposal[j] == host) add(j);
      });
    };
    add_with_attached(i);
    if (partner[i] != no_node) add_with_attached(partner[i]);
    graph.next_member[last] = no_node;
  }
};

}  // namespace hearth
