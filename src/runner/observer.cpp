#include "runner/observer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/projection.hpp"
#include "scene/resolution.hpp"

namespace hearth {
namespace {

constexpr int interval_per_cost = 100;  // so each task takes at most 1% of a running solver's time
// Unless that would make the readings seem stuck, as it may on a slow machine.
constexpr Clock::duration longest_interval = std::chrono::milliseconds(500);
constexpr int least_interval_per_cost = 20;
constexpr int most_printed_cells = 128;

}  // namespace

double Samples::probe(const std::string& name) const {
  const auto found = std::ranges::find(probes, name, &Named<double>::name);
  return found == probes.end() ? NAN : found->value;
}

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
  tasks_[samples].stale |=
      last.cursor || !last.probes.empty() || !last.profile.empty() || !last.arrows.empty() || view_.cell_values;
  tasks_[range].stale |= view_.range;
  tasks_[readings].stale = true;
}

void Observer::scene_changed() {
  for (Task& task : tasks_) task.stale = true;
}

void Observer::clock_restarted() {
  curves_ = {};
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
  const Field field = simulation.field();
  const std::span all_probes(simulation.scene().probes);
  const auto probes = all_probes.first(std::min(all_probes.size(), most_curves));

  // One request for all the points costs one trip to the GPU.
  std::vector<Point3> points = view_.profile;
  points.insert(points.end(), view_.arrows.begin(), view_.arrows.end());
  for (const Probe& probe : probes) points.push_back(probe.place());
  if (view_.cursor) points.push_back(*view_.cursor);
  const std::vector<Sample> values = field.sample(points);

  Samples taken{.view = view_, .thermostats_on = field.thermostats_on()};
  auto next = values.begin();
  taken.profile.assign(next, next + std::ssize(view_.profile));
  next += std::ssize(view_.profile);
  const auto [right, up] = Projection(field.grid(), view_.viewpoint).axes();
  for (std::size_t n = 0; n < view_.arrows.size(); ++n, ++next) {
    const Point3 flux{next->flux_x, next->flux_y, next->flux_z};
    taken.arrows.push_back({flux[right], flux[up]});
  }
  if (field.scene().flow)
    taken.arrows = field.velocities_at(std::vector<Point>(view_.arrows.begin(), view_.arrows.end()));
  for (const Probe& probe : probes) taken.probes.push_back({probe.name, (next++)->temperature});
  if (view_.cursor) taken.cursor = *next;

  if (view_.cell_values && !field.grid().lines) {
    taken.cells = picture_of(field.grid(), view_.area, most_printed_cells, most_printed_cells, view_.quantity);
    taken.cells.viewpoint = view_.viewpoint;
    taken.cell_values.resize(static_cast<std::size_t>(taken.cells.width) * taken.cells.height);
    field.present(taken.cells, taken.cell_values.data(), Memory::host);
  }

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
  std::vector<std::string> all = grid_warnings(simulation.scene());
  std::ranges::move(simulation.warnings(), std::back_inserter(all));
  measurements_.warnings = std::make_shared<std::vector<std::string>>(std::move(all));
}

}  // namespace hearth
