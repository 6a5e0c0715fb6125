#pragma once

#include <vector>

#include "geometry/runs.hpp"

namespace hearth {

/// Every cell's kind, the ring's included, as runs. A fitted grid has none.
class KindMap {
 public:
  explicit KindMap(const Grid& grid)
      : metric_(grid.metric),
        columns_(grid.columns),
        inner_(grid.lines ? Rows{} : grid.all_rows()),
        outer_(grid.with_neighbours(inner_)),
        rows_(outer_.count()) {}

  [[nodiscard]] int columns() const { return columns_; }
  /// As in Grid::all_rows().
  [[nodiscard]] int rows() const { return inner_.end; }
  [[nodiscard]] const RunRow& row(int y) const { return rows_[y - outer_.begin]; }
  RunRow& row(int y) { return rows_[y - outer_.begin]; }

  /// Kind 0 past the ring.
  [[nodiscard]] KindId at(Cell cell) const {
    const int y = metric_.row_of(cell);
    return cell.x >= -1 && cell.x <= columns_ && outer_.holds(y) ? KindId(run_at(row(y), cell.x)->value) : 0;
  }

  /// Whether each cell of a row of the grid has the same kind and the same neighbours as the cell below it.
  [[nodiscard]] bool repeats_row_below(int y) const {
    const auto repeats = [&](int at) { return row(at) == row(at - 1); };
    return y > 0 && repeats(y) && repeats(y + 1) && repeats(y - 1) &&
           (!metric_.has_depth() || (repeats(y - metric_.layer_rows) && repeats(y + metric_.layer_rows)));
  }

  template <class Visit>
  void for_each_stretch(int y, Visit visit) const {
    hearth::for_each_stretch({row(y - 1), row(y), row(y + 1), row(y - metric_.layer_rows), row(y + metric_.layer_rows)},
                             0, columns_, visit);
  }

 private:
  Metric metric_;
  int columns_;
  Rows inner_;
  Rows outer_;
  std::vector<RunRow> rows_;
};

}  // namespace hearth
