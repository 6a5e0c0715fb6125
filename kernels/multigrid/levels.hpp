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
  float z = 0;
  HEARTH_HD Position operator-(Position other) const { return {x - other.x, y - other.y, z - other.z}; }
  HEARTH_HD float operator*(Position other) const { return x * other.x + y * other.y + z * other.z; }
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
  float* z = nullptr;       // in three dimensions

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
  [[nodiscard]] HEARTH_HD Position position_at(int i) const { return {x[i], y[i], z != nullptr ? z[i] : 0}; }
  HEARTH_HD void set_position(int i, Position at) const {
    x[i] = at.x;
    y[i] = at.y;
    if (z != nullptr) z[i] = at.z;
  }
  [[nodiscard]] HEARTH_HD Position offset(int from, int to) const { return position_at(to) - position_at(from); }
};

/// The finest level of a network that is no grid. Its links may be a little below 0.
struct GivenGraph {
  unsigned link_count = 0;
  unsigned* first_link = nullptr;
  Link* links = nullptr;
  double* ground = nullptr;
  const Position* positions = nullptr;  // neighbours are about 1 apart
  int axes = 2;

  template <class Visit>
  HEARTH_HD void for_each_link(int i, Visit visit) const {
    GraphLevel{.first_link = first_link, .links = links}.for_each_link(i, visit);
  }
};

/// The network of a grid. A cell that is no unknown, such as every cell of the margins, has no links and no ground.
struct GivenGrid {
  int pitch = 0;
  int layer_rows = 0;  // as in Layout
  float* east = nullptr;
  float* north = nullptr;
  float* front = nullptr;
  double* ground = nullptr;
  int* aggregate = nullptr;
};

/// That as the finest level. Its aggregates lie within blocks of two cells along each axis.
template <int Axes>
struct GridLevel : GivenGrid {
  static constexpr int axes = Axes;
  static constexpr int block_cells = 1 << Axes;

  /// Rows of blocks are numbered on from layer to layer.
  static int block_rows(const Layout& layout) {
    return (layout.rows_in_a_layer() + 1) / 2 * ((layout.layers() + 1) / 2);
  }
  /// The first cell of a block.
  [[nodiscard]] HEARTH_HD int block_at(int x, int y) const {
    if constexpr (Axes == 2) return 2 * (y * pitch + x);
    const int in_a_layer = (layer_rows - 1) / 2;
    return 2 * ((y / in_a_layer * layer_rows + y % in_a_layer) * pitch + x);
  }
  /// Each bit of n is a step along one axis. An even number of steps makes a cell red, and an odd one black.
  [[nodiscard]] HEARTH_HD int cell_of(int block, int n) const {
    return block + (n & 1) + (n >> 1 & 1) * pitch + (Axes == 3 ? (n >> 2) * layer() : 0);
  }
  HEARTH_HD static constexpr bool is_red(int n) { return ((n ^ n >> 1 ^ n >> 2) & 1) == 0; }
  [[nodiscard]] HEARTH_HD int layer() const { return layer_rows * pitch; }
  [[nodiscard]] HEARTH_HD const float* links_along(int axis) const {
    return axis == 0 ? east : axis == 1 ? north : front;
  }

  template <class Visit>
  HEARTH_HD void for_each_link(int i, Visit visit) const {
    visit(i - 1, east[i - 1]);
    visit(i + 1, east[i]);
    visit(i - pitch, north[i - pitch]);
    visit(i + pitch, north[i]);
    if constexpr (Axes == 3) {
      visit(i - layer(), front[i - layer()]);
      visit(i + layer(), front[i]);
    }
  }
  /// Here `first_member` holds the aggregate's block.
  template <class Visit>
  HEARTH_HD void for_each_member(const GraphLevel& coarse, int node, Visit visit) const {
    const int block = coarse.first_member[node];
    HEARTH_KEEP_LOOP
    for (int n = 0; n < block_cells; ++n) {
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
    const int z = Axes == 3 ? row / layer_rows : 0;
    return {float(i - row * pitch), float(row - z * layer_rows), float(z)};
  }
  [[nodiscard]] HEARTH_HD Position offset(int from, int to) const {
    const float sign = to > from ? 1 : -1;
    const int apart = to > from ? to - from : from - to;
    return apart == 1 ? Position{sign, 0} : Axes == 2 || apart == pitch ? Position{0, sign} : Position{0, 0, sign};
  }
};

}  // namespace hearth
