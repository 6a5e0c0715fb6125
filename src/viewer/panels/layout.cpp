#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "viewer/dialogs/dialogs.hpp"
#include "viewer/overlay/overlay.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

struct Tab {
  const char* name;
  void (*contents)(App&, Ui&);
};

constexpr std::array<Tab, 7> all_tabs{{{"Draw", draw_panel},
                                       {"Edges", edges_panel},
                                       {"Domain", domain_panel},
                                       {"Materials", materials_panel},
                                       {"Measure", measure_panel},
                                       {"View", view_panel},
                                       {"Kernels", kernel_panel}}};
constexpr int left_tabs = 4;
constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

void side_panel(App& app, Ui& ui, const char* name, const PixelRect& place, std::span<const Tab> tabs, int& open) {
  const double tabs_end = place.min.y + std::round(ui.px(tabs.size() > left_tabs ? 72 : 34));
  if (open >= std::ssize(tabs)) open = 0;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), 0});
  ui.panel(
      name, {place.min, {place.max.x, tabs_end}},
      [&] {
        const float width = std::floor(Ui::share(1) / std::min<int>(tabs.size(), left_tabs));
        for (int i = 0; i < std::ssize(tabs); ++i) {
          if (i % left_tabs > 0) ImGui::SameLine(0, 0);
          if (ui.tab(tabs[i].name, i == open, width)) open = i;
        }
      },
      no_scrolling);
  ImGui::PopStyleVar();
  ui.panel(tabs[open].name, {{place.min.x, tabs_end}, place.max}, [&] { tabs[open].contents(app, ui); });
}

/// Takes the room for the plots that have something to show from the foot of the canvas, or for a class from its side.
void plots(App& app, Ui& ui, PixelRect& canvas) {
  // A canvas that shrank in the middle of a drag would move the scene under the pointer.
  if (!app.tools.busy()) app.panels.shows_profile = app.tools.profile || app.tools.tool() == Tool::profile;
  const bool curves = app.shows_curves();
  const bool profile = app.panels.shows_profile;
  if (!curves && !profile) return;

  const double bottom = canvas.max.y;
  if (const Point size = app.tools.projection().size();
      app.appearance.presenting && !profile && size.x < 1.6 * size.y) {
    const double right = std::exchange(canvas.max.x, std::round(0.56 * canvas.max.x));
    return ui.panel(
        "Curves", {{canvas.max.x, canvas.min.y}, {right, bottom}}, [&] { curves_panel(app, ui); }, no_scrolling);
  }
  canvas.max.y -= std::round(std::min<double>(canvas.height() * 0.34, ui.px(260)));
  const double split = !profile ? canvas.max.x : !curves ? canvas.min.x : std::round(canvas.centre().x);
  if (curves) {
    ui.panel("Curves", {{canvas.min.x, canvas.max.y}, {split, bottom}}, [&] { curves_panel(app, ui); }, no_scrolling);
  }
  if (profile) {
    ui.panel("Profile", {{split, canvas.max.y}, {canvas.max.x, bottom}}, [&] { profile_panel(app, ui); }, no_scrolling);
  }
}

}  // namespace

void lay_out_window(App& app, Ui& ui, const DisplayStatus& status) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const auto whole = [&](float length) { return double{std::round(ui.px(length))}; };
  const bool presenting = app.appearance.presenting;
  const double menu_end = presenting ? 0 : std::floor(ImGui::GetFrameHeight());
  const double top = menu_end + whole(toolbar_rows(app, ui) == 1 ? 40 : 70);
  const double bottom = std::max(size.y - (presenting ? 0 : whole(26)), top + 1);
  // In a narrow window the right panel's tabs join the left's.
  const bool has_panels = app.appearance.side_panels && !presenting && size.x >= whole(480);
  const double left = has_panels ? whole(312) : 0;
  const double right = has_panels && size.x >= whole(960) ? size.x - whole(300) : size.x;

  app.panels.highlighted.reset();
  if (!presenting) menu_bar(app, ui);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), ui.px(7)});
  ui.panel(
      "Toolbar", {{0, menu_end}, {size.x, top}}, [&] { presenting ? presentation_bar(app, ui) : toolbar(app, ui); },
      no_scrolling);
  if (!presenting)
    ui.panel("Status", {{0, bottom}, {size.x, size.y}}, [&] { status_bar(app, ui, status); }, no_scrolling);
  ImGui::PopStyleVar();
  const std::span<const Tab> tabs(all_tabs);
  if (has_panels)
    side_panel(app, ui, "Left", {{0, top}, {left, bottom}}, right < size.x ? tabs.first(left_tabs) : tabs,
               app.panels.left_tab);
  if (right < size.x)
    side_panel(app, ui, "Right", {{right, top}, {size.x, bottom}}, tabs.subspan(left_tabs), app.panels.right_tab);

  PixelRect canvas{{left, top}, {right, bottom}};
  plots(app, ui, canvas);
  if (app.scene().domain.depth) {
    const double foot = std::exchange(canvas.max.y, canvas.max.y - whole(40));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(12), ui.px(7)});
    ui.panel("Slice", {{canvas.min.x, canvas.max.y}, {canvas.max.x, foot}}, [&] { slice_bar(app, ui); }, no_scrolling);
    ImGui::PopStyleVar();
  }
  const Point shown = app.tools.projection().size();
  app.camera.lay_out(canvas, frame_within(canvas, ui.pen(), app.scene(), app.view()), shown.x, shown.y);
  show_notices(app, ui);
  show_dialog(app, ui);
}

}  // namespace hearth
