#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "kernels/laws.hpp"
#include "scene/value.hpp"

namespace hearth {

/// The values in a scene that follow the clock or a thermostat. Kernels see them as an array of numbers, one for each
/// load. Formulas in x, y or T are kept as code instead.
class Loads {
 public:
  struct Term {
    double weight = 1;
    Value value;
    std::string switch_name;  // if a thermostat switches it
    bool operator==(const Term&) const = default;
  };
  using Sum = std::vector<Term>;

  /// A constant needs no entry, and multiples of one value share one. A formula in x, y or T must be the only term.
  Load share(const Sum& sum);
  Load share(const Value& value) { return share(Sum{{1, value}}); }
  /// Frees all other loads.
  void keep_only(const std::vector<Load>& in_use);

  /// Terms with these switches count as 0, and all others count.
  void switch_off(std::set<std::string> names) { switched_off_ = std::move(names); }
  [[nodiscard]] bool is_off(const std::string& name) const { return switched_off_.contains(name); }
  [[nodiscard]] double weight_of(const Term& term) const { return is_off(term.switch_name) ? 0 : term.weight; }

  [[nodiscard]] int count() const { return int(loads_.size()); }
  [[nodiscard]] bool any_varies() const { return !ids_.empty(); }
  [[nodiscard]] const std::vector<formula::RegisterInstruction>& code() const { return code_; }
  /// The load that holds the time, if a formula in x, y or T names it; else 0.
  [[nodiscard]] int clock() const { return clock_; }
  [[nodiscard]] bool follows_temperature(const Load& load) const;
  /// The first point of any table after `from`, and `to` at most.
  [[nodiscard]] double next_point(double from, double to) const;

  // As Value's functions, for all loads at once. They throw RunError where a formula is not finite.

  [[nodiscard]] std::vector<double> at(double time) const;
  [[nodiscard]] std::vector<Trend> trends(double from, double to) const;
  /// One row of count() values for each step.
  [[nodiscard]] std::vector<double> means(const EqualSteps& steps) const;
  [[nodiscard]] double smooth_until(double from, double to) const;

 private:
  struct Hash {
    std::size_t operator()(const Sum& sum) const;
  };

  int intern(const Sum& sum);
  int compile(const Value& formula);
  /// Formulas in x, y or T are only sampled, so steps must end where their parts in t switch or bend.
  [[nodiscard]] double end_of_timed_parts(double from, double to) const;

  std::vector<Sum> loads_{{{1, 1.0}}};  // a free one is empty
  std::unordered_map<Sum, int, Hash> ids_;
  std::vector<int> free_;
  std::set<std::string> switched_off_;
  std::vector<formula::RegisterInstruction> code_{1};  // none starts at 0
  std::map<int, Value> formulas_;                      // by their starts
  std::vector<formula::Program> timed_parts_;
  int clock_ = 0;
};

}  // namespace hearth
