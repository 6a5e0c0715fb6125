#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "scene/formula/program.hpp"
#include "scene/table.hpp"

namespace hearth {

/// The straight line that fits a value best over a stretch of time, by least squares.
struct Trend {
  double mean = 0;
  double rise = 0;  // from the start to the end
};

/// `count` steps, which follow `first` earlier ones that began at `origin`.
struct EqualSteps {
  double origin = 0;
  double length = 0;
  std::int64_t first = 0;
  int count = 0;

  [[nodiscard]] double start_of(int step) const { return origin + double(first + step) * length; }
};

/// A number that may change: a constant, a formula or a table. Cheap to copy and safe to share between threads.
class Value {
 public:
  Value(double constant = 0) : constant_(constant) {}
  /// Throws InputError with what is wrong in the text.
  static Value from_formula(const std::string& text);
  /// Throws InputError as Table::check() does.
  explicit Value(Table table);
  static Value from_table(std::vector<TimePoint> points) { return Value(Table{std::move(points)}); }

  /// Only this function heeds `x`, `y` and `T` in a formula.
  [[nodiscard]] double at(double time, double x = 0, double y = 0, double temperature = 0) const;

  // These four throw RunError, naming the time, where a formula is not finite.

  [[nodiscard]] double finite_at(double time) const;
  /// How far after `from`, and `to` at most, the value has no jump or corner and stays close to a cubic.
  [[nodiscard]] double smooth_until(double from, double to) const;
  /// It misses no pulse, however short.
  [[nodiscard]] Trend trend(double from, double to) const;
  /// The mean of trend() in each step, at a fraction of its cost.
  [[nodiscard]] std::vector<double> means(const EqualSteps& steps) const;

  /// With the clock. False also for a formula without `t`.
  [[nodiscard]] bool varies() const;
  /// Whether it is a formula in the place or in `T`, which has to be worked out for each cell.
  [[nodiscard]] bool is_local() const;
  [[nodiscard]] bool is_constant() const { return !varies() && !is_local(); }
  [[nodiscard]] bool names(formula::Operation variable) const;
  /// These two are empty unless this is a formula.
  [[nodiscard]] std::string formula() const;
  [[nodiscard]] const formula::Program& program() const;
  /// Null unless this is a table.
  [[nodiscard]] const Table* table() const { return table_.get(); }

  bool operator==(const Value& other) const;
  [[nodiscard]] std::size_t hash() const;

 private:
  struct Formula;

  [[noreturn]] void fail(std::string_view fault, double time) const;

  double constant_ = 0;
  std::shared_ptr<const Formula> formula_;
  std::shared_ptr<const Table> table_;
};

}  // namespace hearth
