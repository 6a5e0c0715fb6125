// The controls that only a scene in three dimensions has.

#include <fmt/core.h>

#include <algorithm>

#include "geometry/shapes.hpp"
#include "scene/layers.hpp"
#include "scene/text.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

/// The name or else the material of the widest region that is confined to some depths, these among them.
std::string contents_of(const Interval& slab, const Scene& scene) {
  const Grid grid = Grid::of(scene.domain);
  std::string contents = scene.domain.material;
  double widest = 0;
  for (const SharedRegion& region : scene.regions) {
    const auto* body = std::get_if<Body>(&region->fill);
    if (!region->z || !region->reaches(slab.middle()) || body == nullptr) continue;
    const Rect bounds = bounds_of(region->shape, grid);
    const double area = (bounds.x1 - bounds.x0) * (bounds.y1 - bounds.y0);
    if (area <= widest || (region->name.empty() && !body->material)) continue;
    widest = area;
    contents = region->name.empty() ? *body->material : region->name;
  }
  return contents;
}

void choose_depths(App& app, Interval depths) {
  Viewpoint& viewpoint = app.tools.viewpoint;
  if (viewpoint.across != along_z && !viewpoint.orbits) app.camera.fit();
  app.tools.paint.depths = depths;
  viewpoint.across = along_z;
  viewpoint.at = round_to_digits(depths.middle(), 12);
}

}  // namespace

void slice_bar(App& app, Ui& ui) {
  Viewpoint& viewpoint = app.tools.viewpoint;
  const Point3 size = app.scene().domain.size();
  for (const Axis axis : {along_x, along_y, along_z}) {
    if (ui.button({.name = std::string_view("XYZ").substr(axis, 1),
                   .tip = "Slice across this axis. Shapes are drawn in a slice across z",
                   .chosen = viewpoint.across == axis,
                   .width = ui.px(28)}) &&
        viewpoint.across != axis) {
      viewpoint.across = axis;
      viewpoint.at = size[axis] / 2;
      if (!viewpoint.orbits) app.camera.fit();
      app.tools.profile.reset();
    }
    ImGui::SameLine();
  }
  command_button(app, ui, {.name = "Orbit"});
  ImGui::SameLine();
  if (viewpoint.orbits) {
    ui.checkbox("Cut away", viewpoint.cuts, "Leaves out all that is on your side of the slice");
    ImGui::SameLine();
  }
  const double length = size[viewpoint.across];
  auto share = float(viewpoint.at / length);
  ImGui::SetNextItemWidth(std::max(Ui::share(1) - ui.px(110), ui.px(40)));
  if (ImGui::SliderFloat("##slice", &share, 0, 1, "", ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    viewpoint.at = share == 1 ? length : std::min(round_to_step(share * length, round_step(length / 2000)), length);
  }
  ui.finish("Place", "Where the slice lies");
  ImGui::SameLine();
  ui.text_right(fmt::format("{} = {} {}", "xyz"[viewpoint.across], brief(viewpoint.at, 5), app.length_unit().symbol));
}

void layers_panel(App& app, Ui& ui) {
  const Ui::Scope scope(ui, "Layers");
  const std::vector<Interval> slabs = slabs_of(app.scene());
  Interval depths = app.tools.paint_depths();
  const bool is_across_z = app.tools.viewpoint.across == along_z;
  ui.heading("Layers");
  ui.list("List", Ui::list_height(std::min<std::size_t>(slabs.size(), 5)), slabs.size(), [&](std::size_t row) {
    const std::size_t index = slabs.size() - 1 - row;
    const Interval& slab = slabs[index];
    if (ui.item(std::to_string(index), contents_of(slab, app.scene()), is_across_z && depths.holds(slab.middle()),
                fmt::format("{} to {}", brief(slab.low, 5), brief(slab.high, 5)))) {
      choose_depths(app, slab);
    }
  });
  if (is_across_z && depths_form(ui, app, "Paint at z", depths)) choose_depths(app, depths);
}

bool depths_form(Ui& ui, const App& app, std::string_view label, Interval& depths) {
  const Interval before = depths;
  if (!ui.pair({label, app.length_unit(), "From and to, along z"}, depths.low, depths.high)) return false;
  // An end that is typed past the other pushes it along.
  if (depths.low >= depths.high && depths.low != before.low)
    depths.high = round_to_digits(depths.low + before.length(), 12);
  if (depths.low >= depths.high) depths.low = round_to_digits(depths.high - before.length(), 12);
  return true;
}

}  // namespace hearth
