#pragma once

#include "kernels/layout.hpp"

// The levels of aggregation multigrid. Each is a network:  ground_i x_i + Σ_j link_ij (x_i − x_j) = b_i.
//
// Kept as a matrix, the diagonal's rounding would swamp the little that ties an island of copper to the air round it.
// In a network every number is positive, and so is every sum that makes a coarser one.
//
// A node of one level stands for an aggregate of nodes in the level above: its members.

namespace hearth {

inline constexpr int no_node = -1;

/// In cells of the grid.
struct Position {
  float x = 0;
  float y = 0;
  HEARTH_HD Position operator-(Position other) const { return {x - other.x, y - other.y}; }
  HEARTH_HD float operator*(Position other) const { return x * other.x + y * other.y; }
};

struct alignas(8) Link {
  int to = 0;
  float conductance = 0;  // 0 in a spare entry
};

/// Any level but the finest: a graph in compressed sparse rows.
struct GraphLevel {
  int count = 0;
  unsigned* first_link = nullptr;  // count + 1 of them
  Link* links = nullptr;
  float* ground = nullptr;
  float* diagonal = nullptr;
  int* first_member = nullptr;  // in the finer level
  int* next_member = nullptr;   // this level's nodes, in one list for each aggregate
  int* aggregate = nullptr;     // in the coarser level, or no_node

  // Only while the levels are built. A cycle's vectors then take their memory.
  float* x = nullptr;
  float* y = nullptr;
  float* weight = nullptr;  // the diagonal that the smoother sees

  template <class Visit>
  HEARTH_HD void for_each_link(int i, Visit visit) const {
    for (unsigned n = first_link[i], end = first_link[i + 1]; n < end; ++n) {
      const Link link = links[n];
      visit(link.to, link.conductance);
    }
  }
  template <class Visit>
  HEARTH_HD void for_each_member(const GraphLevel& coarse, int node, Visit visit) const {
    for (int i = coarse.first_member[node]; i != no_node; i = next_member[i]) visit(i);
  }
  [[nodiscard]] HEARTH_HD float diagonal_at(int i) const { return diagonal[i]; }
  [[nodiscard]] HEARTH_HD Position position_at(int i) const { return {x[i], y[i]}; }
  [[nodiscard]] HEARTH_HD Position offset(int from, int to) const { return position_at(to) - position_at(from); }
};

/// The finest level of a network that is no grid. Its links may be a little below 0.
struct GivenGraph {
  unsigned link_count = 0;
  unsigned* first_link = nullptr;
  Link* links = nullptr;
  double* ground = nullptr;
  const Position* positions = nullptr;  // neighbours are about 1 apart

  template <class Visit>
  HEARTH_HD void for_each_link(int i, Visit visit) const {
    GraphLevel{.first_link = first_link, .links = links}.for_each_link(i, visit);
  }
};

/// The finest level of a grid. Its aggregates lie within blocks of 2 × 2 cells. A cell that is no unknown, such as
/// every cell of the margins, has no links and no ground.
struct GridLevel {
  int pitch = 0;
  float* east = nullptr;
  float* north = nullptr;
  double* ground = nullptr;
  int* aggregate = nullptr;

  /// The first cell of a block, and its four cells. Cells 0 and 3 are red, and 1 and 2 black.
  [[nodiscard]] HEARTH_HD int block_at(int x, int y) const { return 2 * (y * pitch + x); }
  [[nodiscard]] HEARTH_HD int cell_of(int block, int n) const { return block + n % 2 + n / 2 * pitch; }

  template <class Visit>
  HEARTH_HD void for_each_link(int i, Visit visit) const {
    visit(i - 1, east[i - 1]);
    visit(i + 1, east[i]);
    visit(i - pitch, north[i - pitch]);
    visit(i + pitch, north[i]);
  }
  /// Here `first_member` holds the aggregate's block.
  template <class Visit>
  HEARTH_HD void for_each_member(const GraphLevel& coarse, int node, Visit visit) const {
    const int block = coarse.first_member[node];
    for (int n = 0; n < 4; ++n) {
      if (aggregate[cell_of(block, n)] == node) visit(cell_of(block, n));
    }
  }
  template <class Real = float>
  [[nodiscard]] HEARTH_HD Real diagonal_at(int i) const {
    auto sum = Real(ground[i]);
    for_each_link(i, [&](int, float conductance) { sum += conductance; });
    return sum;
  }
  [[nodiscard]] HEARTH_HD Position position_at(int i) const {
    const int row = i / pitch;
    return {float(i - row * pitch), float(row)};
  }
  [[nodiscard]] HEARTH_HD static Position offset(int from, int to) {
    const float sign = to > from ? 1 : -1;
    return to == from + 1 || to == from - 1 ? Position{sign, 0} : Position{0, sign};
  }
};

}  // namespace hearth
