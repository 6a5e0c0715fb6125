#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "figure/probe_curves.hpp"
#include "figure/samples.hpp"
#include "runner/pacer.hpp"

namespace hearth {

/// Shared and never changed, so a copy is cheap. No pointer is null.
struct Measurements {
  std::shared_ptr<const Samples> samples = std::make_shared<Samples>();
  std::shared_ptr<const ProbeCurves> curves = std::make_shared<ProbeCurves>();
  std::shared_ptr<const Readings> readings = std::make_shared<Readings>();
  std::shared_ptr<const std::vector<std::string>> warnings = std::make_shared<std::vector<std::string>>();
  std::optional<Interval> range;  // of the requested quantity
};

/// Measures a simulation often enough to look live, but with only a small share of the solver's time.
class Observer {
 public:
  /// `reference` gives the field that a difference is taken from, while one is shown.
  explicit Observer(std::function<std::optional<Field>()> reference) : reference_(std::move(reference)) {}

  void set_view(ViewRequest view);
  [[nodiscard]] const ViewRequest& view() const { return view_; }
  void field_changed();
  void scene_changed();
  void clock_restarted(ProbeCurves curves = {});
  [[nodiscard]] const ProbeCurves& curves() const { return curves_; }
  /// A steady solve replaces the temperatures of this time, so the curves take no more readings until the clock moves.
  void skip_curves_at(double time) { skipped_time_ = time; }

  /// When the next measurement should be taken, if any is out of date. An idle solver has more time to spare.
  [[nodiscard]] std::optional<Clock::time_point> next_due(bool solver_running) const;
  /// Takes those that are due, and says whether there were any.
  bool measure(const Simulation& simulation, bool solver_running);
  [[nodiscard]] const Measurements& measurements() const { return measurements_; }

 private:
  struct Task {
    void (Observer::*take)(const Simulation&);
    Clock::duration least_interval;
    bool stale = true;
    Clock::time_point done{};
    std::array<Clock::duration, 2> costs{};  // the last two, as one alone may have been interrupted

    [[nodiscard]] Clock::time_point due(bool solver_running) const;
  };
  enum TaskIndex { samples, range, readings, warnings };

  void take_samples(const Simulation& simulation);
  void take_range(const Simulation& simulation);
  void take_readings(const Simulation& simulation);
  void take_warnings(const Simulation& simulation);

  std::array<Task, 4> tasks_{{{&Observer::take_samples, std::chrono::milliseconds(30)},
                              {&Observer::take_range, std::chrono::milliseconds(30)},
                              {&Observer::take_readings, std::chrono::milliseconds(100)},
                              {&Observer::take_warnings, std::chrono::milliseconds(500)}}};
  std::function<std::optional<Field>()> reference_;
  ViewRequest view_;
  ProbeCurves curves_;
  std::optional<double> skipped_time_;
  Measurements measurements_;
};

}  // namespace hearth
