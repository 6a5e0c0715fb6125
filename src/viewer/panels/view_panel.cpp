#include <fmt/core.h>

#include <array>
#include <cmath>

#include "figure/colouring.hpp"
#include "scene/limits.hpp"
#include "scene/quantities.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

void colour_chooser(App& app, Ui& ui) {
  const Colormap& present = find_colormap(app.view().colormap);
  ui.dropdown({"Colours", {}, "\"classic\" has ten fixed bands from 0 to 100 °C"}, present.name, [&] {
    for (const Colormap& map : colormaps()) {
      if (ui.item(map.name, map.name, &map == &present)) app.workspace.view.colormap = map.name;
      if (ui.searching()) continue;
      constexpr int swatches = 50;
      const float width = std::round(ui.px(2));
      const ImVec2 end = ImGui::GetItemRectMax();
      for (int i = 0; i < swatches; ++i) {
        const float left = end.x - ui.px(6) - (swatches - i) * width;
        ImGui::GetWindowDrawList()->AddRectFilled({left, end.y - ui.px(17)}, {left + width, end.y - ui.px(5)},
                                                  packed(map.at((i + 0.5) / swatches)));
      }
    }
  });
}

void range_form(App& app, Ui& ui, const DisplayUnit& unit) {
  ViewSettings& view = app.workspace.view;
  std::optional<Interval> range = locked_range(view);
  ImGui::BeginDisabled(view.quantity.empty() && find_colormap(view.colormap).fixed_range);
  bool locked = range.has_value();
  bool changed = ui.checkbox("Lock the range", locked, "Otherwise the colours follow the body's lowest and highest");
  if (changed) range = locked ? std::optional(rounded_outwards(app.panels.coloured_range)) : std::nullopt;
  if (range) changed |= ui.pair({"From, to", unit, "The ends of the colours"}, range->low, range->high);
  ImGui::EndDisabled();
  if (!changed) return;
  if (range && range->low >= range->high) {
    ui.complaints.emplace_back("The range must start below its end.");
  } else {
    view.range = range;
  }
}

void levels_form(Ui& ui, const DisplayUnit& unit, std::vector<double>& levels) {
  std::vector<double> typed = levels;
  if (!ui.numbers({"Levels", unit, "Of the isotherms, such as: 0 9.3 12.6"}, typed, "round ones")) return;
  if (typed.size() > limits::isotherms) {
    ui.complaints.push_back(fmt::format("There can be at most {} levels.", limits::isotherms));
  } else {
    levels = std::move(typed);
  }
}

void switch_for(App& app, Ui& ui, const char* name) {
  const Command& command = command_named(name);
  bool shown = command.chosen(app);
  ImGui::BeginDisabled(!command.enabled(app));
  if (ui.checkbox(name, shown, command.tip)) invoke(app, command);
  ImGui::EndDisabled();
}

void switches(App& app, Ui& ui, const char* left, const char* right) {
  const float middle = ImGui::GetCursorPosX() + Ui::share(2);
  switch_for(app, ui, left);
  ImGui::SameLine(middle);
  switch_for(app, ui, right);
}

}  // namespace

void view_panel(App& app, Ui& ui) {
  ViewSettings& view = app.workspace.view;
  const int quantity = quantity_named(view.quantity);
  const DisplayUnit unit = unit_of(quantity, view.degrees);
  ui.heading("Show");
  for (int i = 0; i < std::ssize(quantities()); ++i) {
    const std::string_view name = quantities()[i].name;
    if (ui.item(name, name, i == quantity, unit_of(i, view.degrees).symbol))
      app.defer([&view, i] { show_quantity(view, i); });
  }

  ui.heading("Over it");
  switches(app, ui, "Isotherms", "Arrows");
  switches(app, ui, "Outlines", "Labels");
  switches(app, ui, "Grid lines", "Curves");
  if (view.isotherms && quantity != material_quantity()) levels_form(ui, unit, *view.isotherms);
  static constexpr std::array<std::string_view, 3> traces{"Nothing", "Smoke", "Streamlines"};
  if (int trace = int(view.trace);
      app.scene().flow &&
      ui.choice({"In the flow", {}, "Smoke comes from what is hottest, and from fans and inlets"}, trace, traces)) {
    view.trace = Trace(trace);
  }

  ui.heading("Scale");
  ui.label("Degrees");
  const float width = Ui::share(3);
  for (const TemperatureUnit degrees :
       {TemperatureUnit::celsius, TemperatureUnit::kelvin, TemperatureUnit::fahrenheit}) {
    if (degrees != TemperatureUnit::celsius) ImGui::SameLine();
    if (ui.button({.name = DisplayUnit::of(degrees).symbol,
                   .tip = "For the screen, pictures and reports. Scenes, tables and fields are in °C",
                   .chosen = degrees == view.degrees,
                   .width = width})) {
      view.degrees = degrees;
    }
  }
  if (quantity != material_quantity() && !app.shows_difference()) {
    colour_chooser(app, ui);
    range_form(app, ui, unit);
  }

  ui.heading("Compare");
  command_button(app, ui, {.name = "Keep result"}, "Keep");
  if (!app.workspace.progress().kept_curves) return;
  ImGui::SameLine();
  command_button(app, ui, {.name = "Forget result"}, "Forget");
  ImGui::SameLine();
  switch_for(app, ui, "Difference");
}

}  // namespace hearth
