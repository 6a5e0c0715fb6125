#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hearth {

struct TimePoint {
  double time = 0;
  double value = 0;
  bool operator==(const TimePoint&) const = default;
};

/// A number that may change with the clock: a constant, a formula in `t` or a table. Cheap to copy and safe to share
/// between threads.
class Value {
 public:
  Value(double constant = 0) : constant_(constant) {}
  /// Throws InputError with what is wrong in the text.
  static Value from_formula(const std::string& text);
  /// Linear between the points and level beyond them. Throws InputError unless the times rise.
  static Value from_table(std::vector<TimePoint> points);

  [[nodiscard]] double at(double time) const;
  /// False also for a formula without `t`.
  [[nodiscard]] bool varies() const;
  /// Empty unless this is a formula.
  [[nodiscard]] std::string formula() const;
  /// Empty unless this is a table.
  [[nodiscard]] std::span<const TimePoint> table() const;

  bool operator==(const Value& other) const;

 private:
  class Formula;

  double constant_ = 0;
  std::shared_ptr<const Formula> formula_;
  std::shared_ptr<const std::vector<TimePoint>> table_;
};

}  // namespace hearth
