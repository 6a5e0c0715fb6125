// Iterations stop on an estimate of the error in kelvin. A residual cannot serve: an island of copper that is tens of
// kelvin wrong leaves almost none if it is weakly tied.

#include "sim/converge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "kernels/physics.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

constexpr double promised_accuracy = 1e-3;  // holds even for a part of the body that the multigrid does not see
// In single precision, the residual that conjugate gradients carry along parts from the true one by about this share
// of what it was at first. It is replaced once the error has fallen by `reliable_fall`.
constexpr double residual_drift = 3e-7;
constexpr double reliable_fall = 1e-4;
constexpr double imbalance = 2e-10;           // of the steady state's inflow
constexpr double imbalance_to_cancel = 1e-7;  // from here, one shift of the whole body removes the rest
constexpr double share_of_a_steps_change = 1.0 / 30;
constexpr double newton_forcing = 1e-2;  // there is no use in solving a linearisation much better than it holds
constexpr int most_iterations = 5000;
constexpr int most_rounds_in_a_step = 60;  // a shorter step then costs less

class Iterations {
 public:
  Iterations(Engine& engine, const Problem& problem, const KeepGoing& keep_going)
      : engine_(engine), equations_(engine.backend->equations()), problem_(problem), keep_going_(keep_going) {}

  SolveOutcome run() {
    for (int round = 0;; ++round) {
      const bool is_first = round == 0;
      if (has_laws_ || (is_nonlinear_ && !is_first && error_ > tolerance())) linearise();
      if (round > (is_steady() ? most_iterations : most_rounds_in_a_step)) fail(error_);
      balance_ = equations_.measure();
      if (!std::isfinite(balance_.largest_residual + balance_.net)) engine_.report_not_finite();
      if (has_laws_ && balance_.hottest > 1e12) fail(error_);
      if (!is_first && is_within_tolerance(error_)) break;

      const double estimate = precondition();
      if (is_first && !is_steady()) step_change_ = estimate;
      // A melting cell's error is in its enthalpy, and only a round shows that.
      if (is_within_tolerance(error_bound(estimate)) && !(melts_ && !is_steady())) break;
      if (!solve_linearised(estimate)) return {false, count_};
      if (has_laws_) error_ = std::max(error_, equations_.finish_round(is_first));
      // Only the steady state may end with a far smaller span than it began with, or need a balance.
      if (!is_steady() && error_ <= tolerance()) return {true, count_};
    }
    if (!is_steady()) equations_.cancel_net_inflow(balance_.net, 0);
    return {true, count_};
  }

 private:
  void linearise() {
    // The multigrid's hierarchy follows the properties.
    const bool has_moved_far = std::isfinite(error_) && error_ > (balance_.hottest - balance_.coldest) / 20;
    if (has_laws_ && (has_moved_far || (melts_ && !is_steady()))) equations_.forget_linearisation();
    Linearisation equations = problem_.equations;
    equations.recur = !has_laws_;
    try {
      equations_.linearise(equations);
    } catch (const RunError&) {
      if (count_ == 0) throw;
      fail(error_);  // the iterations have run away
    }
  }

  /// One round of conjugate gradients. It sets error_, and returns false if it was ended.
  bool solve_linearised(const double first_estimate) {
    const double goal = tolerance(first_estimate);
    const double enough = is_nonlinear_ && first_estimate > goal ? newton_forcing * first_estimate : 0;
    // An estimate that starts below the goal is mostly the rounding of the temperatures, which a new residual repeats.
    const double unreliable = first_estimate * (first_estimate > goal ? reliable_fall : 1e-14);
    double change = 0;
    for (double estimate = first_estimate;; estimate = precondition()) {
      if (keep_going_ && !keep_going_()) return false;
      if (++count_ > most_iterations) fail(estimate);
      const Correction correction = equations_.correct();
      change += correction.largest;
      longest_ = std::max(longest_, correction.length);
      error_ = error_bound(estimate);
      const bool is_done = estimate <= enough || (error_ <= goal && is_balanced(correction.net, imbalance_to_cancel));
      if (is_done) change += std::abs(equations_.cancel_net_inflow(correction.net, 0));
      if (is_done || estimate <= unreliable) break;
    }
    const double strongest = equations_.stiffness().strongest;
    const double drift = strongest > 0 ? residual_drift * balance_.largest_residual * contrast() / strongest : 0;
    // Where the linear equations cannot be trusted, only a round that changes nothing ends the solve.
    error_ = std::max(error_, is_nonlinear_ || contrast() >= high_contrast ? change : std::min(drift, change));
    return true;
  }

  double precondition() {
    const double estimate = equations_.precondition();
    if (!std::isfinite(estimate)) engine_.report_not_finite();
    return estimate;
  }

  [[nodiscard]] double contrast() const { return equations_.stiffness().contrast; }

  [[nodiscard]] double error_bound(double estimate) const {
    return estimate * std::max(longest_, contrast() * problem_.accuracy / promised_accuracy);
  }

  /// A solve may make the span that it is measured by, and a step may change far less than the span.
  [[nodiscard]] double tolerance(double expected_change = 0) const {
    const double span = std::max(
        {balance_.hottest - balance_.coldest, problem_.least_span, expected_change, is_steady() ? 0 : step_change_});
    const double size = std::max({-balance_.coldest, balance_.hottest, is_nonlinear_ ? kelvin_at_zero : 1});
    return std::max(1e-13 * size, std::min(problem_.accuracy * span, share_of_a_steps_change * step_change_));
  }

  [[nodiscard]] bool is_within_tolerance(double error) const {
    return error <= tolerance() && is_balanced(balance_.net, imbalance);
  }
  [[nodiscard]] bool is_balanced(double net, double share) const {
    return !is_steady() || std::abs(net) <= std::max(share * balance_.inflow, balance_.net_floor);
  }
  [[nodiscard]] bool is_steady() const { return problem_.equations.rate == 0; }

  [[noreturn]] void fail(double estimate) const {
    const std::string what =
        is_steady() ? "the steady state" : fmt::format("the implicit step at t = {:g} s", engine_.time);
    if (is_nonlinear_) {
      throw NotConverged(
          fmt::format("{} did not converge: it still moves by {:.1e} K, and reaches {:.4g} °C. Look for a source that "
                      "runs away as it "
                      "warms, or for a jump in a property, a power or an h that follows T{}",
                      what, error_, balance_.hottest, is_steady() ? ". A run to a time will show what happens" : ""));
    }
    throw RunError(fmt::format(
        "{} did not converge: after {} iterations it may be off by {:.1e} K. Its conductances differ by a factor of "
        "{:.0e}; bring the extremes closer",
        what, most_iterations, estimate * std::max(longest_, contrast()), contrast()));
  }

  Engine& engine_;
  HeatEquations& equations_;
  const Problem& problem_;
  const KeepGoing& keep_going_;
  const bool is_nonlinear_ = !engine_.model->is_linear();
  const bool has_laws_ = is_nonlinear_ && engine_.model->uses_laws();
  const bool melts_ = engine_.model->melts();
  Balance balance_;
  double error_ = HUGE_VAL;
  double step_change_ = HUGE_VAL;
  double longest_ = 1;  // of the lengths along search directions
  int count_ = 0;
};

}  // namespace

SolveOutcome converge(Engine& engine, const Problem& problem, const KeepGoing& keep_going) {
  return Iterations(engine, problem, keep_going).run();
}

}  // namespace hearth
