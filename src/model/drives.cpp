#include "model/drives.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "scene/error.hpp"

namespace hearth {

Driven Drives::share(const Value& value) {
  if (!value.varies()) return {value.at(0), 0};
  const auto found = std::ranges::find(drives_, value, [](const Sum& sum) { return sum.front().value; });
  const int drive = int(found - drives_.begin());
  if (found == drives_.end()) {
    drives_.push_back({{1, value}});
    shared_count_ = count();
  }
  return {1, drive};
}

Driven Drives::add_sum(const Sum& sum) {
  if (std::ranges::any_of(sum, [](const Term& term) { return term.value.varies(); })) {
    drives_.push_back(sum);
    return {1, count() - 1};
  }
  double constant = 0;
  for (const Term& term : sum) constant += term.weight * term.value.at(0);
  return {constant, 0};
}

void Drives::evaluate(double time, std::vector<double>& values) const {
  for (const Sum& sum : drives_) {
    double total = 0;
    for (const Term& term : sum) {
      const double value = term.value.at(time);
      if (!std::isfinite(value)) {
        throw RunError(fmt::format("the formula \"{}\" is not finite at t = {:g} s", term.value.formula(), time));
      }
      total += term.weight * value;
    }
    values.push_back(total);
  }
}

}  // namespace hearth
