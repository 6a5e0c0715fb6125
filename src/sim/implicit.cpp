#include "sim/implicit.hpp"

#include <algorithm>
#include <cmath>

#include "physics/conduction/floating.hpp"
#include "scene/formula/pieces.hpp"
#include "sim/irradiation.hpp"

namespace hearth {
namespace {

// As shares of the scene's span of temperatures.
constexpr double local_error = 3e-5;
constexpr double controlled_accuracy = 3e-6;
constexpr double fixed_accuracy = 1e-9;

constexpr int most_failures = 12;  // of Newton's method in a row, each on a quarter of the step before

// In a linear scene each mode's error dies with the mode. A step of this share of the time that is left errs by about
// 1e-4 of the span at the end, however badly it treats a sharp edge or a pulse.
constexpr double harmless_share = 1.0 / 24;
// A cell that finishes melting, or passes a jump in a property, bends sharply. That error stays in a few cells and soon
// fades, so a step that is as short as this share of the scene's own time scale may have this much more.
constexpr double kink_allowance = 200;
constexpr double least_sampled_steps = 256;    // in a run with a formula in both time and place, which has no bounds
constexpr double most_pieces_in_a_step = 1e5;  // summing more would keep an interruption waiting

/// The longest step up to `wanted` that is `last` times a power of two, so that few lengths occur. If such steps cannot
/// add up to `rest`, that takes the place of `last`.
double halved_or_doubled(double last, double wanted, double rest) {
  const double parts = 1024 * rest / last;
  const double unit = parts > 0.5 && std::abs(parts - std::round(parts)) < 1e-5 ? last : rest;
  return std::ldexp(unit, std::ilogb(std::min(wanted, rest) * (1 + step_rounding) / unit));
}

}  // namespace

/// The values that follow the clock, over one step.
struct LoadsOverStep {
  std::vector<double> start;
  std::vector<double> mean;
  std::vector<double> end;

  /// Each value's least-squares line, which has its energy and the right timing.
  static LoadsOverStep fitted(const Loads& loads, double from, double to) {
    LoadsOverStep step;
    for (const auto& [mean, rise] : loads.trends(from, to)) {
      step.start.push_back(mean - rise / 2);
      step.mean.push_back(mean);
      step.end.push_back(mean + rise / 2);
    }
    return step;
  }

  /// For a step without a switch, though one may lie on either end.
  static LoadsOverStep sampled(const Loads& loads, double from, double to) {
    const auto inset = [&](double time) { return std::min(formula::resolution_at(time), (to - from) / 2); };
    return {loads.at(from + inset(from)), fitted(loads, from, to).mean, loads.at(to - inset(to))};
  }

  /// For any step whose end is looked at. A line through a jump would overshoot there.
  static LoadsOverStep limited(const Loads& loads, double from, double to) {
    LoadsOverStep step = sampled(loads, from, to);
    if (loads.smooth_until(from, to) == to) return step;
    const LoadsOverStep line = fitted(loads, from, to);
    for (std::size_t n = 0; n < step.end.size(); ++n) {
      step.end[n] = std::clamp(line.end[n], std::min(step.mean[n], step.end[n]), std::max(step.mean[n], step.end[n]));
    }
    return step;
  }

  /// What makes the two stages' weighted sum the mean, so that the step delivers exactly its energy.
  [[nodiscard]] std::vector<double> first_stage() const {
    std::vector<double> values = mean;
    for (std::size_t n = 0; n < values.size(); ++n) {
      values[n] += (mean[n] - end[n]) * tr_bdf2::diagonal / (1 - tr_bdf2::diagonal);
    }
    return values;
  }
};

struct ImplicitStepper::Step {
  double end = 0;
  LoadsOverStep loads;
  double accuracy = controlled_accuracy;
  bool is_measured = false;  // whether its error is estimated, to size the next step
  bool may_be_rejected = false;
};

bool ImplicitStepper::take_step(Engine& engine, double time, const KeepGoing& keep_going) {
  note_body(engine);
  // A thermostat may divide the step, which still counts as one.
  const std::int64_t steps = engine.steps;
  Outcome outcome = Outcome::taken;
  do {
    const double end = std::min(time, crossing_);
    const Step step{end, LoadsOverStep::limited(engine.model->loads(), engine.time, end), fixed_accuracy};
    outcome = attempt(engine, step, keep_going);
    engine.steps = steps + (engine.time == time ? 1 : 0);
  } while (outcome != Outcome::ended && engine.time < time);
  return outcome == Outcome::taken;
}

bool ImplicitStepper::advance_to(Engine& engine, double time, double first_step, const KeepGoing& keep_going) {
  const Model& model = *engine.model;
  const double start = engine.time;
  const bool is_linear = model.is_linear() && !engine.enclosure;
  const bool errors_fade =
      is_linear && model.scene().thermostats.empty() && model.loads().clock() == 0 && !engine.record;
  const bool repeats = is_linear && engine.backend->equations().favours_repeated_steps();
  note_body(engine);
  while (engine.time < time) {
    const double now = engine.time;
    const double left = time - (model.loads().any_varies() ? now : start);
    const double shortest = std::max(errors_fade ? harmless_share * left : 0, 64 * formula::resolution_at(now));
    const double longest =
        model.loads().clock() != 0 ? (time - model.scene().run.start) / least_sampled_steps : HUGE_VAL;
    const double wanted = std::max(std::min(proposed_step_.value_or(first_step), longest), shortest);
    const double reach = now + 64 * wanted;
    const double smooth_end = model.loads().smooth_until(now, std::min({time, reach, crossing_}));

    Step step;
    if (errors_fade && smooth_end < std::min(time, now + shortest)) {
      step.end = std::min(time, now + std::min(shortest, most_pieces_in_a_step * (smooth_end - now)));
      step.loads = LoadsOverStep::fitted(model.loads(), now, step.end);
    } else {
      const double rest = smooth_end - now;
      last_length_ = repeats && smooth_end < reach ? halved_or_doubled(last_length_, wanted, rest)
                                                   : rest / std::ceil(rest / wanted * (1 - step_rounding));
      step.end = last_length_ >= rest * (1 - step_rounding) ? smooth_end : now + last_length_;
      step.loads = LoadsOverStep::sampled(model.loads(), now, step.end);
      step.is_measured = true;
      step.may_be_rejected = wanted > shortest && step.end - now > shortest;
    }
    const Outcome outcome = attempt(engine, step, keep_going);
    if (outcome == Outcome::ended) return false;
    if (outcome == Outcome::rejected) continue;
    note_body(engine);
    if (engine.time < time && keep_going && !keep_going()) return false;
  }
  return true;
}

ImplicitStepper::Outcome ImplicitStepper::attempt(Engine& engine, const Step& step, const KeepGoing& keep_going) {
  if (step.is_measured) note_surroundings(*engine.model, step.loads.start);
  note_surroundings(*engine.model, step.loads.mean);
  const double rate = 1 / (tr_bdf2::diagonal * (step.end - engine.time));
  if (!has_floating_part_) has_floating_part_ = has_floating_part(*engine.model);
  const Problem stage{{rate, {}, *has_floating_part_}, step.accuracy, hottest_ - coldest_};
  const double start = engine.time;
  std::optional<RunRecord> record = engine.record;
  const auto solve_with = [&](const std::vector<double>& loads, double weight) {
    if (!converge_with(engine, loads, stage, keep_going).finished) return false;
    if (record) add_energy(*record, engine.readings_under(loads), weight * (step.end - start));
    return true;
  };
  const std::vector<double> enclosing = engine.enclosing_temperatures();
  const Margins margins = engine.thermostat_margins();
  crossing_ = HUGE_VAL;

  HeatEquations& equations = engine.backend->equations();
  if (!engine.model->has_varying_materials()) equations.linearise(stage.equations);  // else each round does
  equations.begin_first_stage();
  const auto roll_back = [&] {
    equations.abandon_step();
    engine.set_clock(start);
    engine.radiate();
  };
  Outcome outcome = Outcome::ended;
  try {
    if (solve_with(step.loads.first_stage(), 1 - tr_bdf2::diagonal)) {
      equations.begin_second_stage();
      if (solve_with(step.loads.end, tr_bdf2::diagonal)) {
        if (step.is_measured) engine.radiate(enclosing, step.loads.start);
        outcome = !step.is_measured || control_error(engine, step) ? Outcome::taken : Outcome::rejected;
      }
    }
    if (outcome == Outcome::taken) {
      engine.check_properties();
      // A value may jump at the step's end, and a surface with it.
      if (record) note_peaks(*record, engine.readings_under(step.loads.end), step.end);
      engine.set_clock(step.end);
      engine.radiate();
      // A step that passes a thermostat's limit is tried again, to end there.
      const Margins after = engine.thermostat_margins();
      const double length = (step.end - start) * std::min(first_crossing(margins, after), 0.999);
      const double least = 64 * formula::resolution_at(step.end);
      if (overshoots(after) && step.end - start > 2 * least) {
        crossing_ = start + std::max(length, least);
        outcome = Outcome::rejected;
      }
    }
  } catch (const NotConverged&) {
    roll_back();
    if (++failures_ > most_failures) throw;
    crossing_ = start + (step.end - start) / 4;
    proposed_step_ = crossing_ - start;
    return Outcome::rejected;
  } catch (...) {
    roll_back();
    throw;
  }
  if (outcome == Outcome::taken) {
    ++engine.steps;
    failures_ = 0;
    engine.record = std::move(record);
    if (engine.settle_thermostats()) disturbed_.reset();
  } else {
    roll_back();
  }
  return outcome;
}

double ImplicitStepper::calm_step(const Engine& engine) {
  if (!engine.model->has_varying_materials()) return 0;
  if (!disturbed_) disturbed_ = engine.time;
  const double now = engine.time;
  const double since = now - *disturbed_;
  if (since <= 0) return 0;
  // The longest stretch up to now in which the values were smooth, to a factor of two.
  double smooth = since;
  while (smooth > 1e-6 * since && engine.model->loads().smooth_until(now - smooth, now) < now) smooth /= 2;
  return harmless_share * smooth;
}

bool ImplicitStepper::control_error(Engine& engine, const Step& step) {
  // Use the span from before the step, so that a bad step cannot widen its own tolerance. A still scene has none yet.
  if (hottest_ == coldest_) note_body(engine);
  const double least = 1e-12 * std::max({-coldest_, hottest_, 1.0});
  engine.backend->set_loads(step.loads.start);
  const double error =
      engine.backend->equations().estimate_error() / std::max(local_error * (hottest_ - coldest_), least);
  if (std::isnan(error)) engine.report_not_finite();

  const double length = step.end - engine.time;
  const auto length_for = [&](double relative_error) {
    return length * std::clamp(0.9 / std::cbrt(relative_error), 0.1, 4.0);
  };
  const double calm = calm_step(engine);
  const double scaled = std::max(length_for(error), std::min(calm, length_for(error / kink_allowance)));
  // A step that was cut short to land says little against a longer one.
  proposed_step_ = scaled >= length ? std::max(scaled, proposed_step_.value_or(0)) : scaled;
  return error <= (length <= calm * (1 + step_rounding) ? kink_allowance : 1) || !step.may_be_rejected;
}

void ImplicitStepper::note_surroundings(const Model& model, const std::vector<double>& loads) {
  for (const Kind& kind : model.kinds()) {
    if (kind.has_temperature && kind.temperature.formula == 0) note(kind.temperature.at(loads.data()));
  }
  if (model.scene().domain.faces && model.plate().ambient.formula == 0) note(model.plate().ambient.at(loads.data()));
}

void ImplicitStepper::note_body(const Engine& engine) {
  if (const KindTotals body = engine.body_totals(); body.min <= body.max) {
    note(body.min);
    note(body.max);
  }
}

void ImplicitStepper::note(double temperature) {
  coldest_ = std::min(coldest_, temperature);
  hottest_ = std::max(hottest_, temperature);
}

}  // namespace hearth
