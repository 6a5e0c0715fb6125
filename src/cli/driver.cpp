#include "cli/driver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "cli/interrupts.hpp"
#include "cli/progress.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth::cli {
namespace {

constexpr double most_records = 1e7;
constexpr double rounding = 1e-9;  // of an interval or a step

class Driver {
 public:
  Driver(const RunArguments& arguments, Simulation& simulation, Recorder& recorder, RunSummary& summary)
      : arguments_(arguments), simulation_(simulation), recorder_(recorder), summary_(summary) {}

  void solve_steady() {
    timed([&] {
      const SolveOutcome outcome = simulation_.solve_steady([&] { return keep_going(std::nullopt); });
      summary_.iterations = outcome.iterations;
      return outcome.finished;
    });
  }

  void step_in_time() {
    const auto& steps = arguments_.steps;
    start_ = simulation_.time();
    end_ = steps ? start_ + *steps * simulation_.step_size() : std::get<double>(*simulation_.scene().run.until);
    if (steps && simulation_.scene().flow) return count_flow_steps(*steps);
    if (!arguments_.every && !recorder_.follows_time()) return advance(end_);
    if (arguments_.per_decade) return record_by_decades(*arguments_.per_decade);

    const double every = arguments_.every.value_or(end_ > start_ ? (end_ - start_) / 100 : 1);
    if (!((end_ - start_) / every <= most_records && std::abs(start_) / every < 1e12)) {
      throw InputError(fmt::format("--every {}: this run would pass the limit of {:.0f} records", every, most_records));
    }
    // Records fall on multiples of `every` on the clock, so a resumed run goes on with the same times and frame
    // numbers.
    auto record = static_cast<std::int64_t>(std::floor(start_ / every + rounding));
    const std::int64_t first_frame = std::min<std::int64_t>(record, 0);
    const bool starts_on_record = start_ / every - record < rounding;
    recorder_.record(simulation_, starts_on_record ? std::optional(record - first_frame) : std::nullopt);
    while (!summary_.interrupted && (steps ? simulation_.steps() < *steps : simulation_.time() < end_)) {
      const double before = simulation_.time();
      const double target = round_to_digits(++record * every, 15);  // 3 × 0.1 is to be 0.3 in the history
      advance(target > end_ - rounding * every ? end_ : target);
      if (simulation_.time() > before) recorder_.record(simulation_, record - first_frame);
    }
  }

 private:
  bool keep_going(std::optional<double> fraction) {
    exit_on_interrupt(false);
    progress_.update(fraction);
    return interrupt_status() == 0;
  }

  /// The times since the start grow by equal factors.
  void record_by_decades(int per_decade) {
    const double first = arguments_.every.value_or(std::pow(10, std::floor(std::log10(end_ - start_)) - 6));
    recorder_.record(simulation_, 0);
    for (std::int64_t record = 0; !summary_.interrupted && simulation_.time() < end_; ++record) {
      const double before = simulation_.time();
      const double elapsed = round_to_digits(first * std::pow(10, double(record) / per_decade), 6);
      advance(elapsed > (1 - rounding) * (end_ - start_) ? end_ : start_ + elapsed);
      if (simulation_.time() > before) recorder_.record(simulation_, record + 1);
    }
  }

  /// A flow's steps vary, so nobody knows when they will end. A record follows the first that reaches its time.
  void count_flow_steps(std::int64_t steps) {
    const double every = arguments_.every.value_or(HUGE_VAL);
    const std::int64_t batch = arguments_.every || !recorder_.follows_time() ? steps : 1 + (steps - 1) / 100;
    const auto record = [&] {
      return std::int64_t(std::clamp(std::floor(simulation_.time() / every + rounding), -1e15, 1e15));
    };
    const std::int64_t first_frame = std::min<std::int64_t>(record(), 0);
    recorder_.record(simulation_, record() - first_frame);
    while (!summary_.interrupted && simulation_.steps() < steps) {
      timed([&, last = record()] {
        const auto goes_on = [&] { return keep_going(double(simulation_.steps()) / double(steps)); };
        simulation_.take_steps(std::min(batch, steps - simulation_.steps()),
                               [&] { return goes_on() && record() == last; });
        return goes_on();
      });
      recorder_.record(simulation_, record() - first_frame);
    }
  }

  /// Lands on `time` or, when the run is counted in steps, on the first step that reaches it.
  void advance(double time) {
    const KeepGoing report_progress = [&] { return keep_going((simulation_.time() - start_) / (end_ - start_)); };
    timed([&] {
      if (has_started_ && !report_progress()) return false;
      if (!arguments_.steps) return simulation_.advance_to(time, report_progress);
      const std::int64_t left = *arguments_.steps - simulation_.steps();
      const double needed = std::ceil((time - simulation_.time()) / simulation_.step_size() - rounding);
      const bool is_last = time == end_ || needed >= static_cast<double>(left);
      return simulation_.take_steps(is_last ? left : static_cast<std::int64_t>(std::max(needed, 0.0)), report_progress);
    });
  }

  /// `solve` says whether it finished.
  void timed(const std::function<bool()>& solve) {
    simulation_.wait();  // a GPU may still be laying out the scene, which is no part of the solve
    const auto started = std::chrono::steady_clock::now();
    // A solver sets itself up before it first asks whether to go on, which takes seconds on a large grid.
    exit_on_interrupt(!has_started_);
    summary_.interrupted = !solve();
    exit_on_interrupt(false);
    has_started_ = true;
    simulation_.wait();
    summary_.wall_seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    simulation_.check_finite();
  }

  const RunArguments& arguments_;
  Simulation& simulation_;
  Recorder& recorder_;
  RunSummary& summary_;
  ProgressBar progress_;
  bool has_started_ = false;
  double start_ = 0;
  double end_ = 0;
};

}  // namespace

void drive(const RunArguments& arguments, Simulation& simulation, Recorder& recorder, RunSummary& summary) {
  Driver driver(arguments, simulation, recorder, summary);
  simulation.scene().run.is_steady() ? driver.solve_steady() : driver.step_in_time();
}

}  // namespace hearth::cli
