#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "geometry/spans.hpp"
#include "kernels/kind.hpp"

// Rows are kept as runs of equal cells, so the host's memory follows the outlines in a scene and not its area.

namespace hearth {

/// Cells from the end of the run before up to `end`.
struct Run {
  int end = 0;
  int value = 0;
  bool operator==(const Run&) const = default;
};

/// It starts at column -1 and ends after the last column's neighbour: both cells of the ring are in it.
using RunRow = std::vector<Run>;

/// Lengthens the row to `end`, which must lie past its last run.
inline void extend(RunRow& row, int end, int value) {
  if (!row.empty() && row.back().value == value) {
    row.back().end = end;
  } else {
    row.push_back({end, value});
  }
}

inline RunRow::const_iterator run_at(const RunRow& row, int x) {
  return std::ranges::upper_bound(row, x, {}, &Run::end);
}

/// Calls `visit(begin, end, value)` for each run, cut to the columns from `begin` up to `end`.
template <class Visit>
void for_each_run(const RunRow& row, int begin, int end, Visit visit) {
  for (auto run = run_at(row, begin); begin < end; ++run) {
    visit(begin, std::min(run->end, end), run->value);
    begin = run->end;
  }
}

/// The row with `change(value)` in place of each value under the spans, which are sorted and do not overlap.
template <class Change>
RunRow overlaid(const RunRow& row, std::span<const Span> spans, Change change) {
  RunRow result;
  result.reserve(row.size() + 2 * spans.size());
  // The runs that end before the first span stay as they are.
  auto run = spans.empty() ? row.begin() : run_at(row, spans.front().begin - 1);
  result.assign(row.begin(), run);
  int x = result.empty() ? -1 : result.back().end;
  const auto copy_to = [&](int end, bool changed) {
    while (x < end) {
      if (run->end <= x) ++run;
      x = std::min(run->end, end);
      extend(result, x, changed ? change(run->value) : run->value);
    }
  };
  for (const Span& span : spans) {
    copy_to(span.begin, false);
    copy_to(span.end, true);
  }
  if (x == row.back().end) return result;
  copy_to(x + 1, false);  // which may join the last span's run
  result.back().end = run->end;
  result.insert(result.end(), run + 1, row.end());
  return result;
}

/// A value for a cell and for each of its neighbours. In a plane, the two along z are the cell's own.
struct Around : Cross<int> {
  int backward;
  int frontward;
};

/// A row, and those that hold its cells' neighbours.
struct RowsAround {
  const RunRow& below;
  const RunRow& row;
  const RunRow& above;
  const RunRow& behind = row;
  const RunRow& before = row;
};

/// Cuts the columns from `begin` up to `end` into stretches along which neither a cell's value nor any neighbour's
/// changes, and calls `visit(begin, end, Around)` for each.
template <class Visit>
void for_each_stretch(const RowsAround& rows, int begin, int end, Visit visit) {
  auto west = run_at(rows.row, begin - 1);
  auto east = west;
  // These five lie in the cell's own column.
  std::array runs{west, run_at(rows.below, begin), run_at(rows.above, begin), run_at(rows.behind, begin),
                  run_at(rows.before, begin)};
  for (int x = begin; x < end;) {
    while (west->end <= x - 1) ++west;
    while (east->end <= x + 1) ++east;
    int stop = std::min({end, west->end + 1, east->end - 1});
    for (auto& run : runs) {
      while (run->end <= x) ++run;
      stop = std::min(stop, run->end);
    }
    visit(x, stop,
          Around{{runs[0]->value, west->value, east->value, runs[1]->value, runs[2]->value},
                 runs[3]->value,
                 runs[4]->value});
    x = stop;
  }
}

/// The neighbour in a Direction.
inline int toward(const Around& around, int direction) {
  const int neighbours[] = {around.west, around.east, around.south, around.north, around.backward, around.frontward};
  return neighbours[direction];
}

}  // namespace hearth
