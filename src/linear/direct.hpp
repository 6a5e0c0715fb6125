#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "device/executor.hpp"
#include "linear/factors.hpp"
#include "linear/network.hpp"

namespace hearth {

/// No lambda, since several files compile DirectSolve, and nvcc gives each file its own type for a device lambda.
struct AddScaled {
  double* to;
  const double* values;
  double scale;
  HEARTH_HD void operator()(Index i) const { to[i] += scale * values[i]; }
};

/// M = A, by sparse factors. They are on the host, where a small grid's solve takes less than a GPU's launches.
template <class Executor>
class DirectSolve final : public Iteration {
 public:
  /// On larger grids one solve by factors costs as much as several multigrid cycles.
  static bool suits(const Layout& layout) { return !layout.has_depth() && layout.at(0, layout.rows) <= 32'768; }

  DirectSolve(const Executor& executor, const Layout& layout)
      : executor_(executor),
        layout_(layout),
        values_(layout.at(0, layout.rows)),
        shared_(executor.template allocate<double>(values_.size())),
        network_{layout.pitch, std::vector<float>(values_.size()), std::vector<float>(values_.size()), values_} {}

  /// Returns whether it will solve this network.
  bool offer(const Network& network, const NetworkSummary& summary) {
    if (summary.solves == Solves::one) return false;
    if (summary.solves == Solves::perhaps_more && !factors_.recurs(summary.ground)) return false;
    executor_.copy_out(network_.east.data(), network.east, values_.size());
    executor_.copy_out(network_.north.data(), network.north, values_.size());
    executor_.copy_out(network_.ground.data(), network.ground, values_.size());
    return factors_.select(network_, summary.ground);
  }

  void restart(bool /*renew_preconditioner*/) override {}

  Residual residual() override {
    has_residual_ = true;
    return {.in_double = shared_.data()};
  }

  double precondition() override {
    if (!has_residual_) return 0;
    executor_.copy_out(values_.data(), shared_.data(), values_.size());
    factors_.solve(values_);
    solution_ = {};
    for (std::size_t i = 0; i < values_.size(); ++i) {
      solution_ = solution_ + SumAndLargest{network_.ground[i] * values_[i], std::fabs(values_[i])};
    }
    return std::isfinite(solution_.sum) ? solution_.largest : NAN;
  }

  Correction correct(double* x, double scale, double net) override {
    if (!std::exchange(has_residual_, false)) return {0, 1, net};
    double* z = shared_.data();
    executor_.copy_in(z, values_.data(), values_.size());
    const double step = 1 / scale;
    for_each_cell(executor_, layout_, AddScaled{x, z, step});
    return {step * solution_.largest, 1, net - step * solution_.sum};
  }

 private:
  const Executor& executor_;
  Layout layout_;
  std::vector<double> values_;
  typename Executor::template Buffer<double> shared_;  // r on its way to the host, and z on its way back
  HostNetwork network_;
  KeptFactors factors_;
  SumAndLargest solution_;  // Σ ground · z, and the largest |z|
  bool has_residual_ = false;
};

}  // namespace hearth
