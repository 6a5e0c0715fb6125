#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/hotspot/floorplan.hpp"
#include "io/import.hpp"
#include "scene/text.hpp"

// From a floorplan's blocks to a scene's regions.

namespace hearth {

inline constexpr double usual_interval = 0.01;  // seconds for each row of a trace

/// Drops the noise that sums leave in the last digits, so that the saved scene is tidy.
inline double tidy(double number) { return round_to_digits(number, 12); }

/// Where the blocks' edges lie in millimetres from the lowest, with those that differ only by rounding joined.
class Edges {
 public:
  explicit Edges(const std::vector<Block>& blocks);
  [[nodiscard]] Point size() const { return {x_.rbegin()->second, y_.rbegin()->second}; }
  [[nodiscard]] Rect placed(const Rect& of_a_block) const;

 private:
  std::map<double, double> x_;
  std::map<double, double> y_;
};

/// Warns of blocks that overlap, and of sizes that look like millimetres. Returns the share of the blocks' bounds that
/// they leave uncovered, or 0 if rounding explains that.
double survey(const std::vector<Block>& blocks, const Edges& edges, const std::string& subject,
              std::vector<std::string>& warnings);

/// Gives the blocks of a trace their watts, in the trace's order.
class BlockRegions {
 public:
  /// `interval` is the seconds for each row, or 0 for the mean.
  BlockRegions(Imported& imported, const PowerTrace& trace, double interval)
      : imported_(imported), trace_(trace), interval_(interval) {}

  /// The region gets any material of the block's own, and if it is powered the next block's watts.
  void add(const Block& block, Region region, bool is_powered = true);
  /// Puts them in the scene, with its run and the notes on the power.
  void finish();

 private:
  Imported& imported_;
  const PowerTrace& trace_;
  double interval_;
  std::vector<Region> regions_;
  std::map<std::pair<double, double>, std::string> material_names_;  // by conductivity and specific heat
  std::size_t next_ = 0;
  double total_watts_ = 0;
  std::vector<std::string> left_out_;
};

}  // namespace hearth
