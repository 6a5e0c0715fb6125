#include <array>

#include "scene/switches.hpp"
#include "viewer/editor/scene_edits.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

bool thermostat_form(Ui& ui, const Scene& scene, Thermostat& thermostat) {
  const Thermostat before = thermostat;
  ui.dropdown({"Switches", {}, "A heater or a flux, by its name"}, before.switches, [&] {
    for (const std::string& name : switchable_names(scene)) {
      if (ui.item(name, name, name == before.switches)) thermostat.switches = name;
    }
  });
  static constexpr std::array<std::string_view, 2> jobs{"Heating", "Cooling"};
  int job = thermostat.cools() ? 1 : 0;
  if (ui.choice({"For", {}, "Cooling is on while the probe is warm"}, job, jobs) && (job == 1) != thermostat.cools()) {
    std::swap(thermostat.on_below, thermostat.off_below);
    std::swap(thermostat.off_above, thermostat.on_above);
  }
  const std::vector<Member> heating{&thermostat.on_below, &thermostat.off_above};
  const std::vector<Member> cooling{&thermostat.on_above, &thermostat.off_below};
  form(ui, scene, keys_of(thermostat), thermostat.cools() ? heating : cooling);
  return thermostat != before;
}

}  // namespace

void thermostats_panel(App& app, Ui& ui, const std::string& probe) {
  const Measurements& measured = app.workspace.progress().measured;
  const std::vector<Thermostat>& thermostats = app.scene().thermostats;
  for (std::size_t n = 0; n < thermostats.size(); ++n) {
    if (thermostats[n].probe != probe) continue;
    const Ui::Scope scope(ui, "Thermostat " + std::to_string(n));
    ui.label("Thermostat");
    const bool is_on = measured.samples->is_on(n);
    ui.text(is_on ? "on" : "off", is_on ? colours.accent : colours.dim);
    Thermostat edited = thermostats[n];
    if (thermostat_form(ui, app.scene(), edited)) {
      app.edit([n, edited](Scene& scene) { scene.thermostats.at(n) = edited; });
    }
    ui.label("");
    if (ui.button({.name = "Remove thermostat", .icon = icons::cross})) {
      app.edit([n](Scene& scene) { scene.thermostats.erase(scene.thermostats.begin() + n); });
    }
  }
  ui.label("");
  if (ui.button({.name = "Add thermostat", .icon = icons::plus, .tip = "Switches a heater by this probe"})) {
    app.edit([probe, now = measured.samples->probe(probe)](Scene& scene) { add_thermostat(scene, probe, now); });
  }
}

}  // namespace hearth
