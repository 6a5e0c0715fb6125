#pragma once

#include <cfloat>
#include <cmath>

#include "kernels/physics.hpp"
#include "model/equations.hpp"
#include "solver/multigrid.hpp"

namespace hearth {

/// Flexible conjugate gradients in double precision, preconditioned by a multigrid cycle in single.
template <class Machine>
class GridEquations final : public Equations {
 public:
  GridEquations(const Machine& machine, const Layout& layout)
      : machine_(machine),
        layout_(layout),
        temperature_(machine, layout),
        ground_(machine, layout),
        residual_(machine, layout),
        direction_(machine, layout),
        product_(machine, layout),
        multigrid_(machine, layout) {}

  [[nodiscard]] double* temperatures() const { return temperature_.cells(); }
  /// The kinds, palette and drives to go with temperatures().
  void use(const Cells<double>& cells) { cells_ = cells; }

  void linearise(double rate, std::span<const Cell> pins) override {
    rate_ = rate;
    const Cells<double> cells = cells_;
    const Level fine = multigrid_.finest();
    double* ground = ground_.cells();
    total_ground_ = sum<double>([=] HEARTH_HD(Index i) {
      double links[directions] = {};
      double tie = 0;
      if (cells.kind_at(i).is_body()) {
        tie = cells.plate.loss + rate * cells.kind_at(i).capacity;
        HEARTH_UNROLL
        for (int direction = 0; direction < directions; ++direction) {
          const double conductance = cells.exchange(i, direction).conductance;
          const bool is_link = cells.kind_at(cells.neighbour(i, direction)).is_body();
          links[direction] = is_link ? conductance : 0;
          tie += is_link ? 0 : conductance;
        }
      }
      fine.east[i] = float(links[east]);
      fine.north[i] = float(links[north]);
      return ground[i] = tie;
    });
    const Cell* pinned = pins_.assign(machine_, pins);
    machine_.for_each(int(pins.size()), 1, [=] HEARTH_HD(int n, int) {
      const Index i = fine.layout.at(pinned[n].x, pinned[n].y);
      ground[i] += 1 / cells.kind_at(i).half_resistance;
    });
  }

  void build_hierarchy() override {
    const double* ground = ground_.cells();
    float* rounded = multigrid_.finest().ground;
    each([=] HEARTH_HD(Index i) { rounded[i] = float(ground[i]); });
    multigrid_.build();
  }

  Balance measure() override {
    const Cells<double> cells = cells_;
    const Stage stage = this->stage();
    double* residual = residual_.cells();
    float* right_side = multigrid_.finest().right_side;
    Balance balance = sum<Balance>([=] HEARTH_HD(Index i) {
      const Balance cell = cells.kind_at(i).is_body() ? balance_of(cells, stage, i) : Balance{};
      residual[i] = cell.net;
      right_side[i] = float(cell.net);
      return cell;
    });
    balance.residual = std::sqrt(balance.residual);
    balance.right_side = std::sqrt(balance.right_side);
    balance.residual_floor = std::sqrt(balance.residual_floor);
    return balance;
  }

  Progress iterate(bool restart) override {
    multigrid_.cycle();
    const Level fine = multigrid_.finest();
    const double* ground = ground_.cells();
    double* temperature = temperature_.cells();
    double* residual = residual_.cells();
    double* direction = direction_.cells();
    double* product = product_.cells();  // the operator times the direction

    const auto overlap = sum<SumAndLargest>(
        [=] HEARTH_HD(Index i) { return SumAndLargest{fine.solution[i] * product[i], std::fabs(fine.solution[i])}; });
    const bool afresh = restart || !(curvature_ > 0);
    const double kept = afresh ? 0 : -overlap.sum / curvature_;
    const auto line = sum<TwoSums>([=] HEARTH_HD(Index i) {
      direction[i] = fine.solution[i] + (afresh ? 0 : kept * direction[i]);
      product[i] = fine.outflow<false, double>(i) + ground[i] * fine.solution[i] + (afresh ? 0 : kept * product[i]);
      return TwoSums{direction[i] * residual[i], direction[i] * product[i]};
    });
    curvature_ = line.second;
    const double length = curvature_ == 0 ? 0 : line.first / curvature_;
    const auto left = sum<TwoSums>([=] HEARTH_HD(Index i) {
      temperature[i] += length * direction[i];
      const double remainder = residual[i] -= length * product[i];
      fine.right_side[i] = float(remainder);
      return TwoSums{remainder * remainder, remainder};
    });
    return {std::sqrt(left.first), left.second, overlap.largest};
  }

  void cancel_net_inflow(double net) override {
    if (total_ground_ <= 0) return;
    const double shift = net / total_ground_;
    double* temperature = temperature_.cells();
    each([=] HEARTH_HD(Index i) { temperature[i] += shift; });
  }

  void begin_trapezoid_stage() override {
    if (!start_) {
      for (auto* array : {&history_, &first_slope_, &start_}) *array = {machine_, layout_};
    }
    const Cells<double> cells = cells_;
    double* start = start_.cells();
    double* history = history_.cells();
    double* first_slope = first_slope_.cells();
    each([=] HEARTH_HD(Index i) {
      start[i] = cells.temperature[i];
      history[i] = first_slope[i] = cells.kind_at(i).is_body() ? cells.net_inflow(i) : 0;
    });
  }

  void begin_backward_stage() override {
    const Cells<double> cells = cells_;
    const Stage stage = this->stage();
    double* temperature = temperature_.cells();
    each([=] HEARTH_HD(Index i) {
      stage.history[i] = tr_bdf2::outer / tr_bdf2::diagonal * stage.stored(cells, i);
      // The first guess goes straight on to the end of the step.
      temperature[i] = stage.start[i] + (temperature[i] - stage.start[i]) / (2 * tr_bdf2::diagonal);
    });
  }

  double estimate_error() override {
    const Cells<double> cells = cells_;
    const Stage stage = this->stage();
    const Level fine = multigrid_.finest();
    const double* first_slope = first_slope_.cells();
    each([=] HEARTH_HD(Index i) {
      // The difference from the third-order formula on the same slopes (Hosea and Shampine, 1996).
      const double second_slope = stage.history[i] * tr_bdf2::diagonal / tr_bdf2::outer - first_slope[i];
      const double third_slope = stage.stored(cells, i) - stage.history[i];
      const double gap = (1 - 4 * tr_bdf2::outer) * first_slope[i] + second_slope - 2 * tr_bdf2::diagonal * third_slope;
      fine.right_side[i] = float(gap / (3 * tr_bdf2::diagonal));
    });
    multigrid_.cycle();  // damps the estimate of stiff modes as the step damps the modes themselves
    return sum<SumAndLargest>([=] HEARTH_HD(Index i) { return SumAndLargest{0, std::fabs(fine.solution[i])}; }).largest;
  }

  void abandon_step() override {
    const double* start = start_.cells();
    double* temperature = temperature_.cells();
    each([=] HEARTH_HD(Index i) { temperature[i] = start[i]; });
  }

  // The rest is public only because device lambdas use it.

  struct Stage {
    double rate;
    const double* start;
    double* history;

    /// The heat that a cell has taken up since the start of the step, as a power.
    [[nodiscard]] HEARTH_HD double stored(const Cells<double>& cells, Index i) const {
      return rate * cells.kind_at(i).capacity * (cells.temperature[i] - start[i]);
    }
  };

  /// One cell's share of a Balance, with squares in place of norms.
  HEARTH_HD static Balance balance_of(const Cells<double>& cells, const Stage& stage, Index i) {
    const double power = cells.kind_at(i).power.at(cells.drives);
    Exchange outside{power + cells.plate_inflow(i), cells.plate.loss + stage.rate * cells.kind_at(i).capacity};
    if (stage.rate > 0) outside.inflow += stage.history[i] - stage.stored(cells, i);
    Exchange inside;
    double inflow = std::fmax(power, 0.0) + std::fmax(cells.plate_inflow(i), 0.0);
    double traffic = std::fabs(power);
    HEARTH_UNROLL
    for (int direction = 0; direction < directions; ++direction) {
      const Exchange face = cells.exchange(i, direction);
      if (cells.kind_at(cells.neighbour(i, direction)).is_body()) {
        inside = {inside.inflow + face.inflow, inside.conductance + face.conductance};
      } else {
        outside = {outside.inflow + face.inflow, outside.conductance + face.conductance};
        inflow += std::fmax(face.inflow, 0.0);
      }
      traffic += std::fabs(face.inflow);
    }
    const double net = outside.inflow + inside.inflow;
    const double at_zero = outside.inflow + outside.conductance * cells.temperature[i];
    const double rounding = 4 * DBL_EPSILON * (std::fabs(cells.temperature[i]) + kelvin_at_zero);
    const double floor = rounding * (outside.conductance + inside.conductance);
    return {.residual = net * net,
            .right_side = at_zero * at_zero,
            .residual_floor = floor * floor,
            .net = net,
            .net_floor = rounding * outside.conductance + DBL_EPSILON * traffic,
            .inflow = inflow};
  }

 private:
  [[nodiscard]] Stage stage() const { return {rate_, start_.cells(), history_.cells()}; }

  template <class Visit>
  void each(Visit visit) const {
    machine_.for_each(layout_.columns, layout_.rows, ByIndex<Visit>{layout_.pitch, visit});
  }
  template <class Sum, class Value>
  [[nodiscard]] Sum sum(Value value) const {
    return machine_.template reduce<Sum>(layout_.columns, layout_.rows, ByIndex<Value>{layout_.pitch, value});
  }

  using Array = GridArray<double, Machine>;

  const Machine& machine_;
  Layout layout_;
  Cells<double> cells_;
  Array temperature_;
  Array ground_;  // each cell's conductance to fixed temperatures; its links are those of the finest multigrid level
  Array residual_;
  Array direction_;
  Array product_;
  Array start_;  // this and the next two only once a step is taken
  Array history_;
  Array first_slope_;
  Multigrid<Machine> multigrid_;
  List<Cell, Machine> pins_;
  double rate_ = 0;
  double total_ground_ = 0;
  double curvature_ = 0;
};

}  // namespace hearth
