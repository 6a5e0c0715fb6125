#include "sim/explicit.hpp"

#include <algorithm>
#include <utility>

namespace hearth {
namespace {

constexpr double batch_seconds = 0.02;
constexpr int batches_between_checks = 64;

std::int64_t batch_size(const Engine& engine) {
  // Small grids are bound by launches, and the general kernel by its double precision and divisions.
  const double cells = std::max(double(engine.model->grid().cells()), 16384.0);
  const double steps = batch_seconds * engine.backend->pace().cells_a_second / cells;
  const int per_pass = engine.backend->launch_report().steps_per_pass;
  if (per_pass == 1) return std::int64_t(std::clamp(steps / 30, 1.0, 1024.0));
  return std::int64_t(std::clamp(steps / per_pass, 1.0, 1024.0)) * per_pass;
}

void take_batch(Engine& engine, double step, std::int64_t count) {
  if (engine.model->is_linear_and_constant()) return engine.backend->step(step, count);
  // At the middle of each step, so that a table gives exactly its energy.
  std::vector<double> drives;
  for (std::int64_t n = 0; n < count; ++n)
    engine.model->drives().evaluate(engine.time + (double(n) + 0.5) * step, drives);
  engine.backend->step_general(step, drives);
}

}  // namespace

bool take_explicit_steps(Engine& engine, double step, std::int64_t count, const KeepGoing& keep_going) {
  const double start = engine.time;
  const std::int64_t batch = batch_size(engine);
  std::function<void()> batch_before;
  for (std::int64_t done = 0, batches = 1; done < count; ++batches) {
    const std::int64_t steps = std::min(batch, count - done);
    take_batch(engine, step, steps);
    done += steps;
    engine.steps += steps;
    engine.time = start + double(done) * step;
    engine.drive_at(engine.time);
    if (done == count) break;

    // One batch stays queued behind the one that runs. More would only delay an interruption.
    if (const auto wait = std::exchange(batch_before, engine.backend->fence())) wait();
    if (batches % batches_between_checks == 0) engine.check_finite();
    if (keep_going && !keep_going()) return false;
  }
  return true;
}

}  // namespace hearth
