#include "figure/probe_curves.hpp"

#include <cmath>

namespace hearth {
namespace {

void keep_every_other(std::vector<double>& values) {
  const std::size_t kept = (values.size() + 1) / 2;
  for (std::size_t i = 0; i < kept; ++i) values[i] = values[2 * i];
  values.resize(kept);
}

}  // namespace

void ProbeCurves::record(double time, std::span<const Named<double>> readings) {
  if (readings.empty()) return;
  const std::size_t rows = times_.size();
  const bool replaces_last =
      (rows > 0 && time == times_.back()) || (rows > 1 && times_[rows - 1] - times_[rows - 2] < least_spacing_);
  if (replaces_last) {
    times_.back() = time;
  } else {
    if (rows == most_rows) thin_out();
    times_.push_back(time);
  }

  for (const auto& reading : readings) curves_.try_emplace(reading.name);
  for (auto& [name, curve] : curves_) curve.resize(times_.size(), NAN);
  for (const auto& reading : readings) curves_[reading.name].back() = reading.value;
}

std::span<const double> ProbeCurves::of(const std::string& probe) const {
  const auto found = curves_.find(probe);
  return found == curves_.end() ? std::span<const double>{} : found->second;
}

void ProbeCurves::thin_out() {
  keep_every_other(times_);
  for (auto& [name, curve] : curves_) keep_every_other(curve);
  least_spacing_ = (times_.back() - times_.front()) / times_.size();
}

}  // namespace hearth
