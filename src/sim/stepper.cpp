#include "sim/stepper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/error.hpp"
#include "sim/explicit.hpp"
#include "sim/tiers.hpp"

namespace hearth {
namespace {

constexpr double share_of_limit = 0.875;  // at the limit itself a checkerboard never fades
// Forward Euler is off by about 0.3 / steps of the span, whatever the grid.
constexpr double fewest_explicit_steps = 1000;
constexpr double most_steps = 1e18;

std::int64_t countable(double steps, double step) {
  if (steps < most_steps) return std::int64_t(steps);
  throw InputError(
      fmt::format("that time is {:.1e} steps of {:g} s away, past the limit of {:.0e}", steps, step, most_steps));
}

/// How far past the temperatures that the body and its surroundings have reached its materials are looked at, for the
/// explicit limit.
double margin_for(Interval reached) { return std::max(10.0, (reached.high - reached.low) / 4); }

}  // namespace

void Stepper::note_reset() {
  implicit_ = {};
  flow_ = {};
  watched_batch_ = 1;
  if (engine_.model->has_varying_materials()) limit_.assume({}, *engine_.model);
  started_ = disturbed_ = engine_.time;
}

void Stepper::note_edit(Rows changed) {
  limit_.invalidate(changed);
  implicit_ = {};
  flow_.note_edit();
  watched_batch_ = 1;
  disturbed_ = engine_.time;
}

double Stepper::explicit_limit() {
  const Model& model = *engine_.model;
  if (model.has_varying_materials()) {
    const KindTotals body = engine_.body_totals();
    if (!std::isfinite(body.sum)) engine_.report_not_finite();
    reached_ = {body.min, body.max};
    for (const Kind& kind : model.kinds()) {
      if (!kind.has_temperature || kind.temperature.formula != 0) continue;
      const double outside = kind.temperature.at(model.load_values().data());
      reached_ = {std::min(reached_.low, outside), std::max(reached_.high, outside)};
    }
    const double margin = margin_for(reached_);
    if (reached_.low - margin < limit_.assumed().low || reached_.high + margin > limit_.assumed().high) {
      limit_.assume({reached_.low - 2 * margin, reached_.high + 2 * margin}, model);
    }
  }
  return limit_.at_any_temperature(model);
}

double Stepper::step_size() {
  if (engine_.model->scene().flow) return flow_.step_size(engine_);
  const double limit = explicit_limit();
  return engine_.model->scene().run.step.value_or(std::isfinite(limit) ? share_of_limit * limit : 1);
}

bool Stepper::take_steps(std::int64_t count, const KeepGoing& keep_going) {
  if (engine_.model->scene().flow) return take_flow_steps(count, HUGE_VAL, keep_going);
  if (engine_.model->has_varying_materials())
    return take_watched_steps(engine_.model->scene().run.step, count, keep_going);
  return take_equal_steps(step_size(), count, keep_going);
}

bool Stepper::take_flow_steps(std::int64_t count, double until, const KeepGoing& keep_going) {
  const double limit = limit_.at_any_temperature(*engine_.model);
  const std::int64_t before = engine_.steps;
  const auto is_done = [&] { return engine_.steps - before >= count || engine_.time >= until; };
  while (!is_done() && flow_.take_step(engine_, limit, until, keep_going)) {
    if (!is_done() && keep_going && !keep_going()) break;
  }
  flow_.finish(engine_);
  return is_done();
}

bool Stepper::advance_to(double time, const KeepGoing& keep_going) {
  if (engine_.model->scene().flow) return take_flow_steps(INT64_MAX, time, keep_going);
  const std::optional<double> fixed = engine_.model->scene().run.step;
  while (engine_.time < time) {
    const double landing = fixed ? engine_.model->loads().next_point(engine_.time, time) : time;
    if (!(fixed ? reach_by_fixed_steps(landing, *fixed, keep_going) : reach_by_chosen_steps(landing, keep_going))) {
      return false;
    }
    engine_.set_clock(landing);
    if (landing < time && keep_going && !keep_going()) return false;
  }
  return true;
}

bool Stepper::take_watched_steps(std::optional<double> fixed, std::int64_t count, const KeepGoing& keep_going) {
  const std::int64_t most = engine_.model->loads().any_varies() ? 32 : 4096;
  double limit = explicit_limit();
  if (watched_batch_ == 1) engine_.check_properties();
  for (std::int64_t done = 0; done < count;) {
    const Interval before = reached_;
    const double step = fixed.value_or(std::isfinite(limit) ? share_of_limit * limit : 1);
    const std::int64_t steps = std::min(watched_batch_, count - done);
    if (!take_equal_steps(step, steps, keep_going)) return false;
    done += steps;
    engine_.check_properties();
    limit = explicit_limit();
    const double spread = std::max({before.low - reached_.low, reached_.high - before.high, 0.0}) / margin_for(before);
    watched_batch_ =
        std::int64_t(std::clamp(double(steps) / (2 * spread), 1.0, double(std::min(8 * watched_batch_, most))));
    if (done < count && keep_going && !keep_going()) return false;
  }
  return true;
}

bool Stepper::take_fixed_steps(double step, std::int64_t count, const KeepGoing& keep_going) {
  return engine_.model->has_varying_materials() ? take_watched_steps(step, count, keep_going)
                                                : take_equal_steps(step, count, keep_going);
}

bool Stepper::take_equal_steps(double step, std::int64_t count, const KeepGoing& keep_going) {
  const Model& model = *engine_.model;
  const auto within = [&](double limit) { return step <= limit * (1 + step_rounding); };
  const bool may_be_explicit = model.can_step_explicitly();
  if (within(limit_.at_any_temperature(model)) && may_be_explicit)
    return take_explicit_steps(engine_, step, count, keep_going);

  const double start = engine_.time;
  for (std::int64_t done = 1; done <= count; ++done) {
    // A radiating surface's limit falls as it warms, so it is looked at before each step.
    const bool is_stable =
        may_be_explicit && model.has_changing_films() && within(limit_.up_to(model, engine_.body_totals().max));
    const double end = start + double(done) * step;
    if (!(is_stable ? take_explicit_steps(engine_, end - engine_.time, 1, {})
                    : implicit_.take_step(engine_, end, keep_going))) {
      return false;
    }
    if (done < count && keep_going && !keep_going()) return false;
  }
  return true;
}

bool Stepper::reach_by_fixed_steps(double time, double step, const KeepGoing& keep_going) {
  const double steps = (time - engine_.time) / step;
  const double slack = step_rounding + 1e-15 * std::abs(time) / step;
  if (!take_fixed_steps(step, countable(std::floor(steps + slack), step), keep_going)) return false;
  const double rest = time - engine_.time;
  return (rest <= slack * step && steps >= 0.5) || take_fixed_steps(rest, 1, keep_going);
}

bool Stepper::reach_by_chosen_steps(double time, const KeepGoing& keep_going) {
  const Model& model = *engine_.model;
  const double interval = time - engine_.time;
  const double stable = share_of_limit * explicit_limit();
  const double explicit_steps = std::ceil(interval / std::min(stable, (time - started_) / fewest_explicit_steps));
  // The longer a scene has been left alone, the smoother it is and the longer its implicit steps.
  const double implicit_steps = std::max(1.0, 24 * interval / (time - disturbed_));
  const bool must_be_explicit = model.can_step_explicitly() && !engine_.backend->equations_fit();
  if (cheapest_tier(model, explicit_steps, implicit_steps) != Tier::implicit || must_be_explicit) {
    const double step = interval / explicit_steps;
    return take_fixed_steps(step, countable(explicit_steps, step), keep_going);
  }
  return implicit_.advance_to(engine_, time, std::min(4 * stable, interval), keep_going);
}

}  // namespace hearth
