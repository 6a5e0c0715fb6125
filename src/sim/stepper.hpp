#pragma once

#include "physics/conduction/step_limit.hpp"
#include "sim/flow_steps.hpp"
#include "sim/implicit.hpp"

namespace hearth {

/// Moves the clock: chooses the size of steps, and whether they are explicit or implicit.
class Stepper {
 public:
  explicit Stepper(Engine& engine) : engine_(engine) {}

  /// To be told when the temperatures start afresh, and of each edit with the rows that it changed.
  void note_reset();
  void note_edit(Rows changed);

  [[nodiscard]] FlowStepper& flow() { return flow_; }
  [[nodiscard]] double step_size();
  bool take_steps(std::int64_t count, const KeepGoing& keep_going);
  bool advance_to(double time, const KeepGoing& keep_going);

 private:
  bool take_flow_steps(std::int64_t count, double until, const KeepGoing& keep_going);
  /// Also notes the temperatures that the body has reached, if a material follows them.
  double explicit_limit();
  /// For such materials: in batches so short that the temperatures stay within those that the limit assumes.
  bool take_watched_steps(std::optional<double> fixed, std::int64_t count, const KeepGoing& keep_going);
  bool take_fixed_steps(double step, std::int64_t count, const KeepGoing& keep_going);
  /// Explicit ones if they are stable.
  bool take_equal_steps(double step, std::int64_t count, const KeepGoing& keep_going);
  bool reach_by_fixed_steps(double time, double step, const KeepGoing& keep_going);
  bool reach_by_chosen_steps(double time, const KeepGoing& keep_going);

  Engine& engine_;
  StepLimit limit_;
  ImplicitStepper implicit_;
  FlowStepper flow_;
  Interval reached_;
  std::int64_t watched_batch_ = 1;
  double started_ = 0;
  double disturbed_ = 0;  // the time of the last edit
};

}  // namespace hearth
