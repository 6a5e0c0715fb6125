#pragma once

#include "figure/probe_curves.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// A copy of a simulation on the host, with its curves.
class KeptRun {
 public:
  static constexpr std::int64_t most_cells = std::int64_t{1} << 26;

  /// Throws InputError for a grid of more cells.
  KeptRun(const Simulation& simulation, ProbeCurves curves_so_far);

  [[nodiscard]] const Simulation& simulation() const { return *copy_; }
  /// Its field in the same squares as the other's, so that their pictures can be subtracted.
  Field field_like(const Field& other);

  std::shared_ptr<const ProbeCurves> curves;

 private:
  std::unique_ptr<Simulation> copy_;
  std::unique_ptr<Simulation> regridded_;
};

}  // namespace hearth
