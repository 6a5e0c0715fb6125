#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "measure/readings.hpp"

namespace hearth {

/// Probe temperatures over a run of any length, in bounded memory: when it is full, every other row goes.
class ProbeCurves {
 public:
  static constexpr std::size_t most_rows = 4096;

  /// The last row is always the newest reading. It becomes a lasting one once it is far enough from the one before.
  void record(double time, std::span<const Named<double>> readings);

  [[nodiscard]] const std::vector<double>& times() const { return times_; }
  /// One value for each of times(), NaN where the probe did not exist. Empty for a name never recorded.
  [[nodiscard]] std::span<const double> of(const std::string& probe) const;

 private:
  void thin_out();

  std::vector<double> times_;
  std::map<std::string, std::vector<double>> curves_;
  double least_spacing_ = 0;
};

}  // namespace hearth
