#include "model/warnings.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

namespace hearth {
namespace {

std::string label(const char* list, const std::string& name, int index) {
  return name.empty() ? fmt::format("{} {}", list, index) : fmt::format("{} \"{}\"", list, name);
}

std::string why_it_has_no_cell(const Region& region, const Grid& grid) {
  const Rect bounds = bounds_of(region.shape, grid);
  if (bounds.x1 <= 0 || bounds.y1 <= 0 || bounds.x0 >= grid.width() || bounds.y0 >= grid.height() + grid.cell / 2) {
    return "owns no cell: it lies outside the domain";
  }
  const auto* stroke = std::get_if<Stroke>(&region.shape);
  const double thinnest = stroke != nullptr ? stroke->width : std::min(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
  if (thinnest <= 0 || thinnest >= 2 * grid.cell) return "owns no cell: its shape holds no cell's centre";
  return fmt::format("owns no cell: its shape holds no cell's centre. With cells = {:.0f} it would be two cells thick",
                     std::ceil(2 * grid.width() / thinnest - 1e-9));
}

}  // namespace

std::vector<std::string> warnings_of(const Model& model) {
  const Scene& scene = model.scene();
  std::set<std::string> names_on_grid;
  for (int id = 0; id < model.palette().size(); ++id) names_on_grid.insert(model.palette().tag(id).name);

  std::vector<std::string> warnings;
  for (int i = 0; i < int(scene.regions.size()); ++i) {
    const Region& region = *scene.regions[i];
    const auto* body = std::get_if<Body>(&region.fill);
    const bool powered = body != nullptr && body->is_heated();
    const auto warn = [&](const std::string& what) {
      warnings.push_back(region.origin.says(label("region", region.name, i) + " " + what));
    };
    if (!model.holds_a_centre(i) && model.delivers_power(i)) {
      warn(why_it_has_no_cell(region, model.grid()) + ". Its watts go to the nearest cell");
    } else if (!model.holds_a_centre(i)) {
      warn(why_it_has_no_cell(region, model.grid()) + (powered ? ". It gives no power" : ""));
    } else if (powered && !model.delivers_power(i)) {
      warn("is covered entirely by later regions, and gives no power");
    } else if (!powered && !names_on_grid.contains(region.name) && (body == nullptr || !body->erase)) {
      warn("owns no cell: later regions cover it entirely");
    }
  }
  for (int i = 0; i < int(scene.boundaries.size()); ++i) {
    const Boundary& boundary = scene.boundaries[i];
    const bool has_a_face = std::ranges::any_of(boundary.sides, [&](Side side) {
      const Span faces = faces_of(boundary, model.grid(), side);
      return faces.begin < faces.end;
    });
    if (has_a_face && names_on_grid.contains(boundary.name)) continue;
    warnings.push_back(boundary.origin.says(
        label("boundary", boundary.name, i) +
        " has no face: " + (has_a_face ? "later boundaries replace it" : "its span holds the middle of none")));
  }
  return warnings;
}

}  // namespace hearth
