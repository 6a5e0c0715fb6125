#include "scene/property.hpp"

#include <fmt/core.h>

#include "scene/error.hpp"
#include "scene/formula/series.hpp"
#include "scene/limits.hpp"
#include "scene/scene.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

/// Halves a range until bounds on the curvature allow a straight line. Sampling could miss a narrow peak.
class KnotFinder {
 public:
  KnotFinder(const Value& value, double tolerance) : program_(value.program()), tolerance_(tolerance) {
    for (formula::Instruction& instruction : program_) {  // series are taken in the time
      if (instruction.operation == formula::Operation::temperature) instruction.operation = formula::Operation::time;
    }
  }

  /// Appends those above `low`. Returns false if there are too many.
  bool divide(double low, double high, std::vector<double>& knots) const {
    if (high - low > jump_width && !is_straight(low, high)) {
      return divide(low, (low + high) / 2, knots) && divide((low + high) / 2, high, knots);
    }
    knots.push_back(high);
    return knots.size() <= limits::points;
  }

 private:
  [[nodiscard]] bool is_usable(double temperature) const {
    return is_usable_property(formula::evaluate(program_, {temperature}).back());
  }

  [[nodiscard]] bool is_straight(double low, double high) const {
    constexpr double longest_faulty_piece = 10;
    if (!is_usable(low) || !is_usable(high)) {
      return high - low < longest_faulty_piece && !is_usable(low) && !is_usable(high);
    }
    const formula::Series<4> series = formula::series_over<4>(program_, low, high);
    return series[2].magnitude() <= tolerance_ * series[0].low;
  }

  formula::Program program_;
  double tolerance_;
};

}  // namespace

std::vector<double> Property::knots(double tolerance) const {
  std::vector<double> knots;
  if (const Table* table = value_.table()) {
    for (const TimePoint& point : table->points) {
      knots.push_back(point.time + (!knots.empty() && knots.back() == point.time ? jump_width : 0));
    }
  } else if (varies()) {
    knots.push_back(absolute_zero);
    if (!KnotFinder(value_, tolerance).divide(absolute_zero, hottest_property, knots)) {
      throw InputError(fmt::format("the formula \"{}\" changes too often with T", excerpt(value_.formula())));
    }
  }
  return knots;
}

}  // namespace hearth
