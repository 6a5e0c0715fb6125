#pragma once

#include <deque>
#include <vector>

#include "device/executor.hpp"
#include "kernels/multigrid/aggregation.hpp"
#include "kernels/multigrid/coarsening.hpp"

namespace hearth {

/// The coarse levels of a grid's network. The first joins cells within blocks. Each further one pairs nodes twice
/// (Notay 2010, "An aggregation-based algebraic multigrid method"). The last has no nodes.
template <class Executor>
class Hierarchy {
 public:
  /// Each level's x, y and weight get room for numbers that are `width` floats wide.
  Hierarchy(const Executor& executor, int width, int axes) : executor_(executor), width_(width), axes_(axes) {}

  [[nodiscard]] const std::vector<GraphLevel>& levels() const { return levels_; }

  /// `scratch` has a float for each cell.
  template <int Axes>
  void build(const GridLevel<Axes>& grid, const Layout& layout, float* scratch) {
    levels_.assign(1, join_blocks(grid, (layout.columns + 1) / 2, grid.block_rows(layout), scratch));
    coarsen(scratch);
  }

  /// The first level is this graph itself, which needs only its links, its ground and its diagonal.
  void build(const GraphLevel& given, const Position* positions, float* scratch) {
    GraphLevel first = allocate(storage_of(0), given.count);
    first.first_link = given.first_link;
    first.links = given.links;
    first.ground = given.ground;
    first.diagonal = given.diagonal;
    for_each_index(executor_, first.count, [=] HEARTH_HD(int i) { first.set_position(i, positions[i]); });
    levels_.assign(1, first);
    coarsen(scratch);
  }

  // The rest is public only because nvcc allows no device lambda in a private member.

  void coarsen(float* scratch) {
    for (float quality = worst_quality; levels_.back().count > 0;) {
      const GraphLevel fine = levels_.back();
      const GraphLevel pairs = pair(fine, fine.diagonal, quality, pairs_, scratch);
      const GraphLevel coarse = pair(pairs, pairs.weight, quality, storage_of(levels_.size()), scratch);
      skip_pairs(fine, pairs, coarse);
      levels_.push_back(coarse);
      if (coarse.count > 0.7 * fine.count) quality *= 2;  // so that coarsening always ends
    }
  }

  struct Storage {
    List<unsigned, Executor> first_links;
    List<int, Executor> indices;
    List<float, Executor> numbers;
    List<Link, Executor> links;
  };

  template <int Axes>
  GraphLevel join_blocks(GridLevel<Axes> grid, int columns, int rows, float* scratch) {
    unsigned* first = numbering_.reserve(executor_, std::size_t(columns) * rows + 1);
    executor_.for_each(columns, rows, [=] HEARTH_HD(int x, int y) {
      first[y * columns + x] = label_block(grid, grid.block_at(x, y));
    });
    const GraphLevel coarse = allocate(storage_of(0), int(executor_.scan(first, columns * rows)));
    executor_.for_each(columns, rows, [=] HEARTH_HD(int x, int y) {
      const int block = grid.block_at(x, y);
      for (int n = 0; n < grid.block_cells; ++n) {
        int& node = grid.aggregate[grid.cell_of(block, n)];
        if (node != no_node) coarse.first_member[node += int(first[y * columns + x])] = block;
      }
    });
    return connect(Coarsening<GridLevel<Axes>>{grid, coarse, scratch}, storage_of(0));
  }

  GraphLevel pair(GraphLevel fine, const float* weight, float quality, Storage& storage, float* scratch) {
    int* proposals = matches_.reserve(executor_, 2 * std::size_t(fine.count));
    const Matching matching{fine, weight, quality, proposals, proposals + fine.count};
    for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) { matching.partner[i] = no_node; });
    for (int round = 0; round < 2; ++round) {
      for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) { matching.propose(i); });
      for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) { matching.accept(i); });
    }
    unsigned* node = numbering_.reserve(executor_, fine.count + 1);
    for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) { node[i] = matching.attach(i) ? 1 : 0; });
    const GraphLevel coarse = allocate(storage, int(executor_.scan(node, fine.count)));
    for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) {
      if (node[i] == node[i + 1]) return;
      coarse.first_member[node[i]] = i;
      matching.gather(i, int(node[i]));
    });
    return connect(Coarsening<GraphLevel>{fine, coarse, scratch}, storage);
  }

  template <class Fine>
  GraphLevel connect(Coarsening<Fine> coarsening, Storage& storage) {
    GraphLevel& coarse = coarsening.coarse;
    for_each_index(executor_, coarse.count,
                   [=] HEARTH_HD(int node) { coarsening.coarse.first_link[node] = coarsening.describe(node); });
    coarse.links = storage.links.reserve(executor_, executor_.scan(coarse.first_link, coarse.count));
    for_each_index(executor_, coarse.count, [=] HEARTH_HD(int node) { coarsening.connect(node); });
    return coarse;
  }

  /// Makes the members of pairs the members of the pairs' aggregates.
  void skip_pairs(GraphLevel fine, GraphLevel pairs, GraphLevel coarse) {
    for_each_index(executor_, fine.count, [=] HEARTH_HD(int i) {
      if (fine.aggregate[i] != no_node) fine.aggregate[i] = pairs.aggregate[fine.aggregate[i]];
      if (i >= coarse.count) return;
      int* tail = &coarse.first_member[i];
      pairs.for_each_member(coarse, i, [&](int pair) {
        *tail = pairs.first_member[pair];
        while (*tail != no_node) tail = &fine.next_member[*tail];
      });
    });
  }

 private:
  Storage& storage_of(std::size_t level) { return level < storage_.size() ? storage_[level] : storage_.emplace_back(); }

  GraphLevel allocate(Storage& storage, int count) {
    const std::size_t stride = (std::size_t(count) + 32) / 32 * 32;  // aligned, with room for no_node before the next
    int* indices = storage.indices.reserve(executor_, 3 * stride);
    float* numbers = storage.numbers.reserve(executor_, (axes_ + 3 * width_) * stride);
    GraphLevel level{count, storage.first_links.reserve(executor_, stride)};
    level.first_member = indices;
    level.next_member = indices + stride;
    level.aggregate = indices + 2 * stride;
    level.ground = numbers;
    level.diagonal = numbers + stride;
    level.x = numbers + 2 * stride;
    level.y = level.x + width_ * stride;
    level.weight = level.y + width_ * stride;
    level.z = axes_ == 3 ? level.weight + width_ * stride : nullptr;
    return level;
  }

  const Executor& executor_;
  int width_;
  int axes_;
  std::vector<GraphLevel> levels_;
  std::deque<Storage> storage_;
  Storage pairs_;
  List<unsigned, Executor> numbering_;
  List<int, Executor> matches_;
};

}  // namespace hearth
