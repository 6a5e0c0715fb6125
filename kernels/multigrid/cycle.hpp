#pragma once

#include "kernels/multigrid/levels.hpp"

// One multigrid cycle at one node: smooth, restrict the residual by summing it over each aggregate, add the coarse
// solution to every member, and smooth again in the reverse order, which makes the cycle symmetric.

namespace hearth {

template <class Level, class Number>
struct FinestVectors : Level {
  using Real = Number;
  Real* inverse_diagonal = nullptr;  // of a grid; 0 where there is no unknown
  Real* right_side = nullptr;
  Real* solution = nullptr;
};
template <class Real>
using GivenVectors = FinestVectors<GivenGraph, Real>;

template <class Real>
struct GraphVectors : GraphLevel {
  Real* right_side = nullptr;
  Real* solution = nullptr;  // 0 at no_node
  Real* half_smoothed = nullptr;
};

// The finest level is smoothed by red-black Gauss-Seidel:  x_i = (b_i + Σ_j link_ij x_j) / diagonal_i.

/// A red cell, relaxed from zero.
template <class Vectors>
struct RedBefore {
  Vectors grid;
  HEARTH_HD auto operator()(int i) const { return grid.right_side[i] * grid.inverse_diagonal[i]; }
};

/// The same with the coarse correction.
template <class Vectors>
struct RedCorrected {
  Vectors grid;
  const typename Vectors::Real* correction;
  HEARTH_HD auto operator()(int i) const { return RedBefore<Vectors>{grid}(i) + correction[grid.aggregate[i]]; }
};

/// A cell, relaxed from the values of the other colour. Margins stay zero, even beside a NaN.
template <class Vectors, class Others>
struct Relaxed {
  Vectors grid;
  Others others;
  HEARTH_HD auto operator()(int i) const {
    auto sum = grid.right_side[i];
    grid.for_each_link(i, [&](int j, float link) { sum += link * others(j); });
    return (grid.inverse_diagonal[i] > 0 ? sum : 0) * grid.inverse_diagonal[i];
  }
};

/// Relaxes the black cells of a block, into the solution.
template <class Vectors, class Red>
struct StoreBlack {
  Relaxed<Vectors, Red> black;
  HEARTH_HD void operator()(int x, int y) const {
    const Vectors& grid = black.grid;
    const int block = grid.block_at(x, y);
    typename Vectors::Real values[Vectors::block_cells];
    HEARTH_UNROLL
    for (int n = 0; n < Vectors::block_cells; ++n) values[n] = grid.is_red(n) ? 0 : black(grid.cell_of(block, n));
    // The red ones are written too, or a GPU would have to fetch them to fill its sectors.
    HEARTH_UNROLL
    for (int n = 0; n < Vectors::block_cells; ++n) grid.solution[grid.cell_of(block, n)] = values[n];
  }
};

template <class Real>
struct Stored {
  const Real* values;
  HEARTH_HD Real operator()(int i) const { return values[i]; }
};

// Coarser levels take two Jacobi sweeps,  x += ω (b − A x) / diagonal.  The two 1/ω are the roots of the Chebyshev
// polynomial for eigenvalues from 0.4 to 2 (Adams, Brezina, Hu and Tuminaro 2003).
inline constexpr float first_sweep = 1 / 1.766F;
inline constexpr float second_sweep = 1 / 0.634F;

/// (A x)_i, from differences, so that a constant loses nothing in rounding.
template <class Level, class Values>
HEARTH_HD auto product_at(const Level& level, Values x, int i) {
  const auto own = x(i);
  auto sum = decltype(own)(level.ground[i]) * own;
  level.for_each_link(i, [&](int j, float link) { sum += link * (own - x(j)); });
  return sum;
}

template <class Real, class Values>
HEARTH_HD Real swept(const GraphVectors<Real>& level, Values x, int i, float omega) {
  return x(i) + omega * (level.right_side[i] - product_at(level, x, i)) / level.diagonal[i];
}

/// Also takes the first sweep, from zero.
template <class Real>
HEARTH_HD void set_right_side(const GraphVectors<Real>& level, int i, Real value) {
  level.right_side[i] = value;
  level.half_smoothed[i] = first_sweep * value / level.diagonal[i];
}

/// After red and then black are relaxed, only red cells have a residual: what their black neighbours gave them.
template <int Axes, class Real, class Black>
HEARTH_HD void restrict_block(const GridLevel<Axes>& grid, const GraphVectors<Real>& coarse, Black black, int block) {
  constexpr int cells = 1 << Axes;
  Real residual[cells] = {};
  int node[cells];
  HEARTH_UNROLL
  for (int n = 0; n < cells; ++n) {
    const int i = grid.cell_of(block, n);
    node[n] = grid.aggregate[i];
    if (grid.is_red(n)) grid.for_each_link(i, [&](int j, float link) { residual[n] += link * black(j); });
  }
  HEARTH_UNROLL
  for (int n = 0; n < cells; ++n) {
    bool is_new = node[n] != no_node;
    HEARTH_UNROLL
    for (int m = 0; m < n; ++m) is_new = is_new && node[m] != node[n];
    if (!is_new) continue;
    Real sum = 0;
    HEARTH_UNROLL
    for (int m = n; m < cells; ++m) sum += grid.is_red(m) && node[m] == node[n] ? residual[m] : 0;
    set_right_side(coarse, node[n], sum);
  }
}

/// The passes of a cycle over a coarse level, in order. The coarser level is solved after the second.
enum class Pass : int { presmooth, restrict_residual, correct, postsmooth };

/// For each node of `level`; or, to restrict, of `coarser`.
template <class Real>
HEARTH_HD void take_pass(Pass pass, const GraphVectors<Real>& level, const GraphVectors<Real>& coarser, int i) {
  if (pass == Pass::restrict_residual) {
    Real sum = 0;
    level.for_each_member(coarser, i, [&](int member) {
      sum += level.right_side[member] - product_at(level, Stored<Real>{level.solution}, member);
    });
    set_right_side(coarser, i, sum);
  } else if (pass == Pass::correct) {
    const auto corrected = [&](int j) { return level.solution[j] + coarser.solution[level.aggregate[j]]; };
    level.half_smoothed[i] = swept(level, corrected, i, second_sweep);
  } else {
    level.solution[i] =
        swept(level, Stored<Real>{level.half_smoothed}, i, pass == Pass::presmooth ? second_sweep : first_sweep);
  }
}

}  // namespace hearth
