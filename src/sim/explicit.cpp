#include "sim/explicit.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "scene/error.hpp"
#include "sim/tiers.hpp"

namespace hearth {
namespace {

constexpr double batch_seconds = 0.02;
constexpr double most_steps_between_looks = 16;  // at the thermostats
constexpr int batches_between_checks = 64;
constexpr double means_a_second = 4e6;  // of one load over one step, on the host

std::int64_t batch_size(const Engine& engine) {
  // Small grids are bound by launches.
  const double cells = std::max(double(engine.model->grid().cells()), 16384.0);
  const LaunchReport launch = engine.backend->launch_report();
  const Tier tier = launch.steps_per_pass > 1 && engine.model->can_be_fused() ? Tier::fused : Tier::general;
  const double step_seconds = std::max(cost_of(tier) * cells / engine.backend->cells_a_second(),
                                       (engine.model->loads().count() - 1) / means_a_second);
  const int per_pass = launch.steps_per_pass;
  return std::int64_t(std::clamp(batch_seconds / step_seconds / per_pass, 1.0, 1024.0)) * per_pass;
}

}  // namespace

bool take_explicit_steps(Engine& engine, double step, std::int64_t count, const KeepGoing& keep_going) {
  const double start = engine.time;
  std::int64_t batch = engine.record ? 1 : batch_size(engine);
  std::function<void()> batch_before;
  Margins margins = engine.thermostat_margins();
  std::int64_t until_a_look = margins.empty() ? batch : 1;
  for (std::int64_t done = 0, batches = 1; done < count; ++batches) {
    const std::int64_t steps = std::min({batch, until_a_look, count - done});
    std::vector<double> means;
    try {
      // Each step takes the mean of each value that follows the clock, and so delivers exactly its energy.
      if (engine.model->loads().any_varies()) means = engine.model->loads().means({start, step, done, int(steps)});
      engine.set_clock(start + double(done + steps) * step);
    } catch (const RunError&) {
      if (steps == 1) throw;
      batch = steps / 2;  // so that the steps before a formula fails are taken
      continue;
    }
    if (engine.record) {
      add_energy(*engine.record, engine.readings_under(means.empty() ? engine.model->load_values() : means), step);
      engine.set_clock(engine.time);
    }
    engine.backend->step(step, steps, means);
    engine.record_peaks();
    done += steps;
    engine.steps += steps;
    if (!margins.empty()) {
      // The probes are read twice before a crossing is due, which brings the switch within one step of it.
      const Margins after = engine.thermostat_margins();
      const double due = (first_crossing(margins, after) - 1) * double(steps);
      const bool has_switched = switched(engine.model->thermostats_on(), after) != engine.model->thermostats_on();
      until_a_look = std::int64_t(std::clamp(due / 2, 1.0, std::min(2.0 * double(steps), most_steps_between_looks)));
      margins = has_switched && engine.settle_thermostats() ? engine.thermostat_margins() : after;
    }
    if (done == count) break;

    // One batch stays queued behind the one that runs. More would only delay an interruption.
    if (const auto wait = std::exchange(batch_before, engine.backend->fence())) wait();
    if (batches % batches_between_checks == 0) engine.check_finite();
    if (keep_going && !keep_going()) return false;
  }
  return true;
}

}  // namespace hearth
