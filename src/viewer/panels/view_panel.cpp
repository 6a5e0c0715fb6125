#include <array>
#include <cmath>

#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

void colour_chooser(App& app, Ui& ui) {
  const Colormap& present = find_colormap(app.scene().view.colormap);
  ui.dropdown({"Colours", {}, "\"classic\" has ten fixed bands from 0 to 100 °C"}, present.name, [&] {
    for (const Colormap& map : colormaps()) {
      if (ui.item(map.name, map.name, &map == &present)) {
        app.edit([name = std::string(map.name)](Scene& scene) { scene.view.colormap = name; });
      }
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

void range_form(App& app, Ui& ui) {
  const int quantity = app.appearance.quantity;
  std::optional<Interval> range = app.appearance.locked_range(app.scene(), quantity);
  ImGui::BeginDisabled(quantity == 0 && find_colormap(app.scene().view.colormap).fixed_range);
  bool locked = range.has_value();
  bool changed = ui.checkbox("Lock the range", locked, "Otherwise the colours follow the field's lowest and highest");
  if (changed) range = locked ? std::optional(rounded_outwards(app.appearance.found_range())) : std::nullopt;
  if (range) {
    changed |=
        ui.pair({"From, to", app.appearance.unit_of(quantity), "The ends of the colours"}, range->low, range->high);
  }
  ImGui::EndDisabled();
  if (!changed) return;
  if (range && range->low >= range->high) {
    ui.complaints.emplace_back("The range must start below its end.");
  } else if (quantity == 0) {
    app.edit([range](Scene& scene) { scene.view.range = range; });
  } else {
    app.appearance.other_range = range;
  }
}

}  // namespace

void view_panel(App& app, Ui& ui) {
  Appearance& appearance = app.appearance;
  ui.heading("Show");
  for (int i = 0; i < std::ssize(quantities()); ++i) {
    const std::string_view name = quantities()[i].name;
    if (ui.item(name, name, i == appearance.quantity, appearance.unit_of(i).symbol)) appearance.show(i);
  }

  ui.heading("Over it");
  for (const char* name : {"Isotherms", "Arrows", "Outlines", "Grid lines"}) {
    const Command& command = command_named(name);
    bool shown = command.chosen(app);
    if (ui.checkbox(name, shown, command.tip)) invoke(app, command);
  }
  static constexpr std::array<std::string_view, 3> traces{"Nothing", "Smoke", "Streamlines"};
  if (int trace = int(app.scene().view.trace);
      app.scene().flow &&
      ui.choice({"In the flow", {}, "Smoke comes from what is hottest, and from fans and inlets"}, trace, traces)) {
    app.edit([trace](Scene& scene) { scene.view.trace = Trace(trace); });
  }

  ui.heading("Scale");
  ui.label("Degrees");
  const float width = Ui::share(3);
  for (const TemperatureUnit unit : {TemperatureUnit::celsius, TemperatureUnit::kelvin, TemperatureUnit::fahrenheit}) {
    if (unit != TemperatureUnit::celsius) ImGui::SameLine();
    if (ui.button({.name = DisplayUnit::of(unit).symbol,
                   .tip = "For the screen; files are always in °C",
                   .chosen = unit == appearance.temperature_unit,
                   .width = width})) {
      appearance.temperature_unit = unit;
    }
  }
  if (appearance.quantity == material_quantity()) return;
  colour_chooser(app, ui);
  range_form(app, ui);
}

}  // namespace hearth
