#include "sim/flow_steps.hpp"

#include <algorithm>

#include "raster/driven_faces.hpp"

namespace hearth {
namespace {

constexpr double growth = 1.2;          // from one step to the next
constexpr double most_heat_steps = 32;  // in one step of the flow
constexpr double most_steps_under_one_irradiation = 16;

double side_of(const Model& model) { return model.grid().metric.spacing[along_x]; }
double gravity_of(const Model& model) {
  return std::hypot(model.scene().flow->gravity.x, model.scene().flow->gravity.y);
}

/// The rate at which heaters within the fluid would set it moving, with these loads.
double heating_rate(const Model& model, const std::vector<double>& loads) {
  double fastest = 0;  // of the lightness
  for (const Kind& kind : model.kinds()) {
    if (kind.is_fluid())
      fastest = std::max(fastest, std::abs(kind.expansion * kind.power.at(loads.data()) / kind.capacity));
  }
  return std::cbrt(10 * gravity_of(model) * fastest / side_of(model));
}

/// Gives the cells their radiation as plain watts, which keeps energy exactly. Returns for how long that may stand.
double freeze_radiation(Engine& engine) {
  const std::vector<double> temperatures = engine.enclosing_temperatures();
  engine.solve_enclosure(temperatures, engine.model->load_values());
  const std::vector<Cell>& cells = engine.enclosure->cells();
  std::vector<Source> sources = engine.enclosure->sources();
  double fastest = 0;
  for (std::size_t n = 0; n < sources.size(); ++n) {
    const double capacity = engine.model->kinds()[engine.model->map().at(cells[n])].capacity;
    fastest = std::max(fastest, sources[n].conductance / (capacity * engine.model->grid().metric.volume(cells[n])));
    sources[n] = {sources[n].power - sources[n].conductance * temperatures[n], 0};
  }
  engine.backend->set_sources(cells, sources);
  return 0.3 / fastest;
}

}  // namespace

FlowRates FlowRates::of(Engine& engine) {
  const Model& model = *engine.model;
  const Motion motion = engine.backend->flow().measure();
  if (!std::isfinite(motion.sweep)) engine.report_not_finite();
  const double side = side_of(model);
  FlowRates rates{.crossing = motion.sweep / side,
                  .buoyant = std::sqrt(gravity_of(model) * (motion.lightest - motion.heaviest) / side),
                  .motion = motion};
  for (const Kind& kind : model.kinds()) {
    if (!kind.is_fluid()) continue;
    rates.viscous = std::max(rates.viscous, kind.viscosity / (side * side));
    rates.thermal = std::max(rates.thermal, 1 / (std::ranges::min(kind.resistivity) * kind.capacity * side * side));
  }
  const int cells_across = std::min(model.grid().columns, model.grid().rows);
  rates.speed = std::max<double>(motion.speed, std::min(rates.viscous, rates.thermal) * side / cells_across);
  return rates;
}

// Heun's method with van Leer's limiter is stable up to a Courant number of about 0.87.
double FlowRates::longest_step() const { return 1 / std::max(1.4 * crossing + 4.4 * viscous, 1.4 * buoyant); }
double FlowRates::longest_heat_step(double conduction_limit) const {
  return 1 / (1.4 * crossing + 1.05 / conduction_limit + motion.at_walls);
}

double FlowStepper::step_size(const Engine& engine) const {
  constexpr double first_speed = 10;  // m/s; nothing is known yet, so the first step allows for a gale
  return last_step_ > 0 ? last_step_ : side_of(*engine.model) / first_speed;
}

double FlowStepper::choose_step(Engine& engine, const FlowRates& rates, double conduction_limit, double until) {
  const Model& model = *engine.model;
  double step = std::min({growth * step_size(engine), rates.longest_step(),
                          most_heat_steps * rates.longest_heat_step(conduction_limit),
                          model.scene().run.step.value_or(HUGE_VAL)});
  step = std::min(step, 1 / heating_rate(model, model.loads().means({engine.time, step, 0, 1})));
  if (driven_faces_vary(model.scene())) {
    const auto outruns = [&](const DrivenFace& face) {
      return face.role != DrivenFace::Role::opening && 1.4 * std::abs(face.value) * step > side_of(model);
    };
    while (std::ranges::any_of(driven_faces(model, engine.time + step), outruns)) step /= 2;
  }
  if (engine.enclosure && engine.time >= radiated_until_) {
    const double lasts = freeze_radiation(engine);
    step = std::min(step, lasts);
    radiated_until_ = engine.time + std::min(lasts, most_steps_under_one_irradiation * step) - step;
  }
  last_step_ = step;
  // Equal steps, since a very short last one would make noise of the pressure.
  return std::isfinite(until) ? (until - engine.time) / std::ceil((until - engine.time) / step) : step;
}

bool FlowStepper::take_step(Engine& engine, double conduction_limit, double until, const KeepGoing& keep_going) {
  const double start = engine.time;
  const double mean_from = engine.model->scene().run.mean_from.value_or(HUGE_VAL);
  // Read before the step, since a thermostat switches after it.
  const std::optional<Readings> readings =
      start >= mean_from || engine.record ? std::optional(engine.field().readings()) : std::nullopt;
  const double end = start < mean_from ? std::min(until, mean_from) : until;
  bool is_taken = true;
  if (fast_forward_.is_due()) {
    has_fast_forwarded_ = true;
    radiated_until_ = -HUGE_VAL;
    is_taken = fast_forward_.take_frozen_step(engine, end, keep_going);
  } else {
    follow_flow(engine, conduction_limit, end);
  }
  if (start >= mean_from && engine.time > start) mean_.add(*readings, start, engine.time);
  if (engine.record) add_energy(*engine.record, *readings, engine.time - start);
  engine.record_peaks();
  return is_taken;
}

void FlowStepper::follow_flow(Engine& engine, double conduction_limit, double until) {
  const Model& model = *engine.model;
  const FlowRates rates = FlowRates::of(engine);
  const double step = choose_step(engine, rates, conduction_limit, until);
  const double end = step >= until - engine.time ? until : engine.time + step;
  const std::vector<double> loads = model.loads().means({engine.time, step, 0, 1});

  if (driven_faces_vary(model.scene())) engine.backend->flow().drive(driven_faces(model, end));
  if (model.loads().any_varies()) engine.backend->set_loads(loads);
  FlowEquations& flow = engine.backend->flow();
  const double accuracy = flow.rounding() > 1e-10 ? 1e-3 : 3e-5;
  flow.step_momentum(step, accuracy * rates.speed);
  const int parts = int(std::ceil(step / rates.longest_heat_step(conduction_limit)));
  for (int part = 0; part < parts; ++part) flow.step_heat(step / parts, true);
  if (carries_smoke_) flow.step_smoke(step, rates.motion);
  engine.set_clock(end);
  ++engine.steps;
  if (model.scene().flow->fast_forward) fast_forward_.note_flow_step(engine, rates, step);
  if (!engine.settle_thermostats()) return;
  radiated_until_ = -HUGE_VAL;
  fast_forward_.restart();
}

void FlowStepper::note_edit() {
  radiated_until_ = -HUGE_VAL;
  fast_forward_.restart();
  mean_ = {};
}

void FlowStepper::complete(Readings& readings) const {
  readings.mean = mean_.mean();
  if (!has_fast_forwarded_) return;
  readings.doubts.emplace_back(
      "the clock was fast-forwarded, with the flow followed only now and then. Energy is kept, but temperatures may be "
      "off by a few hundredths of their span");
}

void FlowStepper::finish(Engine& engine) {
  FlowRates::of(engine);
  engine.radiate();
  radiated_until_ = -HUGE_VAL;
}

}  // namespace hearth
