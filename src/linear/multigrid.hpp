#pragma once

#include <cmath>

#include "linear/graph_cycle.hpp"

// The preconditioners of conjugate gradients: one multigrid cycle for a grid, and one for a graph.

namespace hearth {

/// Red-black Gauss-Seidel on the grid, round a GraphCycle on the levels below it.
template <class Executor, class Real, int Axes>
class GridMultigrid {
 public:
  using Given = GridLevel<Axes>;
  using Finest = FinestVectors<Given, Real>;
  using Level = GraphVectors<Real>;
  /// In a plane a GPU works a black cell out again wherever it is needed, to spare a pass over memory.
  static constexpr bool recomputes_black = Executor::is_bound_by_memory && Axes == 2;

  GridMultigrid(const Executor& executor, const Layout& layout, const Finest& grid, CycleShape shape)
      : executor_(executor), layout_(layout), grid_(grid), coarse_(executor, shape, Axes) {}

  /// After the network has changed.
  void prepare(bool renew_levels) {
    const Finest grid = grid_;
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) {
      const Real diagonal = grid.template diagonal_at<Real>(int(i));
      grid.inverse_diagonal[i] = diagonal > 0 ? 1 / diagonal : 0;
    });
    if (!renew_levels) return;
    coarse_.build(Given(grid_), layout_, reinterpret_cast<float*>(grid_.solution));
    executor_.clear(grid_.solution, layout_.at(0, layout_.rows));
  }

  /// Sets the solution z. Returns Σ z_i · weights_i and the largest |z_i|.
  SumAndLargest cycle(const Real* weights) {
    const Level& coarse = coarse_.first_level();
    if (coarse.count > 0) {
      restrict_grid(black_cells(RedBefore<Finest>{grid_}), coarse);
      coarse_.run();
    }
    return relax_red_cells(black_cells(RedCorrected<Finest>{grid_, coarse.solution}), weights);
  }

  // The rest is public only because nvcc allows no device lambda in a private member.

  template <class Red>
  auto black_cells(Red red) {
    const Relaxed<Finest, Red> black{grid_, red};
    if constexpr (recomputes_black) {
      return black;
    } else {
      executor_.for_each(block_columns(), block_rows(), StoreBlack<Finest, Red>{black});
      return Stored<Real>{grid_.solution};
    }
  }

  template <class Black>
  void restrict_grid(Black black, Level coarse) {
    const Finest grid = grid_;
    executor_.for_each(block_columns(), block_rows(),
                       [=] HEARTH_HD(int x, int y) { restrict_block(grid, coarse, black, grid.block_at(x, y)); });
  }

  template <class Black>
  SumAndLargest relax_red_cells(Black black, const Real* weights) {
    const Relaxed<Finest, Black> red{grid_, black};
    return executor_.template reduce<SumAndLargest>(block_columns(), block_rows(), [=] HEARTH_HD(int x, int y) {
      const Finest& grid = red.grid;
      const int block = grid.block_at(x, y);
      Real z[Given::block_cells];
      HEARTH_UNROLL
      for (int n = 0; n < Given::block_cells; ++n) {
        z[n] = Given::is_red(n) ? red(grid.cell_of(block, n)) : red.others(grid.cell_of(block, n));
      }
      Real sum = 0;
      Real largest = 0;
      HEARTH_UNROLL
      for (int n = 0; n < Given::block_cells; ++n) {
        if (recomputes_black || Given::is_red(n)) grid.solution[grid.cell_of(block, n)] = z[n];
        sum += z[n] * weights[grid.cell_of(block, n)];
        largest = larger(largest, std::fabs(z[n]));
      }
      return SumAndLargest{sum, largest};
    });
  }

 private:
  [[nodiscard]] int block_columns() const { return (layout_.columns + 1) / 2; }
  [[nodiscard]] int block_rows() const { return Given::block_rows(layout_); }

  const Executor& executor_;
  Layout layout_;
  Finest grid_;
  GraphCycle<Executor, Real> coarse_;
};

/// A GraphCycle from the finest level down. It leaves out links below 0, which aggregation has no use for.
template <class Executor, class Real>
class GraphMultigrid {
 public:
  using Given = GivenGraph;
  using Finest = GivenVectors<Real>;

  GraphMultigrid(const Executor& executor, const Layout& layout, const Finest& graph, CycleShape shape)
      : executor_(executor), layout_(layout), graph_(graph), levels_(executor, shape, graph.axes) {}

  void prepare(bool renew_levels) {
    const Finest graph = graph_;
    const int count = int(layout_.at(0, layout_.rows));
    float* numbers = numbers_.reserve(executor_, 2 * std::size_t(count));
    const GraphLevel level{count, graph.first_link, links_.reserve(executor_, graph.link_count), numbers,
                           numbers + count};
    for_each_index(executor_, count, [=] HEARTH_HD(int i) {
      float diagonal = level.ground[i] = float(graph.ground[i]);
      for (unsigned n = graph.first_link[i]; n < graph.first_link[i + 1]; ++n) {
        level.links[n] = {graph.links[n].to, larger(graph.links[n].conductance, 0.0F)};
        diagonal += level.links[n].conductance;
      }
      if (diagonal == 0) diagonal = level.ground[i] = 1;  // it is no unknown, and has no residual
      level.diagonal[i] = diagonal;
    });
    if (renew_levels) levels_.build(level, graph.positions, reinterpret_cast<float*>(graph.inverse_diagonal));
  }

  SumAndLargest cycle(const Real* weights) {
    const Finest graph = graph_;
    const GraphVectors<Real> level = levels_.first_level();
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) { set_right_side(level, int(i), graph.right_side[i]); });
    levels_.run();
    return sum_over_cells<SumAndLargest>(executor_, layout_, [=] HEARTH_HD(Index i) {
      const Real z = graph.solution[i] = level.solution[i];
      return SumAndLargest{z * weights[i], std::fabs(z)};
    });
  }

 private:
  const Executor& executor_;
  Layout layout_;
  Finest graph_;
  List<float, Executor> numbers_;
  List<Link, Executor> links_;
  GraphCycle<Executor, Real> levels_;
};

}  // namespace hearth
