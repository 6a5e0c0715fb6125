#pragma once

#include <cmath>
#include <memory>
#include <utility>

#include "device/memory.hpp"
#include "kernels/multigrid/levels.hpp"
#include "linear/direct.hpp"

namespace hearth {

/// In conjugate_gradients.hpp. Each back end compiles it once, in its file `linear`.
template <class Executor, class Real>
std::unique_ptr<Iteration> make_conjugate_gradients(const Executor& executor, const Layout& layout,
                                                    const GivenGrid& grid, CycleShape shape);
template <class Executor>
std::unique_ptr<Iteration> make_conjugate_gradients(const Executor& executor, const Layout& layout,
                                                    const GivenGraph& graph);

/// What every solver offers its caller, who measures the residual and decides when to stop.
class Solver {
 public:
  /// Says that the next network is too unlike the last ones for their multigrid hierarchy to serve.
  void expire_hierarchy() { hierarchy_is_fresh_ = false; }

  /// `write(Residual)` sets every point's residual, and returns their sum and their largest magnitude. It is called
  /// again if the scale, which is guessed from the residual before, was far out.
  template <class Write>
  void replace_residual(Write write) {
    Residual residual = iteration_->residual();
    for (bool fits = false; !fits;) {
      residual.scale = scale_ = unit_ / largest_residual_;
      const SumAndLargest found = write(residual);
      net_ = found.sum;
      if (!(found.largest > 1e-280 && found.largest < 1e280)) break;
      fits = std::fabs(std::log10(found.largest / largest_residual_)) < (residual.in_single != nullptr ? 7 : 100);
      largest_residual_ = found.largest;
    }
  }

  /// The first half of an iteration. Returns the largest error as it estimates it, or NaN if that is not finite.
  double precondition() { return iteration_->precondition() / scale_; }

  /// The second half.
  Correction correct(double* x) {
    const Correction correction = iteration_->correct(x, scale_, net_);
    net_ = correction.net;
    return correction;
  }

 protected:
  /// For a network that has just been filled in.
  void begin(Iteration& iteration, const NetworkSummary& summary, bool has_hierarchy = true) {
    unit_ = std::sqrt(summary.largest);
    iteration_ = &iteration;
    if (has_hierarchy) iteration.restart(!std::exchange(hierarchy_is_fresh_, true));
  }

 private:
  Iteration* iteration_ = nullptr;
  bool hierarchy_is_fresh_ = false;
  double unit_ = 1;  // the size of a scaled residual. Its solution is then about the inverse
  double largest_residual_ = 1;
  double scale_ = 1;
  double net_ = 0;
};

/// For a network that is no grid: conjugate gradients in double precision.
template <class Executor>
class GraphSolver : public Solver {
 public:
  GraphSolver(const Executor& executor, const Layout& layout) : executor_(executor), layout_(layout.with_margin(0)) {}

  /// Comes first. The caller fills in the graph's links and ground before each take_network().
  void use(const GivenGraph& graph) { iteration_ = make_conjugate_gradients(executor_, layout_, graph); }
  [[nodiscard]] static bool keeps_factors() { return false; }
  void take_network(const NetworkSummary& summary) { begin(*iteration_, summary); }

 private:
  const Executor& executor_;
  Layout layout_;
  std::unique_ptr<Iteration> iteration_;
};

/// Holds a Network, and chooses how to solve it: by sparse factors if it is small and keeps coming back, and else by
/// conjugate gradients, in single precision where that is enough.
template <class Executor>
class NetworkSolver : public Solver {
 public:
  NetworkSolver(const Executor& executor, const Layout& layout, CycleShape shape = CycleShape::krylov)
      : executor_(executor),
        shape_(shape),
        layout_(layout.with_margin(margin)),
        east_(executor, layout_),
        north_(executor, layout_),
        front_(layout.has_depth() ? GridArray<float, Executor>(executor, layout_) : GridArray<float, Executor>()),
        ground_(executor, layout_),
        aggregate_(executor, layout_),
        direct_(DirectSolve<Executor>::suits(layout) ? std::make_unique<DirectSolve<Executor>>(executor, layout)
                                                     : nullptr) {}

  static std::size_t bytes(const Layout& layout) {
    const Layout own = layout.with_margin(margin);
    return own.size() * ((own.has_depth() ? 3 : 2) * sizeof(float) + sizeof(double) + sizeof(int)) +
           iteration_bytes(own, sizeof(float));
  }

  /// For the caller to fill in, and then to call take_network().
  [[nodiscard]] Network network() const { return {east_.cells(), north_.cells(), front_.cells(), ground_.cells()}; }
  [[nodiscard]] bool keeps_factors() const { return direct_ != nullptr; }

  void take_network(const NetworkSummary& summary) {
    // The second is for a body that hardly feels its ground: the rounding of its residual would shift all of it.
    const double points = double(layout_.columns) * layout_.rows;
    const bool needs_double =
        summary.contrast >= high_contrast || summary.largest * points > 1e3 * high_contrast * summary.ground;
    if (direct_ && !needs_double && direct_->offer(network(), summary)) return begin(*direct_, summary, false);
    if (!iterative_ || needs_double != is_in_double_) {
      needs_double ? iterate_in<double>() : iterate_in<float>();
      is_in_double_ = needs_double;
    }
    begin(*iterative_, summary);
  }

 private:
  static constexpr int margin = 3;  // a block overhangs by one, and smoothing reaches two further

  /// Five vectors, and the coarse levels of a scene that coarsens by four at each.
  static std::size_t iteration_bytes(const Layout& layout, std::size_t real) {
    return layout.size() * 5 * real + (32 + 5 * real / 4) * layout.columns * layout.rows;
  }

  template <class Real>
  void iterate_in() {
    iterative_.reset();
    expire_hierarchy();
    if (sizeof(Real) > sizeof(float)) {
      require_memory("a solve with such contrasts of", layout_, iteration_bytes(layout_, sizeof(Real)),
                     executor_.free_bytes(), Executor::name);
    }
    const GivenGrid grid{int(layout_.pitch), layout_.layer_rows, east_.cells(),     north_.cells(),
                         front_.cells(),     ground_.cells(),    aggregate_.cells()};
    iterative_ = make_conjugate_gradients<Executor, Real>(executor_, layout_, grid, shape_);
  }

  const Executor& executor_;
  CycleShape shape_;
  Layout layout_;
  GridArray<float, Executor> east_;
  GridArray<float, Executor> north_;
  GridArray<float, Executor> front_;
  GridArray<double, Executor> ground_;
  GridArray<int, Executor> aggregate_;
  std::unique_ptr<DirectSolve<Executor>> direct_;
  std::unique_ptr<Iteration> iterative_;
  bool is_in_double_ = false;
};

}  // namespace hearth
