#pragma once

#include <chrono>
#include <optional>

namespace hearth::cli {

/// A line on standard error that shows how far a long run has come. It draws nothing unless that is a terminal, and
/// it wipes itself at the end.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  /// Cheap to call often. A steady solve has no fraction to give.
  void update(std::optional<double> fraction);

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point start_;
  Clock::time_point next_draw_;
};

}  // namespace hearth::cli
