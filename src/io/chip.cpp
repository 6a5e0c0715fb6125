#include "io/chip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "scene/text.hpp"
#include "scene/validate.hpp"

namespace hearth {
namespace {

// The silicon and the ambient are HotSpot's defaults. The loss stands for a heat sink: 0.2 K/W on a 16 mm die.
constexpr double thickness_mm = 0.15;
constexpr double conductivity = 130;
constexpr double density = 1000;  // with the next, ρc = 1.6303e6 J/m³K
constexpr double specific_heat = 1630.3;
constexpr double hotspot_ambient = 45;
constexpr double face_loss = 20'000;

constexpr double rounding_gap = 1.5e-6;  // metres; floorplans are written to the micrometre
constexpr int cells_along_longer_side = 640;

/// Drops the noise that sums leave in the last digits, so that the saved scene is tidy.
double tidy(double number) { return round_to_digits(number, 12); }

/// Where each edge along one axis lies in the scene: in millimetres from the first, with edges that differ only by
/// rounding joined. A block's own two edges are never joined, however small it is.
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

/// A block's top or right edge, drawn a nanometre short inside the die. A cell whose centre lay on the edge would go to
/// the later of two blocks, and could be the only cell, and so all the watts, of the earlier one.
double far_edge(const std::map<double, double>& places, double edge) {
  const double place = places.at(edge);
  return place == places.rbegin()->second ? place : tidy(place - 1e-6);
}

/// Looks for a grid with whole rows. Failing that, bare silicon fills up the top row.
Domain die_of(double width, double height) {
  Domain domain{.unit = Unit::mm,
                .width = width,
                .height = height,
                .thickness = thickness_mm,
                .material = "silicon",
                .initial = hotspot_ambient,
                .faces = Faces{hotspot_ambient, face_loss}};
  const int fewest = static_cast<int>(std::ceil(cells_along_longer_side * width / std::max(width, height)));
  for (domain.cells = fewest; domain.cells < 2 * fewest; ++domain.cells) {
    if (std::abs(height / width * domain.cells - domain.rows()) < 1e-9) return domain;
  }
  domain.cells = fewest;
  domain.height = tidy(std::ceil(height / width * fewest) * width / fewest);
  return domain;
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

using MaterialNames = std::map<std::pair<double, double>, std::string>;  // by conductivity and specific heat

/// Blocks with the same properties share a material, named after the first of them.
std::string add_material(Scene& scene, const Block& block, MaterialNames& names) {
  std::string& name = names[{block.material->conductivity.x.typical(), block.material->specific_heat->typical()}];
  if (name.empty()) {
    name = fmt::format("{} ({})", block.name, scene.materials.size());
    scene.materials[name] = *block.material;
  }
  return name;
}

std::vector<std::string> notes_on(const std::vector<Block>& blocks, const std::vector<std::vector<double>>& watts,
                                  const ImportOptions& options) {
  std::vector<std::string> notes{
      fmt::format("The chip is one sheet of silicon, {} mm thick, that loses {} W/m²K through its faces to {} °C. That "
                  "is not HotSpot's layered package, so the temperatures will differ from HotSpot's.",
                  thickness_mm, face_loss, hotspot_ambient)};
  if (watts.empty()) {
    notes.emplace_back("No power trace was given, so the blocks give no heat.");
    return notes;
  }
  double total = 0;
  for (const std::vector<double>& series : watts) total += series.empty() ? 0 : mean_of(series);
  notes.push_back(fmt::format("The blocks {} {:.6g} W in all.",
                              options.whole_trace ? "follow the trace, which averages" : "give the trace's mean power,",
                              total));
  const auto is_missing = [](const std::vector<double>& series) { return series.empty(); };
  if (const auto first = std::ranges::find_if(watts, is_missing); first != watts.end()) {
    notes.push_back(fmt::format("The trace leaves out {} of the blocks, such as \"{}\". They give no heat.",
                                std::ranges::count_if(watts, is_missing), blocks[first - watts.begin()].name));
  }
  return notes;
}

}  // namespace

Imported chip_scene(const std::vector<Block>& blocks, const std::vector<std::vector<double>>& watts,
                    const ImportOptions& options) {
  const auto x = place_edges(blocks, &Rect::x0, &Rect::x1);
  const auto y = place_edges(blocks, &Rect::y0, &Rect::y1);
  Scene scene{.domain = die_of(x.rbegin()->second, y.rbegin()->second), .run = {.until = Steady{}}};
  scene.materials["silicon"] = {conductivity, density, specific_heat};

  MaterialNames material_names;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Block& block = blocks[i];
    Body body{.power = 0.0};
    if (block.material) body.material = add_material(scene, block, material_names);
    if (!watts.empty() && !watts[i].empty()) {
      body.power = options.whole_trace ? power_over_time(watts[i], options.interval) : tidy(mean_of(watts[i]));
      if (options.whole_trace) scene.run.until = tidy(static_cast<double>(watts[i].size()) * options.interval);
    }
    const Rect rect{x.at(block.rect.x0), y.at(block.rect.y0), far_edge(x, block.rect.x1), far_edge(y, block.rect.y1)};
    scene.regions.emplace_back(Region{block.name, rect, body});
  }
  // Small blocks go last, so that a larger one that overlaps them cannot take their cells and their watts.
  std::ranges::stable_sort(scene.regions, std::greater(), [](const SharedRegion& region) {
    const Rect& rect = std::get<Rect>(region->shape);
    return static_cast<float>((rect.x1 - rect.x0) * (rect.y1 - rect.y0));
  });

  Imported imported{std::move(scene), notes_on(blocks, watts, options)};
  imported.scene.description = imported.notes.front();
  validate(imported.scene);
  return imported;
}

}  // namespace hearth
