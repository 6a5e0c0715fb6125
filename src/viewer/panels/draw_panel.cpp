#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/materials.hpp"
#include "viewer/editor/commands.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

const Command& chosen_tool(const App& app) {
  return *std::ranges::find_if(commands(),
                               [&](const Command& command) { return command.menu == "Tools" && command.chosen(app); });
}

void tool_buttons(App& app, Ui& ui) {
  constexpr int in_first_row = 6;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(2), ui.px(2)});
  const float spare = Ui::share(in_first_row) - ui.px(41);
  const float even = Ui::share(in_first_row - 1);
  int count = 0;
  for (const Command& command : commands()) {
    if (command.menu != "Tools" || command.icon.empty()) continue;
    if (count % in_first_row > 0) ImGui::SameLine();
    // The drawing tools' names are of very different lengths.
    const float width = count++ < in_first_row ? Ui::measure(command.name, FontFace::small).x + ui.px(3) + spare : even;
    command_button(app, ui, {.name = command.name, .width = width, .icon_place = Button::above});
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
}

void paint_kinds(const Scene& scene, Paint& paint, Ui& ui) {
  static constexpr std::array<std::array<std::string_view, 2>, 6> kinds{
      {{"Hot/cold", "A spot that is held at a temperature"},
       {"Heater", "Watts put into whatever lies there"},
       {"Material", "A conductor or an insulator"},
       {"Air", "Surroundings that warm or cool the surfaces they touch"},
       {"Fan", "Moves the fluid there at a set velocity"},
       {"Opening", "Drawn up to an edge, it lets fluid in and out there"}}};
  const std::size_t count = kinds.size() - (scene.flow ? 0 : 2);
  const Ui::Scope scope(ui, "Kind");
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(2), ImGui::GetStyle().ItemSpacing.y});
  const int in_a_row = scene.flow ? 3 : 4;
  const float width = Ui::share(in_a_row);
  for (std::size_t i = 0; i < count; ++i) {
    const auto kind = static_cast<Paint::Kind>(i);
    if (i % in_a_row > 0) ImGui::SameLine();
    if (ui.button({.name = kinds[i][0], .tip = kinds[i][1], .chosen = paint.kind == kind, .width = width})) {
      paint.kind = kind;
    }
  }
  ImGui::PopStyleVar();
}

/// Two values that a click chooses between, under the field that holds any.
template <class Setting>
void presets(Ui& ui, Setting& setting, const std::array<std::pair<std::string_view, Setting>, 2>& choices) {
  ui.label("");
  const float width = Ui::share(2);
  for (const auto& [name, value] : choices) {
    if (name != choices.front().first) ImGui::SameLine();
    if (ui.button({.name = name, .chosen = setting == value, .width = width})) setting = value;
  }
}

/// The everyday one, unless the domain is a better insulator still, as air is.
std::string insulator_in(const Scene& scene) {
  constexpr const char* foam = "polystyrene foam";
  const bool insulates = find_material(scene, foam).conductivity.x.typical() <
                         find_material(scene, scene.domain.material).conductivity.x.typical();
  return insulates ? foam : "aerogel";
}

std::string start_hint(const Scene& scene, const Paint& paint, const Ui& ui) {
  const std::optional<double> initial = paint.initial_in(scene);
  return initial ? brief(ui.degrees().shown(*initial)) : "as beneath";
}

void paint_form(const Scene& scene, Paint& paint, Ui& ui) {
  switch (paint.kind) {
    case Paint::Kind::held:
      ui.number({"Temperature", ui.degrees(), "What the painted spot is held at"}, paint.temperature);
      presets<double>(ui, paint.temperature, {{{"Hot", 100}, {"Cold", 0}}});
      break;
    case Paint::Kind::heater:
      ui.number({"Power", {"W"}, "Of each stroke or shape. Left empty, it is enough to warm a dab by about 50 K"},
                paint.watts, brief(paint.watts_in(scene)));
      ui.text_field({"Name", {}, "Heaters that share a name are measured together"}, paint.heater_name);
      break;
    case Paint::Kind::material:
      material_form(ui, scene, paint.material);
      presets<std::string>(ui, paint.material, {{{"Conductor", "copper"}, {"Insulator", insulator_in(scene)}}});
      ui.number({"Starts at", ui.degrees(), "Its temperature as it is painted, and after a reset"}, paint.initial,
                start_hint(scene, paint, ui));
      break;
    case Paint::Kind::air:
      ui.number({"Ambient", ui.degrees(), "The air's temperature"}, paint.air.temperature);
      ui.number({"Resistance", {"m²K/W"}, "Of the surface: 0.13 indoors, 0.04 outdoors"}, paint.air.resistance);
      presets<Air>(ui, paint.air, {{{"Inside", Air::inside()}, {"Outside", Air::outside()}}});
      break;
    case Paint::Kind::fan:
      ui.pair({"Velocity", {"m/s"}, "To the right, and upwards"}, paint.fan_velocity.x, paint.fan_velocity.y);
      break;
    case Paint::Kind::opening:
      ui.number({"Outside", ui.degrees(), "The temperature of what comes in"}, paint.outside);
      break;
  }
}

void brush_size(App& app, Ui& ui) {
  const Interval limits = app.tools.brush_limits();
  double& width = app.tools.paint.width;
  ui.label("Brush size");
  auto exponent = static_cast<float>(std::log(app.tools.stroke_width()));
  const float value_width = ui.px(64);
  ImGui::SetNextItemWidth(Ui::share(1) - value_width);
  if (ImGui::SliderFloat("##size", &exponent, std::log(limits.low), std::log(limits.high), "",
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    width = round_to_digits(std::exp(exponent), 2);
  }
  ui.finish("Brush size", fmt::format("The width of a stroke ({}). [ and ] change it too", app.length_unit().symbol));
  ImGui::SameLine();
  ui.text_right(fmt::format("{} {}", brief(app.tools.stroke_width()), app.length_unit().symbol));
}

}  // namespace

void draw_panel(App& app, Ui& ui) {
  tool_buttons(app, ui);
  const Tool tool = app.tools.tool();
  if (uses_paint(tool)) {
    ui.heading("Paint");
    paint_kinds(app.scene(), app.tools.paint, ui);
    paint_form(app.scene(), app.tools.paint, ui);
  }
  if (has_width(tool)) brush_size(app, ui);
  if (!uses_paint(tool) && app.tools.selection.regions().empty()) ui.paragraph(std::string(chosen_tool(app).tip) + ".");
  if (app.scene().domain.depth) layers_panel(app, ui);
  regions_panel(app, ui);
}

}  // namespace hearth
