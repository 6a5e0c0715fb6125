#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/grid_error.hpp"
#include "scene/dimensions.hpp"

namespace hearth {

/// Chooses ever finer grids for a scene, and judges when the readings on them have settled. Its caller does the
/// solving: while !is_settled(), solve with next_cells() and add() the result.
class GridStudy {
 public:
  /// Readings may move by `share` of the heat that flows, or of the span of temperatures. Throws InputError if the
  /// drawing would need too many cells for that.
  GridStudy(const Scene& scene, double share);

  /// Across the next grid. Throws RunError if that would have too many.
  [[nodiscard]] int next_cells() const;
  void add(const Scene& solved, const Readings& readings);

  [[nodiscard]] bool is_settled() const;
  /// The most that a reading moved or may still move, in the terms of `share`. This and the next need three grids.
  [[nodiscard]] std::optional<double> uncertainty() const;
  [[nodiscard]] std::optional<GridError> error() const;
  /// What error() does not cover.
  [[nodiscard]] std::vector<std::string> doubts() const;

 private:
  [[nodiscard]] double cells_in_all(int across) const;
  [[nodiscard]] int cells_of_grid(std::size_t index) const;
  [[nodiscard]] bool is_too_large(int across) const;

  double share_;
  Domain domain_;
  std::vector<Dimension> dimensions_;
  Interval falls_;  // how many times smaller a reading's change may be from one grid to the next
  bool has_staircases_;
  int first_cells_;
  double most_cells_;
  std::vector<Readings> solves_;
  double misfit_ = 0;  // this and the next are of the finest grid
  bool is_distorted_ = false;
};

}  // namespace hearth
