#pragma once

#include <utility>
#include <vector>

#include "scene/value.hpp"

namespace hearth {

/// A formula is followed up to this many °C, and is faulty above.
inline constexpr double hottest_property = 10'000;
/// A jump in a property, and melting at one temperature, are spread over this many kelvin. The temperature then fixes
/// a cell's state.
inline constexpr double jump_width = 1e-4;

inline bool is_usable_property(double value) { return value > 1e-15 && value < 1e15; }

/// A property of a material: a number, a formula in `T`, or a table of temperatures and values.
class Property {
 public:
  Property(double constant = 0) : value_(constant) {}
  explicit Property(Value value) : value_(std::move(value)) {}

  [[nodiscard]] double at(double temperature) const { return value_.at(temperature, 0, 0, temperature); }
  /// At 20 °C. For a constant, and for estimates.
  [[nodiscard]] double typical() const { return at(20); }
  [[nodiscard]] bool varies() const { return !value_.is_constant(); }
  [[nodiscard]] const Value& value() const { return value_; }

  /// Temperatures between which it is a straight line, to the share `tolerance`, wherever it is above 0. Throws
  /// InputError if that takes too many.
  [[nodiscard]] std::vector<double> knots(double tolerance) const;

  bool operator==(const Property&) const = default;

 private:
  Value value_;
};

}  // namespace hearth
