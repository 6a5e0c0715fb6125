#pragma once

#include <optional>
#include <vector>

#include "raster/model.hpp"

namespace hearth {

/// The longest stable explicit step: the least over all cells of heat capacity over the sum of conductances.
/// Infinite if no cell exchanges anything. A fitted grid takes no explicit steps, and has this only as a scale of time.
class StepLimit {
 public:
  /// Notes rows whose kinds have changed. They are looked at when the limit is next asked for.
  void invalidate(Rows rows) { stale_ = stale_.joined(rows); }
  /// Materials that follow the temperature count as at their quickest between these.
  void assume(Interval temperatures, const Model& model);
  [[nodiscard]] const Interval& assumed() const { return temperatures_; }

  /// Counts a face that radiates, or whose h varies, as a held one. Both functions throw InputError if a
  /// material in use has no heat capacity.
  double at_any_temperature(const Model& model);
  /// With radiation linearised about a temperature that no cell passes.
  double up_to(const Model& model, double hottest);

 private:
  [[nodiscard]] std::vector<Kind> quickest_kinds(const Model& model) const;

  Interval temperatures_;
  std::vector<double> row_limits_;
  Rows stale_;
  double least_ = 0;
};

}  // namespace hearth
