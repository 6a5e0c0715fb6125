#include "runner/observer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "report/report.hpp"

namespace hearth {
namespace {

constexpr int interval_per_cost = 100;  // so each task takes at most 1% of a running solver's time
// Unless that would make the readings seem stuck, as it may on a slow machine.
constexpr Clock::duration longest_interval = std::chrono::milliseconds(500);
constexpr int least_interval_per_cost = 20;

}  // namespace

Clock::time_point Observer::Task::due(bool solver_running) const {
  const Clock::duration cost = std::min(costs[0], costs[1]);
  if (!solver_running) return done + 2 * cost;
  const Clock::duration interval =
      std::min(interval_per_cost * cost, std::max(longest_interval, least_interval_per_cost * cost));
  return done + std::max(least_interval, interval);
}

void Observer::set_view(ViewRequest view) {
  if (view.quantity != view_.quantity || view.range != view_.range) {
    tasks_[range].stale = true;
    measurements_.range.reset();
  }
  tasks_[samples].stale = true;
  view_ = std::move(view);
}

void Observer::field_changed() {
  // Skip a task with nothing to read, since it would still synchronise with the GPU.
  const Samples& last = *measurements_.samples;
  tasks_[samples].stale |= last.cursor || !last.probes.empty() || !last.profile.empty() || !last.arrows.empty() ||
                           view_.cell_values || view_.isotherms || view_.difference;
  tasks_[range].stale |= view_.range;
  tasks_[readings].stale = true;
}

void Observer::scene_changed() {
  for (Task& task : tasks_) task.stale = true;
}

void Observer::clock_restarted(ProbeCurves curves) {
  curves_ = std::move(curves);
  skipped_time_.reset();
  for (Task& task : tasks_) task = {task.take, task.least_interval};
}

std::optional<Clock::time_point> Observer::next_due(bool solver_running) const {
  std::optional<Clock::time_point> earliest;
  for (const Task& task : tasks_) {
    if (task.stale) earliest = std::min(earliest.value_or(Clock::time_point::max()), task.due(solver_running));
  }
  return earliest;
}

bool Observer::measure(const Simulation& simulation, bool solver_running) {
  bool measured = false;
  for (Task& task : tasks_) {
    if (!task.stale || Clock::now() < task.due(solver_running)) continue;
    task.stale = false;    // first, so that one that throws is not tried again at once
    simulation.fence()();  // steps under way are no part of the cost
    const auto start = Clock::now();
    (this->*task.take)(simulation);
    task.done = Clock::now();
    task.costs = {task.done - start, task.costs[0]};
    measured = true;
  }
  return measured;
}

void Observer::take_samples(const Simulation& simulation) {
  const std::optional<Field> reference = reference_();
  Samples taken = samples_of(simulation.field(), reference ? &*reference : nullptr, view_);
  if (simulation.time() != skipped_time_) curves_.record(simulation.time(), taken.probes);
  measurements_.curves = std::make_shared<ProbeCurves>(curves_);
  measurements_.samples = std::make_shared<Samples>(std::move(taken));
}

void Observer::take_range(const Simulation& simulation) {
  if (view_.range) measurements_.range = simulation.field().range_of(view_.quantity);
}

void Observer::take_readings(const Simulation& simulation) {
  measurements_.readings = std::make_shared<Readings>(simulation.readings());
  if (!std::isfinite(measurements_.readings->temperature.mean)) simulation.check_finite();
}

void Observer::take_warnings(const Simulation& simulation) {
  measurements_.warnings = std::make_shared<std::vector<std::string>>(warnings_before_run(simulation));
}

}  // namespace hearth
