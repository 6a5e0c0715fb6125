#include "io/hotspot/blocks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hearth {
namespace {

constexpr double rounding_gap = 1.5e-6;  // metres; floorplans are written to the micrometre

/// Along one axis. A block's own two edges are never joined, however small it is.
std::map<double, double> place_edges(const std::vector<Block>& blocks, double Rect::* low, double Rect::* high) {
  std::map<double, double> opposite;  // of each edge, the nearest low edge among the blocks that end there
  for (const Block& block : blocks) opposite.emplace(block.rect.*low, -HUGE_VAL);
  for (const Block& block : blocks) {
    double& nearest = opposite.emplace(block.rect.*high, -HUGE_VAL).first->second;
    nearest = std::max(nearest, block.rect.*low);
  }
  const double origin = opposite.begin()->first;
  double joined_to = origin;
  std::map<double, double> places;
  for (const auto& [edge, low_edge] : opposite) {
    if (edge - joined_to > rounding_gap || low_edge >= joined_to) joined_to = edge;
    places[edge] = std::round((joined_to - origin) * 1e12) / 1e9;
  }
  return places;
}

double mean_of(const std::vector<double>& watts) {
  return std::accumulate(watts.begin(), watts.end(), 0.0) / static_cast<double>(watts.size());
}

/// A line through the middles of the intervals delivers exactly the energy of the trace.
Value power_over_time(const std::vector<double>& watts, double interval) {
  std::vector<TimePoint> points;
  points.reserve(watts.size());
  for (const double power : watts)
    points.push_back({tidy((static_cast<double>(points.size()) + 0.5) * interval), power});
  return Value::from_table(std::move(points));
}

double area_of(const Rect& rect) { return std::max(rect.x1 - rect.x0, 0.0) * std::max(rect.y1 - rect.y0, 0.0); }

}  // namespace

Edges::Edges(const std::vector<Block>& blocks)
    : x_(place_edges(blocks, &Rect::x0, &Rect::x1)), y_(place_edges(blocks, &Rect::y0, &Rect::y1)) {}

Rect Edges::placed(const Rect& of_a_block) const {
  return {x_.at(of_a_block.x0), y_.at(of_a_block.y0), x_.at(of_a_block.x1), y_.at(of_a_block.y1)};
}

double survey(const std::vector<Block>& blocks, const Edges& edges, const std::string& subject,
              std::vector<std::string>& warnings) {
  std::vector<std::pair<Rect, const Block*>> placed;
  placed.reserve(blocks.size());
  for (const Block& block : blocks) placed.emplace_back(edges.placed(block.rect), &block);
  std::ranges::stable_sort(placed, {}, [](const auto& entry) { return entry.first.x0; });
  constexpr int most_overlaps = 1000;
  constexpr double most_comparisons = 1e8;
  double comparisons = 0;
  Rect bounds = placed.front().first;
  double covered = 0;
  int overlaps = 0;
  std::string example;
  for (auto one = placed.begin(); one != placed.end(); ++one) {
    const Rect& a = one->first;
    bounds = {bounds.x0, std::min(bounds.y0, a.y0), std::max(bounds.x1, a.x1), std::max(bounds.y1, a.y1)};
    covered += area_of(a);
    for (auto other = one + 1; other != placed.end() && other->first.x0 < a.x1; ++other) {
      if (overlaps == most_overlaps || ++comparisons > most_comparisons) break;
      const Rect& b = other->first;
      const double shared = area_of({b.x0, std::max(a.y0, b.y0), std::min(a.x1, b.x1), std::min(a.y1, b.y1)});
      covered -= shared;
      if (shared > 0 && overlaps++ == 0) {
        example = fmt::format(R"("{}" and "{}" share {:.3g} mm²)", one->second->name, other->second->name, shared);
      }
    }
  }
  if (overlaps > 0) {
    warnings.push_back(
        fmt::format("{} has blocks that overlap: {}{}. The smaller one takes that area, and the larger keeps its watts "
                    "in the rest.",
                    subject, example, overlaps > 1 ? ", and so do others" : ""));
  }
  constexpr double largest_wafer = 300;
  if (const double side = std::max(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0); side > largest_wafer) {
    warnings.push_back(fmt::format(
        "{} is {:g} m across. HotSpot's lengths are metres, and these look like millimetres.", subject, side / 1000));
  }
  constexpr double least_gaps = 0.002;
  const double gaps = 1 - covered / area_of(bounds);
  return gaps > least_gaps ? gaps : 0;
}

void BlockRegions::add(const Block& block, Region region, bool is_powered) {
  Body& body = std::get<Body>(region.fill);
  if (block.material) {
    // Blocks with the same properties share a material, named after the first of them.
    std::map<std::string, Material>& materials = imported_.scene.materials;
    std::string& name =
        material_names_[{block.material->conductivity.x.typical(), block.material->specific_heat->typical()}];
    if (name.empty()) name = fmt::format("{} ({})", block.name, materials.size());
    materials[name] = *block.material;
    body.material = name;
  }
  if (is_powered) body.power = 0.0;
  if (is_powered && trace_.rows > 0) {
    if (const std::vector<double>& watts = trace_.watts[next_++]; watts.empty()) {
      left_out_.push_back(block.name);
    } else {
      body.power = interval_ > 0 ? power_over_time(watts, interval_) : tidy(mean_of(watts));
      total_watts_ += mean_of(watts);
    }
  }
  regions_.push_back(std::move(region));
}

void BlockRegions::finish() {
  // Small blocks go last, so that a larger one that overlaps them cannot take their cells and their watts.
  std::ranges::stable_sort(regions_, std::greater(),
                           [](const Region& region) { return float(area_of(std::get<Rect>(region.shape))); });
  Scene& scene = imported_.scene;
  scene.regions.insert(scene.regions.end(), regions_.begin(), regions_.end());
  const bool follows_the_trace = interval_ > 0 && trace_.rows > 0;
  scene.run.until = Steady{};
  if (follows_the_trace) scene.run.until = tidy(double(trace_.rows) * interval_);

  std::vector<std::string>& notes = imported_.notes;
  if (trace_.rows == 0) return notes.push_back("No power trace was given, so the blocks give no heat.");
  notes.push_back(fmt::format("The blocks {} {:.6g} W in all.",
                              follows_the_trace ? "follow the trace, which averages" : "give the trace's mean power,",
                              total_watts_));
  if (!left_out_.empty()) {
    notes.push_back(fmt::format("The trace leaves out {} of the blocks, such as \"{}\". They give no heat.",
                                left_out_.size(), left_out_.front()));
  }
  if (!trace_.other_names.empty()) {
    notes.push_back(
        fmt::format("The trace also has {} for no powered block here, such as \"{}\". If they are another layer's, "
                    "import the .lcf to have their heat too.",
                    trace_.other_names.size() == 1 ? "a column" : fmt::format("{} columns", trace_.other_names.size()),
                    excerpt(trace_.other_names.front())));
  }
}

}  // namespace hearth
