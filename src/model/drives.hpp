#pragma once

#include <vector>

#include "kernels/kind.hpp"
#include "scene/value.hpp"

namespace hearth {

/// The values in a scene that follow the clock. Kernels see them as an array of numbers, one for each drive.
class Drives {
 public:
  struct Term {
    double weight = 1;
    Value value;
    bool operator==(const Term&) const = default;
  };
  using Sum = std::vector<Term>;

  /// A constant needs no drive, and equal values share one.
  Driven share(const Value& value);
  /// For sums whose weights change with each edit, and which would otherwise pile up. They last until clear_sums().
  /// No value may be shared between the two calls.
  Driven add_sum(const Sum& sum);
  void clear_sums() { drives_.resize(shared_count_); }

  [[nodiscard]] int count() const { return int(drives_.size()); }
  [[nodiscard]] const Sum& terms(int drive) const { return drives_[drive]; }
  /// Appends every drive's value. Throws RunError if one is not finite.
  void evaluate(double time, std::vector<double>& values) const;

 private:
  std::vector<Sum> drives_{{{1, 1.0}}};
  int shared_count_ = 1;
};

}  // namespace hearth
