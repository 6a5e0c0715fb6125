#include "sim/implicit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/error.hpp"

namespace hearth {
namespace {

// As shares of the scene's span of temperatures.
constexpr double local_error = 3e-5;
constexpr double controlled_accuracy = 3e-6;
constexpr double fixed_accuracy = 1e-9;

// In a linear scene that does not change, each mode's error dies with the mode. This many equal steps then keep the
// error at their end near 1e-4 of the span, however badly the first ones treat a sharp edge.
constexpr double steps_for_any_linear_scene = 24;
constexpr int most_iterations = 5000;

}  // namespace

bool ImplicitStepper::take_step(Engine& engine, double step, const KeepGoing& keep_going) {
  note_temperatures(engine);
  if (!attempt(engine, step, fixed_accuracy, keep_going)) return false;
  engine.time += step;
  ++engine.steps;
  return true;
}

bool ImplicitStepper::advance_to(Engine& engine, double time, double first_step, double longest_step,
                                 const KeepGoing& keep_going) {
  const double shortest_step = engine.model->is_linear_and_constant()
                                   ? (time - engine.time) / steps_for_any_linear_scene
                                   : 1e-13 * std::max(std::abs(engine.time), std::abs(time));
  note_temperatures(engine);
  while (engine.time < time) {
    const double wanted = std::max(std::min(proposed_step_.value_or(first_step), longest_step), shortest_step);
    const double steps_left = std::ceil((time - engine.time) / wanted * (1 - 1e-9));
    const double step = (time - engine.time) / steps_left;
    if (!attempt(engine, step, controlled_accuracy, keep_going)) return false;

    // The span is taken before the step, or a wild one would excuse itself. Only a still scene has none to go by.
    if (hottest_ == coldest_) note_temperatures(engine);
    Equations& equations = engine.backend->equations();
    const double error = equations.estimate_error() / (local_error * span());
    const double scaled = step * std::clamp(0.9 / std::cbrt(error), 0.1, 4.0);
    if (error > 1 && wanted > shortest_step) {
      proposed_step_ = scaled;
      equations.abandon_step();
      engine.drive_at(engine.time);
      continue;
    }
    proposed_step_ = scaled >= step ? std::max(scaled, wanted) : scaled;  // a step cut short to land says little
    engine.time = steps_left == 1 ? time : engine.time + step;
    ++engine.steps;
    note_temperatures(engine);
    if (engine.time < time && keep_going && !keep_going()) return false;
  }
  return true;
}

bool ImplicitStepper::attempt(Engine& engine, double step, double accuracy, const KeepGoing& keep_going) {
  Equations& equations = engine.backend->equations();
  const double rate = 1 / (tr_bdf2::diagonal * step);
  equations.begin_trapezoid_stage();
  equations.linearise(rate, {});
  if (rate > 1.5 * hierarchy_rate_ || rate < hierarchy_rate_ / 1.5 || engine.model->radiates()) {
    equations.build_hierarchy();
    hierarchy_rate_ = rate;
  }

  engine.drive_at(engine.time + 2 * tr_bdf2::diagonal * step);
  bool solved = solve_stage(engine, rate, accuracy, keep_going);
  if (solved) {
    equations.begin_backward_stage();
    engine.drive_at(engine.time + step);
    solved = solve_stage(engine, rate, accuracy, keep_going);
  }
  if (!solved) {
    equations.abandon_step();
    engine.drive_at(engine.time);
  }
  return solved;
}

bool ImplicitStepper::solve_stage(Engine& engine, double rate, double accuracy, const KeepGoing& keep_going) {
  Equations& equations = engine.backend->equations();
  const double rounding = 1e-13 * std::max({1.0, std::abs(coldest_), std::abs(hottest_)});
  std::optional<double> goal;
  // With radiation each round is a step of Newton's method, and the last one finds nothing left to correct.
  for (int iterations = 0;;) {
    const Balance balance = equations.measure();
    if (!std::isfinite(balance.residual)) engine.report_not_finite();
    if (balance.residual <= balance.residual_floor) {
      equations.cancel_net_inflow(balance.net);
      return true;
    }
    Progress progress;
    double first_correction = 0;
    int in_round = 0;
    do {
      if (keep_going && !keep_going()) return false;
      if (++iterations > most_iterations) {
        throw RunError(fmt::format("an implicit step did not converge at t = {:g} s", engine.time));
      }
      progress = equations.iterate(in_round == 0);
      if (!std::isfinite(progress.residual)) engine.report_not_finite();
      if (in_round++ == 0) first_correction = progress.largest_correction;
      // A step may change far less than the span, or make the span.
      if (!goal)
        goal = std::max(rounding, std::min(accuracy * std::max(span(), first_correction), first_correction / 30));
    } while (progress.largest_correction > std::max(*goal, engine.model->radiates() ? first_correction / 100 : 0));

    if (!engine.model->radiates() || first_correction <= *goal) {
      equations.cancel_net_inflow(progress.net);
      return true;
    }
    equations.linearise(rate, {});
  }
}

void ImplicitStepper::note_temperatures(const Engine& engine) {
  const auto note = [&](double temperature) {
    coldest_ = std::min(coldest_, temperature);
    hottest_ = std::max(hottest_, temperature);
  };
  const Model& model = *engine.model;
  if (const KindTotals body = engine.body_totals(); body.min <= body.max) {
    note(body.min);
    note(body.max);
  }
  for (const Kind& kind : model.kinds()) {
    if (kind.has_temperature) note(kind.temperature.at(model.drive_values().data()));
  }
  if (model.plate().loss > 0) note(model.plate().ambient.at(model.drive_values().data()));
}

double ImplicitStepper::span() const { return std::max(hottest_ - coldest_, 1e-6); }

}  // namespace hearth
