#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "viewer/panels/panels.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

/// The names of the surroundings and boundaries that have a temperature, warmest first.
std::vector<std::string> airs_in(const Scene& scene) {
  std::vector<std::string> names;
  std::map<std::string, double> temperatures;
  const auto add = [&](const std::string& name, const Surface& surface) {
    const std::optional<Value>& air = surface.temperature ? surface.temperature : surface.ambient;
    if (air && !name.empty() && temperatures.emplace(name, air->at(scene.run.start)).second) names.push_back(name);
  };
  for (const Boundary& boundary : scene.boundaries) add(boundary.name, boundary.surface);
  for (const SharedRegion& region : scene.regions) {
    if (const auto* surface = std::get_if<Surface>(&region->fill)) add(region->name, *surface);
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& name) { return temperatures[name]; });
  return names;
}

void air_form(Ui& ui, const Scene& scene, const Row& row, std::string& chosen) {
  ui.dropdown(row, std::string(chosen), [&] {
    for (const std::string& name : airs_in(scene)) {
      if (ui.item(name, name, name == chosen)) chosen = name;
    }
  });
}

void figure(Ui& ui, std::string_view label, const std::string& text, std::string_view tip,
            ImU32 colour = colours.text) {
  ui.label(label);
  ui.text(text, colour);
  ui.finish(label, tip);
}

void figures(Ui& ui, const JunctionReadings& found) {
  figure(ui, "L2D", fmt::format("{:.4f} W/mK", found.coupling), "The heat flow for each metre and kelvin");
  if (!std::isnan(found.psi))
    figure(ui, "ψ", fmt::format("{:.4f} W/mK", found.psi), "What passes beyond the flanks' share");
  figure(ui, "fRsi", fmt::format("{:.3f}", found.f_rsi),
         "The coldest inside surface: 0 is the outside's temperature, and 1 the inside's");
  if (!found.moisture) return;
  const auto& [dew_point, mould_limit, damp] = *found.moisture;
  figure(ui, "Mould below", ui.degrees().text(mould_limit), "Such surface is marked in this colour", colours.mould);
  figure(ui, "Dew below", ui.degrees().text(dew_point), "Such surface is marked in this colour", colours.dew);
}

/// As long as the domain is, square to the line.
Flank new_flank(const Domain& domain, const std::optional<std::array<Point, 2>>& line) {
  if (!line) return {.length = domain.height, .u = 1};
  const auto [from, to] = *line;
  return {.length = std::abs(to.x - from.x) > std::abs(to.y - from.y) ? domain.height : domain.width,
          .through = {from, to}};
}

/// Returns whether it is to be deleted.
bool flank_form(App& app, Ui& ui, std::size_t index, Flank& flank, const std::optional<JunctionReadings>& found) {
  const Ui::Scope scope(ui, fmt::format("Flank {}", index));
  ui.text(fmt::format("Flank {}", index), colours.accent, FontFace::small);
  KeyTable keys = keys_of(flank);
  const std::string worked_out = found && index < found->u.size() ? brief(found->u[index]) : "from its line";
  std::ranges::find(keys, "u", &KeySpec::name)->hint = worked_out;
  if (form(ui, app.scene(), keys) && flank.u) flank.through.clear();
  ui.label("");
  return ui.button({.name = "Delete", .icon = icons::bin});
}

}  // namespace

void junction_panel(App& app, Ui& ui) {
  const Scene& scene = app.scene();
  const Ui::Scope scope(ui, "Junction");
  std::optional<Junction> junction = scene.junction;
  const std::vector<std::string> airs = junction ? std::vector<std::string>{} : airs_in(scene);
  if (!junction && (airs.size() < 2 || scene.flow || scene.domain.geometry != Geometry::planar)) return;

  ImGui::Spacing();
  bool is_wanted = junction.has_value();
  if (ui.checkbox("Building junction", is_wanted, "U, L2D, ψ and fRsi between two airs, and where mould would grow")) {
    junction = is_wanted ? std::optional(Junction{airs.front(), airs.back()}) : std::nullopt;
  }
  if (junction) {
    const std::optional<JunctionReadings>& found = app.workspace.progress().measured.readings->junction;
    air_form(ui, scene, {"Inside", {}, "The room's air"}, junction->inside);
    air_form(ui, scene, {"Outside"}, junction->outside);
    form(ui, scene, keys_of(*junction));
    found ? figures(ui, *found) : ui.paragraph("Its figures come in Equilibrium.");
    std::vector<Flank>& flanks = junction->flanks;
    for (std::size_t n = 0; n < flanks.size(); ++n) {
      if (flank_form(app, ui, n, flanks[n], found)) flanks.erase(flanks.begin() + std::ptrdiff_t(n));
    }
    if (!scene.domain.depth &&
        ui.button(
            {.name = "Add flank", .tip = "Draw a Profile across the plain wall first, and U is worked out along it"})) {
      flanks.push_back(new_flank(scene.domain, app.tools.profile));
    }
  }
  if (junction != scene.junction) app.edit([junction](Scene& edited) { edited.junction = junction; });
}

}  // namespace hearth
