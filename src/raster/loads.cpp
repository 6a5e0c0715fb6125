#include "raster/loads.hpp"

#include <algorithm>

#include "scene/formula/pieces.hpp"

namespace hearth {

Load Loads::share(const Sum& sum) {
  if (sum.size() == 1 && sum.front().value.is_local()) {
    Load load = share(Sum{{sum.front().weight, 1.0, sum.front().switch_name}});
    load.formula = compile(sum.front().value);
    return load;
  }
  if (std::ranges::none_of(sum, [](const Term& term) { return term.value.varies() || !term.switch_name.empty(); })) {
    double constant = 0;
    for (const Term& term : sum) constant += term.weight * term.value.at(0);
    return {constant, 0};
  }
  if (sum.size() == 1) return {sum.front().weight, intern({{1, sum.front().value, sum.front().switch_name}})};
  return {1, intern(sum)};
}

int Loads::intern(const Sum& sum) {
  if (const auto found = ids_.find(sum); found != ids_.end()) return found->second;
  if (free_.empty()) {
    free_.push_back(count());
    loads_.emplace_back();
  }
  const int index = free_.back();
  free_.pop_back();
  loads_[index] = sum;
  return ids_[sum] = index;
}

int Loads::compile(const Value& formula) {
  for (const auto& [start, known] : formulas_) {
    if (known == formula) return start;
  }
  const int start = int(code_.size());
  std::ranges::copy(formula::in_registers(formula.program()), std::back_inserter(code_));
  formulas_[start] = formula;
  return start;
}

bool Loads::follows_temperature(const Load& load) const {
  return load.formula != 0 && formulas_.at(load.formula).names(formula::Operation::temperature);
}

void Loads::keep_only(const std::vector<Load>& in_use) {
  std::set<int> indices;
  std::set<int> starts;
  for (const Load& load : in_use) {
    indices.insert(load.index);
    if (load.formula != 0 && formulas_.at(load.formula).varies()) starts.insert(load.formula);
  }
  timed_parts_.clear();
  for (const int start : starts) {
    std::ranges::move(formula::parts_in_time(formulas_.at(start).program()), std::back_inserter(timed_parts_));
  }
  clock_ = starts.empty() ? 0 : intern({{1, Value::from_formula("t")}});
  indices.insert(clock_);
  std::erase_if(ids_, [&](const auto& entry) {
    if (indices.contains(entry.second)) return false;
    loads_[entry.second].clear();
    free_.push_back(entry.second);
    return true;
  });
}

double Loads::next_point(double from, double to) const {
  for (const Sum& sum : loads_) {
    for (const Term& term : sum) {
      if (term.value.table() != nullptr) to = term.value.smooth_until(from, to);
    }
  }
  return end_of_timed_parts(from, to);
}

double Loads::end_of_timed_parts(double from, double to) const {
  for (const formula::Program& part : timed_parts_) {
    // A part may be undefined while its branch is not taken. The branch's condition is another part.
    if (!std::isfinite(formula::evaluate(part, {from + 64 * formula::resolution_at(from)}).back())) continue;
    to = formula::end_of_piece(part, from, to).value_or(to);
  }
  return to;
}

std::vector<double> Loads::at(double time) const {
  std::vector<double> values(loads_.size());
  for (int index = 0; index < count(); ++index) {
    for (const Term& term : loads_[index]) values[index] += weight_of(term) * term.value.finite_at(time);
  }
  return values;
}

std::vector<Trend> Loads::trends(double from, double to) const {
  std::vector<Trend> trends(loads_.size());
  for (int index = 0; index < count(); ++index) {
    for (const Term& term : loads_[index]) {
      const Trend trend = term.value.trend(from, to);
      trends[index].mean += weight_of(term) * trend.mean;
      trends[index].rise += weight_of(term) * trend.rise;
    }
  }
  return trends;
}

std::vector<double> Loads::means(const EqualSteps& steps) const {
  std::vector<double> rows(loads_.size() * steps.count);
  for (int index = 0; index < count(); ++index) {
    for (const Term& term : loads_[index]) {
      const std::vector<double> means = term.value.means(steps);
      const double weight = weight_of(term);
      for (int step = 0; step < steps.count; ++step) rows[step * loads_.size() + index] += weight * means[step];
    }
  }
  return rows;
}

double Loads::smooth_until(double from, double to) const {
  for (const Sum& sum : loads_) {
    for (const Term& term : sum) to = term.value.smooth_until(from, to);
  }
  return end_of_timed_parts(from, to);
}

std::size_t Loads::Hash::operator()(const Sum& sum) const {
  std::size_t hash = 0;
  for (const Term& term : sum) hash = hash * 31 + term.value.hash() + std::hash<double>{}(term.weight);
  return hash;
}

}  // namespace hearth
