#pragma once

#include <cmath>
#include <type_traits>

#include "linear/multigrid.hpp"
#include "linear/solver.hpp"

// Flexible conjugate gradients (Notay 2000), preconditioned by a multigrid cycle.
//
// The vectors are of Real and the solution of double. The residual that the iterations carry along drifts from the true
// one, so the caller replaces it from time to time. The search direction survives that (Sleijpen and van der Vorst
// 1996, "Reliable updated residuals in hybrid Bi-CG methods").

namespace hearth {

template <class Executor, class Real, class Multigrid>
class ConjugateGradients final : public Iteration {
  using Finest = typename Multigrid::Finest;

 public:
  ConjugateGradients(const Executor& executor, const Layout& layout, const typename Multigrid::Given& grid,
                     CycleShape shape)
      : executor_(executor),
        layout_(layout),
        vectors_(executor.template allocate<Real>(layout.origin() + vector_count * stride())),
        grid_{grid, vector(0), vector(1), vector(2)},
        multigrid_(executor, layout_, grid_, shape) {}

  void restart(bool renew_preconditioner) override {
    curvature_ = 0;
    multigrid_.prepare(renew_preconditioner);
  }

  Residual residual() override {
    if constexpr (std::is_same_v<Real, float>) {
      return {.in_single = grid_.right_side};
    } else {
      return {.in_double = grid_.right_side};
    }
  }

  double precondition() override {
    const bool is_first = !(curvature_ > 0);
    if (is_first) {
      executor_.clear(direction(), stride() + layout_.at(0, layout_.rows));  // and its product
    }
    const SumAndLargest overlap = multigrid_.cycle(product());
    beta_ = is_first ? 0 : Real(-overlap.sum / curvature_);
    return std::isfinite(overlap.sum) ? overlap.largest : NAN;
  }

  /// p = z + β p, then x += α p and r −= α A p.
  Correction correct(double* x, double scale, double net) override {
    const Finest grid = grid_;
    Real* p = direction();
    Real* ap = product();
    const Real beta = beta_;
    const auto line = sum_over_cells<Line>(executor_, layout_, [=] HEARTH_HD(Index i) {
      const Real along = grid.solution[i] + beta * p[i];
      const Real response = product_at(grid, Stored<Real>{grid.solution}, int(i)) + beta * ap[i];
      const Line point{along * grid.right_side[i], along * response, grid.ground[i] * along, std::fabs(along)};
      p[i] = along;
      ap[i] = response;
      return point;
    });
    curvature_ = line.curvature;
    const Real alpha = curvature_ > 0 ? Real(line.slope / curvature_) : 0;
    const double step = alpha / scale;
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) {
      x[i] += step * p[i];
      grid.right_side[i] -= alpha * ap[i];
    });
    // Links cancel in the sum of the residuals. Leaving them out leaves out their rounding too.
    return {std::fabs(step) * line.largest, alpha, net - step * line.to_ground};
  }

  /// Public only because a device lambda returns it.
  struct Line {
    double slope = 0;
    double curvature = 0;
    double to_ground = 0;
    double largest = 0;
    HEARTH_HD Line operator+(const Line& other) const {
      return {slope + other.slope, curvature + other.curvature, to_ground + other.to_ground,
              larger(largest, other.largest)};
    }
  };

 private:
  static constexpr int vector_count = 5;

  /// Each vector shares a margin with the next.
  [[nodiscard]] Index stride() const { return layout_.rows * layout_.pitch + layout_.origin(); }
  [[nodiscard]] Real* vector(int n) const { return vectors_.data() + layout_.origin() + n * stride(); }
  [[nodiscard]] Real* direction() const { return vector(3); }
  [[nodiscard]] Real* product() const { return vector(4); }

  const Executor& executor_;
  Layout layout_;
  typename Executor::template Buffer<Real> vectors_;
  Finest grid_;
  Multigrid multigrid_;
  Real beta_ = 0;
  double curvature_ = 0;  // p · A p
};

template <class Executor, class Real>
std::unique_ptr<Iteration> make_conjugate_gradients(const Executor& executor, const Layout& layout,
                                                    const GivenGrid& grid, CycleShape shape) {
  const auto make = [&]<int Axes>(const GridLevel<Axes>& level) -> std::unique_ptr<Iteration> {
    return std::make_unique<ConjugateGradients<Executor, Real, GridMultigrid<Executor, Real, Axes>>>(executor, layout,
                                                                                                     level, shape);
  };
  return layout.has_depth() ? make(GridLevel<3>{grid}) : make(GridLevel<2>{grid});
}

template <class Executor>
std::unique_ptr<Iteration> make_conjugate_gradients(const Executor& executor, const Layout& layout,
                                                    const GivenGraph& graph) {
  return std::make_unique<ConjugateGradients<Executor, double, GraphMultigrid<Executor, double>>>(
      executor, layout, graph, CycleShape::krylov);
}

}  // namespace hearth
