#pragma once

#include <compare>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "geometry/runs.hpp"
#include "scene/scene.hpp"

namespace hearth {

inline constexpr int no_region = -1;

/// Which region, by index, decides each property of a cell.
struct Cover {
  int surroundings = no_region;
  int opened = no_region;  // the part of the body that was laid over surroundings here, and so drew their outline
  int erased = no_region;
  int material = no_region;
  int contact = no_region;  // the last region that a contact names, unless a material was laid over it
  int power = no_region;
  int fan = no_region;
  int initial = no_region;
  int name = no_region;
  auto operator<=>(const Cover&) const = default;
};

/// The scene's regions, laid over one another on the grid. The last is kept apart from the rest, so that a stroke that
/// is still being drawn never pays for those beneath it.
class RegionStack {
 public:
  /// The cover of the ring around the grid.
  static constexpr int outside = 0;

  /// Cover::contact follows the regions of these names.
  explicit RegionStack(const Grid& grid, std::set<std::string> contact_names = {});

  /// Returns the rows that may have changed.
  Rows update(const std::vector<SharedRegion>& regions);

  /// A row of covers, which may be one of the ring's.
  [[nodiscard]] const RunRow& row(int y) const {
    if (!placed_.empty() && placed_.back().rows.holds(y)) return topmost_[y - placed_.back().rows.begin];
    return y >= 0 && y < std::ssize(settled_) ? settled_[y] : ring_row_;
  }
  [[nodiscard]] RowsAround rows_around(int y) const {
    const int layer = grid_.metric.layer_rows;
    return {row(y - 1), row(y), row(y + 1), row(y - layer), row(y + layer)};
  }
  /// At any one point, by the true shapes of these regions.
  int cover_at(const std::vector<SharedRegion>& regions, Point point);
  /// The cover where there is no region, and what one makes of another.
  [[nodiscard]] int bare_cover() const { return bare_row_[1].value; }
  int laid_over(int beneath, const Region& region, int index);
  [[nodiscard]] const std::set<std::string>& contact_names() const { return contact_names_; }
  [[nodiscard]] const Cover& cover(int id) const { return covers_[id]; }
  /// Whether a region's shape holds any cell's centre, covered or not.
  [[nodiscard]] bool holds_a_centre(int region) const { return placed_[region].holds_a_centre; }

 private:
  struct Placed {
    SharedRegion region;
    Rows in_a_layer;
    Rows layers;
    Rows rows;  // from its first in the first of those to its last in the last
    bool holds_a_centre = false;
  };

  [[nodiscard]] Placed place(const SharedRegion& region) const;
  [[nodiscard]] int settled_count() const { return std::max(0, int(placed_.size()) - 1); }
  /// Takes the top regions off again, as far as `beneath_` allows, and returns how many are then settled.
  int lift_down_to(int count);
  /// Lays the regions from `first` up to the last but one.
  void settle_from(int first);
  [[nodiscard]] std::vector<RunRow> copy_of_settled(Rows rows) const;
  int intern(const Cover& cover);
  /// Without any region.
  [[nodiscard]] const RunRow& bare(int row) const { return grid_.is_ring_row(row) ? ring_row_ : bare_row_; }
  /// Lays a region over the part of it that lies in `rows`. `first` is the row `rows.begin`.
  void lay(int region, Rows rows, RunRow* first);

  Grid grid_;
  std::set<std::string> contact_names_;
  std::vector<Cover> covers_;
  std::map<Cover, int> cover_ids_;
  RunRow bare_row_;
  RunRow ring_row_;
  std::vector<Placed> placed_;
  std::vector<RunRow> settled_;  // with all regions but the last
  std::vector<RunRow> topmost_;  // the rows that the last lies in, with it
  /// The rows that each of the top settled regions was laid on, so that an undo need not lay all the others again.
  std::deque<std::vector<RunRow>> beneath_;
};

}  // namespace hearth
