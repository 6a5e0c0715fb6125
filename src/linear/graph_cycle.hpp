#pragma once

#include <functional>
#include <type_traits>

#include "kernels/multigrid/cycle.hpp"
#include "linear/hierarchy.hpp"
#include "linear/network.hpp"

// One cycle of aggregation multigrid over levels that are graphs, which approximates x in A x = b. In a K-cycle every
// third level is solved by two steps of conjugate gradients round its own cycle, which mends the scale of what the
// levels below it return (Notay and Vassilevski 2008, "Recursive Krylov-based multigrid cycles").

namespace hearth {

template <class Executor, class Real>
class GraphCycle {
 public:
  using Level = GraphVectors<Real>;

  GraphCycle(const Executor& executor, CycleShape shape, int axes)
      : executor_(executor), shape_(shape), hierarchy_(executor, std::is_same_v<Real, float> ? 1 : 2, axes) {}

  /// Derives the levels from a network, as Hierarchy::build() does. They stay fair for a network near it.
  template <class... Network>
  void build(const Network&... network) {
    cycle_ = {};
    hierarchy_.build(network...);
    levels_.clear();
    std::size_t numbers = 0;
    for (const GraphLevel& level : hierarchy_.levels()) {
      const auto reuse = [](float* memory) { return reinterpret_cast<Real*>(memory); };
      levels_.push_back({level, reuse(level.x), reuse(level.y), reuse(level.weight)});
      executor_.clear(levels_.back().solution + no_node, 2);  // margins refer to node 0, which the last level lacks
      numbers += is_accelerated(levels_.size() - 1) ? 2 * level.count : 0;
    }
    krylov_vectors_.reserve(executor_, numbers);
    krylov_sums_.reserve(executor_, 2 * levels_.size() * Executor::room_for_a_sum);
    executors_levels_.assign(executor_, levels_);
    cycle_ = executor_.record([this](const Executor& executor) { solve(executor, 0, krylov_vectors_.data()); });
  }

  /// The caller gives it its right side by set_right_side(), and after run() finds its solution.
  [[nodiscard]] const Level& first_level() const { return levels_.front(); }
  void run() { cycle_(); }

  // The rest is public only because nvcc allows no device lambda in a private member.

  /// For a direction d:  d · A d,  d · b,  and d · A c with the direction before it.
  struct Products {
    double curvature = 0;
    double slope = 0;
    double overlap = 0;
    HEARTH_HD Products operator+(const Products& other) const {
      return {curvature + other.curvature, slope + other.slope, overlap + other.overlap};
    }
    [[nodiscard]] HEARTH_HD double step() const { return curvature > 0 ? slope / curvature : 0; }
  };

  void solve(const Executor& executor, std::size_t n, Real* vectors) {
    if (!is_accelerated(n)) return visit(executor, n, vectors);
    const Level level = levels_[n];
    Real* c = vectors;
    Real* product = c + level.count;  // A c
    Products* first = krylov_sums_.data() + 2 * n * Executor::room_for_a_sum;
    Products* second = first + Executor::room_for_a_sum;

    visit(executor, n, product + level.count);
    sum_by_index(executor, level.count, first, [=] HEARTH_HD(int i) {
      c[i] = level.solution[i];
      product[i] = product_at(level, Stored<Real>{level.solution}, i);
      return Products{c[i] * product[i], c[i] * level.right_side[i]};
    });
    for_each_index(executor, level.count, [=] HEARTH_HD(int i) {
      set_right_side(level, i, level.right_side[i] - Real(first->step()) * product[i]);
    });
    visit(executor, n, product + level.count);
    sum_by_index(executor, level.count, second, [=] HEARTH_HD(int i) {
      const Real d = level.solution[i];
      return Products{d * product_at(level, Stored<Real>{level.solution}, i), d * level.right_side[i], d * product[i]};
    });
    for_each_index(executor, level.count, [=] HEARTH_HD(int i) {
      const double beta = first->curvature > 0 ? second->overlap / first->curvature : 0;
      const double curvature = second->curvature - beta * second->overlap;
      const double alpha = curvature > 1e-5 * second->curvature ? second->slope / curvature : 0;
      level.solution[i] = Real(first->step() - alpha * beta) * c[i] + Real(alpha) * level.solution[i];
    });
  }

  void visit(const Executor& executor, std::size_t n, Real* vectors) {
    if (levels_[n].count <= small_level) return cycle_small_levels(executor, n);
    take<Pass::presmooth>(executor, n);
    take<Pass::restrict_residual>(executor, n);
    solve(executor, n + 1, vectors);
    take<Pass::correct>(executor, n);
    take<Pass::postsmooth>(executor, n);
  }

  template <Pass Which>
  void take(const Executor& executor, std::size_t n) {
    const Level level = levels_[n];
    const Level coarser = levels_[n + 1];
    for_each_index(executor, (Which == Pass::restrict_residual ? coarser : level).count,
                   [=] HEARTH_HD(int i) { take_pass(Which, level, coarser, i); });
  }

  /// A V-cycle from level `first` down, in one launch.
  void cycle_small_levels(const Executor& executor, std::size_t first) {
    const Level* levels = executors_levels_.data() + first;
    const int depth = int(levels_.size() - first) - 1;
    executor.for_each_stage(4 * depth, [=] HEARTH_HD(int stage, int thread, int threads) {
      const bool descends = stage < 2 * depth;
      const int n = (descends ? stage : 4 * depth - 1 - stage) / 2;
      const auto pass = Pass(stage % 2 + (descends ? 0 : 2));
      const Level level = levels[n];
      const Level coarser = levels[n + 1];
      const int count = pass == Pass::restrict_residual ? coarser.count : level.count;
      for (int i = thread; i < count; i += threads) take_pass(pass, level, coarser, i);
    });
  }

 private:
  static constexpr int small_level = 1500;  // nodes; a launch would take longer than its work

  [[nodiscard]] bool is_accelerated(std::size_t n) const {
    return shape_ == CycleShape::krylov && n % 3 == 1 && levels_[n].count > small_level / 4;
  }

  const Executor& executor_;
  CycleShape shape_;
  Hierarchy<Executor> hierarchy_;
  std::vector<Level> levels_;
  List<Level, Executor> executors_levels_;
  List<Real, Executor> krylov_vectors_;
  List<Products, Executor> krylov_sums_;
  std::function<void()> cycle_;
};

}  // namespace hearth
