#pragma once

#include <optional>

#include "sim/engine.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// TR-BDF2: second order and L-stable, so a brush stroke does not ring. It remembers what it has learnt of the scene
/// from call to call; start a new one when that changes. Both functions return false if `keep_going` ended them.
class ImplicitStepper {
 public:
  /// One step of a given size.
  bool take_step(Engine& engine, double step, const KeepGoing& keep_going);
  /// Steps under error control, the first no longer than `first_step` and none longer than `longest_step`.
  bool advance_to(Engine& engine, double time, double first_step, double longest_step, const KeepGoing& keep_going);

 private:
  /// Leaves the clock alone. If ended, the temperatures are as they were.
  bool attempt(Engine& engine, double step, double accuracy, const KeepGoing& keep_going);
  bool solve_stage(Engine& engine, double rate, double accuracy, const KeepGoing& keep_going);
  void note_temperatures(const Engine& engine);
  [[nodiscard]] double span() const;

  std::optional<double> proposed_step_;
  double hierarchy_rate_ = 0;
  double coldest_ = HUGE_VAL;
  double hottest_ = -HUGE_VAL;
};

}  // namespace hearth
