#pragma once

#include <array>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "geometry/grid.hpp"

namespace hearth {

/// The values of x and of y that a drag snaps to: those of the domain's edges and of the shapes' corners and centres.
class Guides {
 public:
  Guides() = default;
  /// Of the regions that reach `depth`, but for those `left_out`.
  Guides(const Scene& scene, double depth, const std::set<std::size_t>& left_out);

  struct Snap {
    double guide = 0;
    double shift = 0;  // from the nearest of the places to it
  };
  [[nodiscard]] std::optional<Snap> nearest(Axis axis, std::span<const double> places, double reach) const;

 private:
  std::array<std::vector<double>, 2> lines_;  // rising
};

}  // namespace hearth
