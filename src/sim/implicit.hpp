#pragma once

#include <optional>

#include "sim/engine.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// Steps whose lengths differ by less than this share count as equal.
inline constexpr double step_rounding = 1e-9;

/// TR-BDF2: second order and L-stable, so a brush stroke does not ring. It remembers what it has learnt of the scene
/// from call to call; start a new one when that changes.
///
/// Both functions return false if `keep_going` ended them. Then, or after an exception, the temperatures are those of
/// the last whole step.
class ImplicitStepper {
 public:
  /// One step, to `time`.
  bool take_step(Engine& engine, double time, const KeepGoing& keep_going);
  /// Steps of its own choosing. It tries `first_step` first.
  bool advance_to(Engine& engine, double time, double first_step, const KeepGoing& keep_going);

 private:
  struct Step;
  enum class Outcome : std::uint8_t { taken, rejected, ended };

  Outcome attempt(Engine& engine, const Step& step, const KeepGoing& keep_going);
  /// Whether the step just solved is accurate enough. It proposes the next one.
  bool control_error(Engine& engine, const Step& step);
  /// The longest step that counts as short beside the time since a value last jumped or bent.
  double calm_step(const Engine& engine);
  void note_surroundings(const Model& model, const std::vector<double>& loads);
  void note_body(const Engine& engine);
  void note(double temperature);

  std::optional<double> proposed_step_;
  std::optional<double> disturbed_;
  std::optional<bool> has_floating_part_;
  double last_length_ = HUGE_VAL;
  double crossing_ = HUGE_VAL;  // where the next attempt must end, as when a thermostat is expected to switch
  int failures_ = 0;
  double coldest_ = HUGE_VAL;
  double hottest_ = -HUGE_VAL;
};

}  // namespace hearth
