#include "io/hotspot/scenes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/hotspot/blocks.hpp"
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

constexpr int cells_along_longer_side = 640;

/// Looks for a grid with whole rows. Failing that, bare silicon fills up the top row.
Domain die_of(Point size) {
  const auto [width, height] = size;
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

}  // namespace

Imported sheet_scene(const std::vector<Block>& blocks, const PowerTrace& trace, const ImportOptions& options) {
  const Edges edges(blocks);
  Imported imported{{.domain = die_of(edges.size())}};
  Scene& scene = imported.scene;
  scene.materials["silicon"] = {conductivity, density, specific_heat};
  scene.description = fmt::format(
      "The chip is one sheet of silicon, {} mm thick, that loses {} W/m²K through its faces to {} °C. That is not "
      "HotSpot's "
      "layered package, and a hot block can come out three times as far above the ambient as in HotSpot: 109 °C for "
      "66.5 in its own "
      "example. Import with --package for HotSpot's layers.",
      thickness_mm, face_loss, hotspot_ambient);
  imported.notes.push_back(scene.description);

  BlockRegions regions(imported, trace, options.whole_trace ? options.interval.value_or(usual_interval) : 0);
  for (const Block& block : blocks) {
    // The top and right edges are a nanometre short inside the die. A cell whose centre lay on the edge would go to the
    // later of two blocks, and could be the only cell, and so all the watts, of the earlier one.
    Rect rect = edges.placed(block.rect);
    if (rect.x1 < edges.size().x) rect.x1 = tidy(rect.x1 - 1e-6);
    if (rect.y1 < edges.size().y) rect.y1 = tidy(rect.y1 - 1e-6);
    regions.add(block, {block.name, rect});
  }
  regions.finish();
  if (const double gaps = survey(blocks, edges, "The floorplan", imported.warnings); gaps > 0) {
    imported.warnings.push_back(
        fmt::format("The blocks leave {:.2g}% of the die uncovered. In one sheet such gaps are silicon, "
                    "which joins chiplets; with --package they are empty.",
                    100 * gaps));
  }
  validate(scene);
  return imported;
}

}  // namespace hearth
