#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scene/text.hpp"
#include "viewer/editor/scene_edits.hpp"
#include "viewer/editor/shape_edits.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

struct ShapeForm {
  Ui& ui;
  DisplayUnit length;
  const Domain& domain;

  bool operator()(Rect& rect) const {
    Point low{rect.x0, rect.y0};
    Point high{rect.x1, rect.y1};
    const bool low_typed = ui.pair({"Bottom left", length, "The corner's x and y"}, low.x, low.y);
    const bool high_typed = ui.pair({"Top right", length, "The corner's x and y"}, high.x, high.y);
    // A side that is typed past the other pushes it along. Swapping the two would spoil the next number typed.
    const auto keep_apart = [&](double& start, double& end, double size) {
      if (start < end) return;
      if (low_typed) end = round_to_digits(start + size, 12);
      if (high_typed) start = round_to_digits(end - size, 12);
    };
    keep_apart(low.x, high.x, rect.x1 - rect.x0);
    keep_apart(low.y, high.y, rect.y1 - rect.y0);
    rect = {low.x, low.y, high.x, high.y};
    return low_typed || high_typed;
  }

  bool operator()(Circle& circle) const {
    const bool changed = ui.pair({"Centre", length, "Its x and y"}, circle.centre.x, circle.centre.y);
    return ui.number({"Radius", length, "From the centre to the outline"}, circle.radius) || changed;
  }

  bool operator()(Polygon& polygon) const { return points(polygon.points); }

  bool operator()(Stroke& stroke) const {
    const bool changed = points(stroke.points);
    return ui.number({"Width", length, "Across the stroke"}, stroke.width) || changed;
  }

  bool operator()(Image& image) const {
    Rect rect = image.rect.value_or(Rect{0, 0, domain.width, domain.height});
    const bool changed = (*this)(rect);
    if (changed) image.rect = rect;
    return ui.checkbox("Invert", image.invert, "The light pixels make the shape, in place of the dark ones") || changed;
  }

  bool points(std::vector<Point>& all) const {
    if (all.size() > most_editable_points) return false;
    bool changed = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      changed |= ui.pair({fmt::format("Point {}", i + 1), length, "Its x and y"}, all[i].x, all[i].y);
    }
    return changed;
  }
};

bool fill_form(Ui& ui, const Scene& scene, std::variant<Body, Surface>& fill) {
  // The surfaces come first, in the order of SurfaceKind.
  static constexpr std::array<std::string_view, 5> kinds{"Held temperature", "Air", "Heat flux", "Part of the body",
                                                         "Eraser"};
  constexpr int solid = 3;
  const auto* surface = std::get_if<Surface>(&fill);
  int kind = surface ? static_cast<int>(kind_of(*surface)) : solid + (std::get<Body>(fill).erase ? 1 : 0);
  if (ui.choice({"Kind", {}, "What the shape lays down"}, kind, kinds)) {
    if (kind < solid) {
      fill = converted(surface ? *surface : Surface{}, static_cast<SurfaceKind>(kind));
    } else {
      fill = kind == solid ? Body{.material = scene.domain.material} : Body{.erase = true};
    }
    return true;
  }
  if (surface) return surface_form(ui, scene, std::get<Surface>(fill));
  Body& body = std::get<Body>(fill);
  return kind == solid && form(ui, scene, keys_of(body), {body.power_density ? &body.power : &body.power_density});
}

void selection_form(App& app, Ui& ui, Region region) {
  const Ui::Scope scope(ui, "Selected");
  ImGui::Spacing();
  ImGui::AlignTextToFramePadding();
  ui.text("Selected " + lower_case(name_of(region.shape)), colours::selection, FontFace::bold);
  const float button_width = ui.px(28);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Ui::share(1) - 3 * button_width - 2 * ImGui::GetStyle().ItemSpacing.x);
  for (const char* name : {"Raise", "Lower", "Delete"}) {
    command_button(app, ui, {.name = name, .width = button_width, .icon_place = Button::alone});
    ImGui::SameLine();
  }
  ImGui::NewLine();

  bool changed = ui.text_field({"Name", {}, "A region with a name is measured"}, region.name);
  changed |= std::visit(ShapeForm{ui, app.length_unit(), app.scene().domain}, region.shape);
  if (const std::optional<double> depth = app.scene().domain.depth) {
    Interval depths = region.z.value_or(Interval{0, *depth});
    if (depths_form(ui, app, "At z", depths)) {
      region.z = depths == Interval{0, *depth} ? std::nullopt : std::optional(depths);
      changed = true;
    }
  }
  changed |= fill_form(ui, app.scene(), region.fill);
  if (changed) {
    app.edit([index = *app.tools.selected, region](Scene& scene) { replace_region(scene, index, region); });
  }
}

}  // namespace

void regions_panel(App& app, Ui& ui) {
  if (const Region* region = app.selected_region()) selection_form(app, ui, *region);

  const std::vector<SharedRegion>& regions = app.scene().regions;
  ui.heading("Regions");
  if (regions.empty()) return ui.paragraph("What you draw is listed here, with the topmost first.");
  std::optional<std::size_t> revealed;
  if (std::exchange(app.panels.listed_selection, app.tools.selected) != app.tools.selected && app.tools.selected) {
    revealed = regions.size() - 1 - *app.tools.selected;
  }
  const float height = std::max(ImGui::GetContentRegionAvail().y, ui.px(60));
  ui.list(
      "Regions", height, regions.size(),
      [&](std::size_t row) {
        const std::size_t index = regions.size() - 1 - row;
        const Region& region = *regions[index];
        if (ui.item(std::to_string(index), region.name.empty() ? name_of(region.shape) : region.name,
                    app.tools.selected == index, summary(region, ui.degrees()))) {
          app.defer([&app, index] { app.panels.listed_selection = app.tools.selected = index; });
        }
      },
      revealed);
}

}  // namespace hearth
