#pragma once

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "device/executor.hpp"
#include "kernels/exchange.hpp"
#include "physics/conduction/equations.hpp"
#include "scene/error.hpp"

namespace hearth {

/// What linearising finds, of one unknown or of all.
struct Conductances {
  double ground = 0;  // this and the next are sums
  double outside = 0;
  double most_ground = 0;
  double strongest = 0;
  double weakest = HUGE_VAL;
  double least_ground_share = HUGE_VAL;  // of any unknown's strongest link

  /// For one unknown, once the rest is set.
  HEARTH_HD void add_storage(double storage) {
    ground = most_ground = outside + storage;
    least_ground_share = strongest > 0 ? ground / strongest : HUGE_VAL;
  }
  HEARTH_HD Conductances operator+(const Conductances& other) const {
    return {ground + other.ground,
            outside + other.outside,
            larger(most_ground, other.most_ground),
            larger(strongest, other.strongest),
            smaller(weakest, other.weakest),
            smaller(least_ground_share, other.least_ground_share)};
  }
};

/// All of HeatEquations that is the same on every kind of grid. A derived class fills in the solver's network.
///
/// `Unknowns` has the functions of Cells that are called here, and `Given` is what the back end has them as.
template <class Executor, class Given, class Unknowns, class LinearSolver>
class Balances : public EquationsOf<Given> {
 public:
  Balances(const Executor& executor, const Layout& layout)
      : executor_(executor),
        layout_(layout.with_margin(1)),
        temperature_(executor, layout_),
        solver_(executor, layout) {}

  [[nodiscard]] double* temperatures() const override { return temperature_.cells(); }
  void forget_linearisation() override { hierarchy_outside_ = -1; }
  [[nodiscard]] Stiffness stiffness() const override { return {conductances_.strongest, contrast_}; }
  [[nodiscard]] bool favours_repeated_steps() const override { return solver_.keeps_factors(); }

  Balance measure() override {
    Balance balance;
    solver_.replace_residual([&](Residual residual) {
      balance = write_balance(residual);
      return SumAndLargest{balance.net, balance.largest_residual};
    });
    return balance;
  }

  double precondition() override { return solver_.precondition(); }
  Correction correct() override { return solver_.correct(temperature_.cells()); }

  double cancel_net_inflow(double net, double inner_conductance) override {
    if (conductances_.ground <= inner_conductance) return 0;
    const double shift = net / (conductances_.ground - inner_conductance);
    double* temperature = temperature_.cells();
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) { temperature[i] += shift; });
    return shift;
  }

  double finish_round(bool is_first) override {
    if constexpr (Unknowns::follows_laws) return rate_ > 0 ? update_enthalpy() : damp(is_first);
    return 0;
  }

  void begin_first_stage() override {
    const Unknowns cells = unknowns_;
    double* start = made(start_);
    double* base = made(base_);
    executor_.for_each(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
      const Index i = cells.at({x, y});
      start[i] = cells.temperature[i];
      base[i] = cells.heat({x, y}, start[i]);
    });
  }

  void begin_second_stage() override {
    const Unknowns cells = unknowns_;
    double* temperature = temperature_.cells();
    double* base = base_.cells();
    executor_.for_each(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
      const Index i = cells.at({x, y});
      const double start = base[i];
      const double change = (cells.heat({x, y}, temperature[i]) - start) / tr_bdf2::diagonal;  // at the first slope
      base[i] = start + (1 - tr_bdf2::diagonal) * change;
      temperature[i] = cells.temperature_for({x, y}, start + change);
    });
  }

  /// The difference from the third-order formula on the same slopes. One cycle then damps the estimate of stiff modes,
  /// as the step damps the modes themselves (Hosea and Shampine, 1996).
  double estimate_error() override {
    solver_.replace_residual([&](Residual residual) { return write_error(residual); });
    return solver_.precondition();
  }

  void abandon_step() override { copy(start_.cells(), temperature_.cells()); }

  // These are public only because of their device lambdas.

  void copy(const double* from, double* to) {
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) { to[i] = from[i]; });
  }

  /// Links are left out of the net inflow, where they would cancel but for rounding.
  Balance write_balance(Residual residual) {
    const Unknowns cells = unknowns_;
    const double rate = rate_;
    const double* base = base_.cells();
    return executor_.template reduce<Balance>(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
      const Cell cell{x, y};
      const Index i = cells.at(cell);
      if (!cells.is_unknown(cell)) {
        residual.set(i, 0);
        return Balance{};
      }
      const double temperature = cells.temperature[i];
      auto [outside, conducted, entering] = cells.inflows(cell);
      if (rate > 0)
        outside = outside + Exchange{base[i] - cells.heat(cell, temperature), 1} * (rate * cells.capacity(cell));
      const double remainder = outside.inflow + conducted.inflow;
      residual.set(i, remainder);
      const double rounding = 4 * DBL_EPSILON * (std::fabs(temperature) + kelvin_at_zero);
      return Balance{std::fabs(remainder), outside.inflow, rounding * outside.conductance, entering,
                     temperature,          temperature};
    });
  }

  SumAndLargest write_error(Residual residual) {
    Unknowns at_start = unknowns_;
    at_start.temperature = start_.cells();
    const double* end = temperature_.cells();
    const double* base = base_.cells();
    const double rate = rate_;
    return executor_.template reduce<SumAndLargest>(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
      constexpr double d = tr_bdf2::diagonal;
      const Cell cell{x, y};
      const Index i = at_start.at(cell);
      double gap = 0;
      if (at_start.is_unknown(cell)) {
        const double storage = rate * at_start.capacity(cell);
        const double first = storage * (base[i] - at_start.heat(cell, at_start.temperature[i])) * d / (1 - d);
        const double second = storage * (at_start.heat(cell, end[i]) - base[i]);
        gap = 2 * (first - d * second - (1 - d) * at_start.net_inflow(cell)) / (3 * d);
      }
      residual.set(i, gap);
      return SumAndLargest{gap, std::fabs(gap)};
    });
  }

  /// The linear equations stored heat at the old capacity. Each unknown keeps that heat, and takes the temperature that
  /// goes with it (Swaminathan and Voller 1993, "On the enthalpy method").
  double update_enthalpy() {
    const Unknowns cells = unknowns_;
    double* temperature = temperature_.cells();
    const double* about = about_.cells();
    const auto update = [=] HEARTH_HD(int x, int y) {
      const Index i = cells.at({x, y});
      if (!cells.is_unknown({x, y})) return SumAndLargest{};
      const double rise = temperature[i] - about[i];
      const double slope = cells.heat_slope({x, y}, about[i]);
      temperature[i] = cells.temperature_for({x, y}, cells.heat({x, y}, about[i]) + slope * rise);
      const double rounding = 4 * DBL_EPSILON * std::fabs(about[i]);
      return SumAndLargest{0, larger(slope * (std::fabs(rise) - rounding), std::fabs(temperature[i] - about[i]))};
    };
    return executor_.template reduce<SumAndLargest>(layout_.columns, layout_.rows, update).largest;
  }

  struct Swing {
    double overlap = 0;
    double square = 0;
    double largest = 0;
    HEARTH_HD Swing operator+(const Swing& other) const {
      return {overlap + other.overlap, square + other.square, larger(largest, other.largest)};
    }
  };

  /// Aitken's factor from this round's changes and the last one's (Irons and Tuck 1969).
  double damp(bool is_first) {
    const Unknowns cells = unknowns_;
    double* temperature = temperature_.cells();
    const double* about = about_.cells();
    double* last = made(base_);  // which the steady state has no other use for
    const auto swing = executor_.template reduce<Swing>(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
      const Index i = cells.at({x, y});
      const double change = cells.is_unknown({x, y}) ? temperature[i] - about[i] : 0;
      const Swing own{last[i] * (last[i] - change), (last[i] - change) * (last[i] - change), std::fabs(change)};
      last[i] = change;
      return own;
    });
    const bool swings = !is_first && swing.overlap > 0;
    const double share = damping_ = swings ? std::clamp(damping_ * swing.overlap / swing.square, 0.02, 1.0) : 1;
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) { temperature[i] -= (1 - share) * last[i]; });
    return swing.largest;
  }

 protected:
  /// For linearise(), once the network is filled in.
  void take_network(const Linearisation& equations, const Conductances& found, Solves solves) {
    rate_ = equations.rate;
    conductances_ = found;
    if (!(found.weakest > least_conductance && found.strongest + found.ground < 1e36)) {
      throw RunError(
          "a conductance is too large or too small to compute with. Look for a conductivity, an h or a step that is "
          "wrong by many powers of ten");
    }
    if (Unknowns::follows_laws) copy(temperature_.cells(), made(about_));
    if (has_moved(rate_, hierarchy_rate_) || has_moved(found.outside, hierarchy_outside_)) {
      solver_.expire_hierarchy();
      hierarchy_rate_ = rate_;
      hierarchy_outside_ = found.outside;
    }
    // A floating piece has no face to hold it, but only its capacity.
    const double to_weakest = equations.has_unpinned_pieces ? HUGE_VAL : found.strongest / found.weakest;
    contrast_ = std::min(to_weakest, 1 / found.least_ground_share);
    const double largest = std::max({found.strongest, found.most_ground, least_conductance});
    solver_.take_network({largest, found.ground + largest * double(equations.pins.size()), contrast_, solves});
  }

  [[nodiscard]] const Executor& executor() const { return executor_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Unknowns& unknowns() { return unknowns_; }
  [[nodiscard]] LinearSolver& solver() { return solver_; }

 private:
  using Array = GridArray<double, Executor>;

  /// Whether a tie to ground has changed too much for the multigrid hierarchy to serve.
  static bool has_moved(double now, double then) { return now > 1.5 * then || then > 1.5 * now; }

  double* made(Array& array) {
    if (!array) array = {executor_, layout_};
    return array.cells();
  }

  const Executor& executor_;
  Layout layout_;
  Unknowns unknowns_;
  Array temperature_;
  Array start_;  // this and the next two only once they are needed
  Array base_;
  Array about_;  // the temperatures at the last linearisation
  LinearSolver solver_;
  Conductances conductances_;
  double rate_ = 0;
  double contrast_ = 0;
  double damping_ = 1;
  double hierarchy_rate_ = 0;  // this and the next are as they were when the hierarchy last expired
  double hierarchy_outside_ = 0;
};

}  // namespace hearth
