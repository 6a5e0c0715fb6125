#include "scene/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "scene/error.hpp"
#include "scene/formula/pieces.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

// Four-point Gauss-Legendre quadrature on [0, 1], as places and weights. It is exact to degree 7.
constexpr std::pair<double, double> gauss_points[] = {{0.069431844202973712, 0.17392742256872693},
                                                      {0.33000947820757187, 0.32607257743127307},
                                                      {0.66999052179242813, 0.32607257743127307},
                                                      {0.93056815579702629, 0.17392742256872693}};

}  // namespace

struct Value::Formula {
  std::string text;
  formula::Program program;
};

Value Value::from_formula(const std::string& text) {
  try {
    if (text.size() > limits::formula_bytes) {
      throw InputError(fmt::format("it is over the limit of {} characters", limits::formula_bytes));
    }
    Value value;
    value.formula_ = std::make_shared<const Formula>(Formula{text, formula::parse(text)});
    return value;
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read the formula \"{}\": {}", excerpt(text), error.what()));
  }
}

Value::Value(Table table) : table_(std::make_shared<const Table>(std::move(table))) { table_->check(); }

double Value::at(double time, double x, double y, double temperature) const {
  if (formula_) return formula::evaluate(formula_->program, {time, x, y, 0, temperature}).back();
  return table_ ? table_->at(time) : constant_;
}

double Value::finite_at(double time) const {
  const double value = at(time);
  if (!std::isfinite(value)) fail("is not finite", time);
  return value;
}

double Value::smooth_until(double from, double to) const {
  if (formula_) {
    const std::optional<double> end = formula::end_of_piece(formula_->program, from, to);
    if (!end) fail("is not finite", from);
    return *end;
  }
  if (!table_) return to;
  if (table_->repeat && *table_->repeat < 1e-10 * (1 + std::abs(to))) fail("repeats too fast to be followed", from);
  const double point = table_->next_point(from + formula::resolution_at(from));
  return point < to - formula::resolution_at(to) ? point : to;
}

Trend Value::trend(double from, double to) const {
  if (to <= from || !varies()) return {finite_at(from), 0};
  constexpr int pieces_between_checks = 1 << 16;
  Trend trend;
  double checked = from;
  double begin = from;
  double reach = to;
  for (std::int64_t pieces = 1; begin < to; ++pieces) {
    const double end = smooth_until(begin, formula_ ? reach : to);
    for (const auto& [place, weight] : gauss_points) {
      const double part = weight * (end - begin) / (to - from) * finite_at(std::lerp(begin, end, place));
      trend.mean += part;
      trend.rise += 12 * part * ((begin - from + place * (end - begin)) / (to - from) - 0.5);
    }
    reach = std::min(to, end + 8 * (end - begin));  // the next piece is sought near by
    begin = end;
    if (formula_ && pieces % pieces_between_checks == 0) {
      const double mean_piece = (end - std::exchange(checked, end)) / pieces_between_checks;
      if (mean_piece < 1e-10 * (1 + std::abs(end))) fail("changes too fast to be followed", end);
    }
  }
  return trend;
}

std::vector<double> Value::means(const EqualSteps& steps) const {
  // Finding a smooth piece costs far more than the quadrature, so the steps within a long piece share one search.
  constexpr int long_piece = 16;  // in steps
  std::vector<double> means(steps.count, varies() ? 0 : finite_at(steps.start_of(0)));
  for (int step = 0; step < steps.count && varies();) {
    const int first = step;
    const double from = steps.start_of(first);
    const double to = steps.start_of(steps.count);
    const double end = steps.count - first >= long_piece && from < to ? smooth_until(from, to) : from;
    const bool is_long = end > from && end >= steps.start_of(first + long_piece);
    for (; is_long && step < steps.count && steps.start_of(step + 1) <= end; ++step) {
      for (const auto& [place, weight] : gauss_points) {
        means[step] += weight * finite_at(std::lerp(steps.start_of(step), steps.start_of(step + 1), place));
      }
    }
    for (const int last = std::min(step + (is_long ? 1 : long_piece), steps.count); step < last; ++step) {
      means[step] = trend(steps.start_of(step), steps.start_of(step + 1)).mean;
    }
  }
  return means;
}

void Value::fail(std::string_view fault, double time) const {
  throw RunError(fmt::format("the {} {} at t = {:g} s",
                             formula_ ? fmt::format("formula \"{}\"", excerpt(formula())) : "table", fault, time));
}

bool Value::varies() const { return table_ ? table_->points.size() > 1 : names(formula::Operation::time); }

bool Value::is_local() const {
  using enum formula::Operation;
  return names(x) || names(y) || names(z) || names(temperature);
}

bool Value::names(formula::Operation variable) const {
  return std::ranges::count(program(), variable, &formula::Instruction::operation) > 0;
}

const formula::Program& Value::program() const {
  static const formula::Program none;
  return formula_ ? formula_->program : none;
}

std::size_t Value::hash() const {
  std::size_t hash = formula_ ? std::hash<std::string>{}(formula_->text) : std::hash<double>{}(constant_);
  // A few of a table's points are enough to tell most tables apart.
  for (std::size_t n = 0; table_ && n < table_->points.size(); n += 1 + table_->points.size() / 64) {
    const auto [time, value] = table_->points[n];
    hash = hash * 31 + std::hash<double>{}(time) * 7 + std::hash<double>{}(value);
  }
  return hash;
}

std::string Value::formula() const { return formula_ ? formula_->text : std::string(); }

bool Value::operator==(const Value& other) const {
  return constant_ == other.constant_ && (formula_ == other.formula_ || formula() == other.formula()) &&
         (table_ == other.table_ || (table_ && other.table_ && *table_ == *other.table_));
}

}  // namespace hearth
