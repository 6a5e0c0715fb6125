#pragma once

#include "geometry/shapes.hpp"

namespace hearth {

/// How fine a fitted grid is. Every size is proportional to the coarsest cell, so that doubling `cells` halves them
/// all.
struct Grading {
  explicit Grading(const Domain& domain);

  double coarsest;
  double reach;      // from a corner, over which cells grow back to the coarsest
  double tolerance;  // points that are closer are one

  /// Of cells at a corner whose nearest other line is this far away.
  [[nodiscard]] double at_corner(double gap) const { return coarsest * std::clamp(gap / reach, 1.0 / 32, 1.0 / 6); }
  /// Of triangles at a distance from a corner. Those at the corner shrink faster than the rest, to keep up the order.
  [[nodiscard]] double near_corner(double away) const {
    return std::max(coarsest * std::max(away / reach, std::min(1.0 / 32, std::pow(coarsest / reach / 8, 2))),
                    2048 * tolerance);
  }
  /// Of cells on an arc.
  [[nodiscard]] double on_arc(double radius) const { return coarsest * std::clamp(radius / (1.5 * reach), 1e-4, 1.0); }
};

/// With a line on every level or upright edge and every end of a span or of a range of z, and graded towards those and
/// all other corners. Throws InputError if that takes too many lines.
Grid fitted_grid(const Scene& scene);

}  // namespace hearth
