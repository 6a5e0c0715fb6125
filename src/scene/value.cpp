#include "scene/value.hpp"

#include <fmt/core.h>
#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>
#include <string_view>
#include <utility>

#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

/// Whether there is an "=" that is no part of a comparison, which muparser would take for an assignment.
bool has_assignment(std::string_view text) {
  for (std::size_t i = text.find_first_of("<>!="); i < text.size(); i = text.find_first_of("<>!=", i + 1)) {
    if (text.substr(i + 1).starts_with('=')) {
      ++i;
    } else if (text[i] == '=') {
      return true;
    }
  }
  return false;
}

}  // namespace

class Value::Formula {
 public:
  explicit Formula(std::string text) : text_(std::move(text)) {
    if (text_.size() > limits::formula_bytes) {
      fail(fmt::format("it is over the limit of {} characters", limits::formula_bytes));
    }
    if (has_assignment(text_)) fail("compare with \"==\", not \"=\"");
    try {
      define_names();
      parser_.SetExpr(text_);
      int results = 0;
      parser_.Eval(results);
      if (results != 1) fail("a comma only separates arguments; write a number with a decimal point, as in 20.5");
      uses_time_ = !parser_.GetUsedVar().empty();
    } catch (const mu::ParserError& error) {
      std::string reason = excerpt(error.GetMsg());
      if (reason.ends_with('.')) reason.pop_back();
      fail(
          fmt::format("{}{}. A formula has numbers without units, t, pi, + - * / ^, comparisons, ?:, sin, cos, tan, "
                      "tanh, exp, ln, log10, sqrt, abs, floor, min and max",
                      reason, decimal_comma_hint(text_)));
    }
  }

  double at(double time) const {
    const std::scoped_lock lock(mutex_);
    time_ = time;
    return parser_.Eval();
  }
  const std::string& text() const { return text_; }
  bool uses_time() const { return uses_time_; }

 private:
  /// Replaces muparser's own names, which differ between its versions: "log" has been of base 10 and of base e.
  void define_names() {
    parser_.ClearConst();
    parser_.ClearFun();
    parser_.DefineVar("t", &time_);
    parser_.DefineConst("pi", std::numbers::pi);
    const std::initializer_list<std::pair<const char*, double (*)(double)>> functions{
        {"sin", ::sin}, {"cos", ::cos},     {"tan", ::tan},   {"tanh", ::tanh}, {"exp", ::exp},
        {"ln", ::log},  {"log10", ::log10}, {"sqrt", ::sqrt}, {"abs", ::fabs},  {"floor", ::floor}};
    for (const auto& [name, function] : functions) parser_.DefineFun(name, function);
    parser_.DefineFun("min", mu::MathImpl<double>::Min);
    parser_.DefineFun("max", mu::MathImpl<double>::Max);
  }

  [[noreturn]] void fail(const std::string& reason) const {
    throw InputError(fmt::format("cannot read the formula \"{}\": {}", excerpt(text_), reason));
  }

  std::string text_;
  bool uses_time_ = false;
  mutable std::mutex mutex_;  // the parser keeps its stack, and reads `t`, in members
  mutable double time_ = 0;
  mu::Parser parser_;
};

Value Value::from_formula(const std::string& text) {
  Value value;
  value.formula_ = std::make_shared<const Formula>(text);
  return value;
}

Value Value::from_table(std::vector<TimePoint> points) {
  if (points.empty()) throw InputError("a table needs at least one point, as in [[0, 20], [60, 80]]");
  if (points.size() > limits::points) {
    throw InputError(fmt::format("a table of {} points is over the limit of {}", points.size(), limits::points));
  }
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [time, value] = points[i];
    if (!std::isfinite(time) || !std::isfinite(value)) {
      throw InputError(fmt::format("a table holds finite numbers, not [{}, {}]", time, value));
    }
    if (i > 0 && time <= points[i - 1].time) {
      throw InputError(
          fmt::format("a table's times must rise, but {} follows {}; for a jump, use two times close "
                      "together",
                      time, points[i - 1].time));
    }
  }
  Value value;
  value.table_ = std::make_shared<const std::vector<TimePoint>>(std::move(points));
  return value;
}

double Value::at(double time) const {
  if (formula_) return formula_->at(time);
  if (!table_) return constant_;
  const auto after = std::ranges::upper_bound(*table_, time, {}, &TimePoint::time);
  if (after == table_->begin()) return after->value;
  const auto before = after - 1;
  if (after == table_->end()) return before->value;
  return std::lerp(before->value, after->value, (time - before->time) / (after->time - before->time));
}

bool Value::varies() const { return formula_ ? formula_->uses_time() : table().size() > 1; }

std::string Value::formula() const { return formula_ ? formula_->text() : std::string(); }

std::span<const TimePoint> Value::table() const {
  if (!table_) return {};
  return *table_;
}

bool Value::operator==(const Value& other) const {
  return constant_ == other.constant_ && (formula_ == other.formula_ || formula() == other.formula()) &&
         (table_ == other.table_ || std::ranges::equal(table(), other.table()));
}

}  // namespace hearth
