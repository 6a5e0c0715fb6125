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

constexpr std::size_t most_listed_points = 12;

struct ShapeForm {
  Ui& ui;
  DisplayUnit length;
  const Domain& domain;

  bool operator()(Rect& rect) const {
    const bool changed = corners(rect);
    return size(rect) || changed;
  }

  bool size(Rect& rect) const {
    const Point before{round_to_digits(rect.x1 - rect.x0, 10), round_to_digits(rect.y1 - rect.y0, 10)};
    Point typed = before;
    if (!ui.pair({"Size", length, "Its width and height. The bottom left corner stays"}, typed.x, typed.y))
      return false;
    if (typed.x <= 0 || typed.y <= 0) {
      ui.complaints.emplace_back("A width or a height must be above 0.");
      return false;
    }
    if (typed.x != before.x) rect.x1 = round_to_digits(rect.x0 + typed.x, 12);
    if (typed.y != before.y) rect.y1 = round_to_digits(rect.y0 + typed.y, 12);
    return true;
  }

  bool corners(Rect& rect) const {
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

  bool operator()(Polygon& polygon) const {
    const bool is_listed = polygon.points.size() <= most_listed_points;
    const bool moved = points(polygon.points);
    Rect box = bounds_of(polygon.points);
    if (!(is_listed ? size(box) : (*this)(box))) return moved;
    polygon = std::get<Polygon>(stretched(polygon, box, Grid::of(domain)));
    return true;
  }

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
    if (all.size() > most_listed_points) return false;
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

void selection_heading(App& app, Ui& ui, const std::string& title) {
  ImGui::Spacing();
  ImGui::AlignTextToFramePadding();
  ui.text(title, colours.selection, FontFace::bold);
  const std::array names{"Duplicate", "Grid of copies…", "Raise", "Lower", "Delete"};
  const float button_width = ui.px(28);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(2), ImGui::GetStyle().ItemSpacing.y});
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + Ui::share(1) - names.size() * (button_width + ui.px(2)) + ui.px(2));
  for (const char* name : names) {
    command_button(app, ui, {.name = name, .width = button_width, .icon_place = Button::alone});
    ImGui::SameLine();
  }
  ImGui::NewLine();
  ImGui::PopStyleVar();
}

/// Their fill has a form only if they all have the same.
void several_form(App& app, Ui& ui) {
  const std::set<std::size_t>& selected = app.tools.selection.regions();
  const Ui::Scope scope(ui, "Selected");
  selection_heading(app, ui, fmt::format("{} regions", selected.size()));
  Region top = *app.scene().regions[*selected.rbegin()];
  const auto are_alike = [&](auto member) {
    return std::ranges::all_of(selected,
                               [&](std::size_t index) { return (*app.scene().regions[index]).*member == top.*member; });
  };
  const auto give_all = [&](auto member) {
    app.edit([selected, top, member](Scene& scene) {
      for (const std::size_t index : selected) {
        Region region = *scene.regions[index];
        region.*member = top.*member;
        replace_region(scene, index, region);
      }
    });
  };
  if (!are_alike(&Region::name)) top.name.clear();
  if (ui.text_field({"Name", {}, "Regions that share a name are measured together"}, top.name)) give_all(&Region::name);
  if (are_alike(&Region::fill) && fill_form(ui, app.scene(), top.fill)) give_all(&Region::fill);
}

void selection_form(App& app, Ui& ui, Region region) {
  const Ui::Scope scope(ui, "Selected");
  selection_heading(app, ui, std::string(name_of(region.shape)));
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
    app.edit(
        [index = *app.tools.selection.only_region(), region](Scene& scene) { replace_region(scene, index, region); });
  }
}

void region_line(App& app, Ui& ui, std::size_t index) {
  const Region& region = *app.scene().regions[index];
  const bool is_selected = app.tools.selection.regions().contains(index);
  if (ui.item(std::to_string(index), region.name.empty() ? name_of(region.shape) : region.name, is_selected,
              summary(region, ui.degrees()))) {
    app.defer([&app, index, adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl] {
      if (!adds) app.tools.selection = {};
      app.tools.selection.toggle(index);
      app.panels.listed_selection = app.tools.selection.only_region();
    });
  }
  if (ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoPreviewTooltip)) {
    ImGui::SetDragDropPayload("region", &index, sizeof index);
    ImGui::EndDragDropSource();
  }
  if (!ImGui::BeginDragDropTarget()) return;
  if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload("region")) {
    app.defer([&app, index, dragged = *static_cast<const std::size_t*>(payload->Data)] {
      app.edit_selection([&](Scene& scene, const Selection& selection) {
        return reorder(scene, selection.regions().contains(dragged) ? selection : Selection::of_regions({dragged}),
                       index);
      });
    });
  }
  ImGui::EndDragDropTarget();
}

}  // namespace

void regions_panel(App& app, Ui& ui) {
  if (const Region* region = app.selected_region()) selection_form(app, ui, *region);
  if (app.tools.selection.regions().size() > 1) several_form(app, ui);

  const std::size_t count = app.scene().regions.size();
  ui.heading("Regions");
  if (count == 0)
    return ui.paragraph("What you draw is listed here, with the topmost first. Drag a line to change the order.");
  const std::optional<std::size_t> selected = app.tools.selection.only_region();
  std::optional<std::size_t> revealed;
  if (std::exchange(app.panels.listed_selection, selected) != selected && selected) revealed = count - 1 - *selected;
  const float height = std::max(ImGui::GetContentRegionAvail().y, Ui::list_height(std::min<std::size_t>(count, 4)));
  ui.list("Regions", height, count, [&](std::size_t row) { region_line(app, ui, count - 1 - row); }, revealed);
}

}  // namespace hearth
