// The panels for the parts of a scene that are typed and not drawn: its domain, edges and materials.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scene/error.hpp"
#include "scene/materials.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/editor/scene_edits.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

constexpr std::array<std::string_view, 6> side_labels{"Left", "Right", "Bottom", "Top", "Back", "Front"};

bool is_axis(const Scene& scene, Side side) {
  return side == Side::left && scene.domain.geometry == Geometry::axisymmetric;
}

void side_chooser(App& app, Ui& ui, Side side) {
  if (is_axis(app.scene(), side)) {
    ui.label(side_labels[static_cast<int>(side)]);
    return ui.text("the axis", colours.dim);
  }
  const auto lies_there = [&](const Boundary& boundary) { return std::ranges::count(boundary.sides, side) > 0; };
  const std::vector<Boundary>& boundaries = app.scene().boundaries;
  const auto count = std::ranges::count_if(boundaries, lies_there);
  std::string shown = count == 0 ? "insulated" : fmt::format("{} conditions", count);
  if (count == 1) shown = summary(std::ranges::find_if(boundaries, lies_there)->surface, ui.degrees());

  const auto offer = [&](std::string_view label, const std::string& name, const std::optional<Surface>& surface) {
    if (!ui.item(label, label, false, surface ? summary(*surface, ui.degrees()) : "")) return;
    app.edit([&app, side, name, surface](Scene& scene) {
      clear_side(scene, side);
      if (surface) app.panels.boundary = cover_side(scene, side, name, *surface);
    });
  };
  const std::string own_name(name_of(side));
  ui.dropdown({side_labels[static_cast<int>(side)], {}, "What lies beyond this edge"}, shown, [&] {
    offer("Insulated", "", {});
    offer("Inside air", Air::inside().name, Air::inside().surface());
    offer("Outside air", Air::outside().name, Air::outside().surface());
    offer("Held temperature", own_name, Surface{.temperature = 20});
    offer("Heat flux", own_name, Surface{.flux = 100});
  });
}

bool boundary_form(Ui& ui, const App& app, Boundary& boundary) {
  bool changed = ui.text_field({"Name", {}, "A condition with a name is measured"}, boundary.name);
  const Ui::Scope scope(ui, "Condition");
  const float width = Ui::share(directions);
  for (std::size_t i = 0; i < app.scene().domain.sides().size(); ++i) {
    const auto side = static_cast<Side>(i);
    const bool covered = std::ranges::count(boundary.sides, side) > 0;
    if (i % directions > 0) ImGui::SameLine();
    if (!ui.button({.name = side_labels[i],
                    .tip = "Whether it acts there",
                    .chosen = covered,
                    .enabled = !is_axis(app.scene(), side),
                    .width = width}))
      continue;
    if (std::erase(boundary.sides, side) == 0) boundary.sides.push_back(side);
    std::ranges::sort(boundary.sides);
    changed = true;
  }

  bool partial = boundary.span.has_value();
  if (ui.checkbox("Only a part of the edge", partial)) {
    const Domain& domain = app.scene().domain;
    const double length =
        !boundary.sides.empty() && boundary.sides.front() < Side::bottom ? domain.height : domain.width;
    boundary.span = partial ? std::optional(Interval{length / 4, 3 * length / 4}) : std::nullopt;
    changed = true;
  }
  if (boundary.span) {
    changed |= ui.pair({"From, to", app.length_unit(), "Along the edge"}, boundary.span->low, boundary.span->high);
  }

  // The first three are in the order of SurfaceKind.
  static constexpr std::array<std::string_view, 4> kinds{"Held temperature", "Air", "Heat flux", "Opening"};
  constexpr int opening = 3;
  Surface& surface = boundary.surface;
  int kind = boundary.open ? opening : static_cast<int>(kind_of(surface));
  if (ui.choice({"Kind", {}, "What happens at the surface"}, kind, std::span(kinds).first(app.scene().flow ? 4 : 3))) {
    boundary.open = kind == opening;
    surface = converted(surface, boundary.open ? SurfaceKind::air : static_cast<SurfaceKind>(kind));
    if (boundary.open) {
      surface.resistance.reset();
      boundary.velocity.reset();
    }
    changed = true;
  }
  if (!boundary.open) changed |= surface_form(ui, app.scene(), surface);
  KeyTable keys = keys_of(boundary);
  const Member last = boundary.open ? Member(&surface.ambient) : &boundary.velocity;
  std::erase_if(keys, [&](const KeySpec& key) { return key.member != last; });
  return form(ui, app.scene(), keys) || changed;
}

void own_material_form(App& app, Ui& ui, const std::string& name, Material material) {
  std::string new_name = name;
  if (ui.text_field({"Name", {}, "Regions that use it follow"}, new_name)) {
    app.edit([&app, name, new_name](Scene& scene) {
      rename_material(scene, name, new_name);
      if (app.tools.paint.material == name) app.tools.paint.material = new_name;
      app.panels.material = new_name;
    });
  }
  std::vector<Member> hidden;
  if (!app.scene().radiation) hidden = {&material.emissivity, &material.transparent};
  if (!app.scene().flow) hidden.insert(hidden.end(), {&material.viscosity, &material.expansion});
  if (!material.melts_at) hidden.emplace_back(&material.latent_heat);
  const bool melted = material.melts_at.has_value();
  const bool was_fluid = material.viscosity.has_value();
  if (form(ui, app.scene(), keys_of(material), hidden)) {
    // These pairs come and go together.
    if (material.melts_at.has_value() != melted)
      material.latent_heat = melted ? std::nullopt : std::optional(200'000.0);
    if (material.viscosity.has_value() != was_fluid) material.expansion = was_fluid ? std::nullopt : std::optional(0.0);
    app.edit([name, material](Scene& scene) { scene.materials[name] = material; });
  }

  if (ui.button({.name = "Paint with it", .icon = icons::brush})) {
    app.tools.paint.kind = Paint::Kind::material;
    app.tools.paint.material = name;
    if (!uses_paint(app.tools.tool())) app.tools.choose(Tool::brush);
    app.panels.left_tab = 0;
  }
  ImGui::SameLine();
  if (ui.button({.name = "Delete", .icon = icons::bin}))
    app.edit([name](Scene& scene) { remove_material(scene, name); });
}

void planar_physics_form(App& app, Ui& ui) {
  const Scene& scene = app.scene();
  bool flows = scene.flow.has_value();
  if (ui.checkbox("Fluids move", flows, "Warm air, water and oil rise, and carry their heat along")) {
    app.edit([&app, flows](Scene& edited) {
      if (flows) edited.flow = Flow{};
      if (flows || !stop_flow(edited)) return;
      app.notify(Notice::Kind::info, "Fans, inlets and openings have gone with the flow. Undo brings them back.");
    });
  }
  if (std::optional<Flow> flow = scene.flow; flow && form(ui, scene, keys_of(*flow))) {
    app.edit([flow](Scene& edited) { edited.flow = flow; });
  }
  bool radiates = scene.radiation.has_value();
  if (ui.checkbox("Surfaces radiate to each other", radiates, "Across air and other transparent materials")) {
    app.edit([radiates](Scene& edited) { edited.radiation = radiates ? std::optional(Radiation{}) : std::nullopt; });
  }
}

}  // namespace

void domain_panel(App& app, Ui& ui) {
  const Scene& scene = app.scene();
  std::string title = scene.title;
  if (ui.text_field({"Title", {}, "Shown above the picture"}, title)) {
    app.edit([title](Scene& edited) { edited.title = title; });
  }

  Domain domain = scene.domain;
  std::vector<Member> hidden;
  if (domain.geometry == Geometry::axisymmetric || domain.depth) hidden = {&domain.thickness, &domain.faces};
  if (domain.depth) hidden.emplace_back(&domain.geometry);
  const auto is_cavity = [](const SharedRegion& region) {
    const auto* body = std::get_if<Body>(&region->fill);
    return body && body->cavity != Cavity::none;
  };
  if (std::ranges::none_of(scene.regions, is_cavity)) hidden.emplace_back(&domain.heat_flows);
  bool changed = form(ui, scene, keys_of(domain), hidden);
  if (ui.number({"Starts at", ui.degrees(), "The temperature after a reset"}, domain.initial)) {
    domain.initial_field.clear();
    changed = true;
  }
  if (domain.unit != scene.domain.unit) {
    app.defer([&app, unit = domain.unit] { ask_about_unit(app, unit); });
  } else if (changed) {
    app.edit([&app, domain](Scene& edited) {
      if (!set_domain(edited, domain)) return;
      app.notify(Notice::Kind::info,
                 "A ring has no thickness, faces, left edge, junction, flow or radiation between surfaces. Undo brings "
                 "them back.");
    });
  }
  bool has_depth = scene.domain.depth.has_value();
  if (ui.checkbox("Three dimensions", has_depth,
                  "Each region then fills a range of z. Undo brings back what a change drops")) {
    app.edit([&app, has_depth](Scene& edited) {
      Viewpoint& viewpoint = app.tools.viewpoint;
      has_depth ? add_depth(edited)
                : remove_depth(edited, viewpoint.across == along_z ? viewpoint.at : *edited.domain.depth / 2);
      viewpoint = viewpoint_of(edited.domain, {});
    });
  }
  if (!scene.domain.depth) planar_physics_form(app, ui);
  const bool is_fitted = scene.domain.is_fitted();
  const Grid grid = is_fitted ? app.workspace.progress().grid : Grid::of(scene.domain);
  ui.paragraph(fmt::format("{} cells, {} {} {} wide.", grouped(grid.cells()), is_fitted ? "at most" : "each",
                           brief(grid.resolution()), app.length_unit().symbol));

  ui.heading("On the command line");
  RunSettings run = scene.run;
  hidden = scene.flow ? std::vector<Member>{} : std::vector<Member>{&run.mean_from};
  if (form(ui, scene, keys_of(run), hidden)) app.edit([run](Scene& edited) { edited.run = run; });
}

void edges_panel(App& app, Ui& ui) {
  for (const Side side : {Side::top, Side::left, Side::right, Side::bottom}) side_chooser(app, ui, side);
  for (const Side side : {Side::front, Side::back}) {
    if (app.scene().domain.depth) side_chooser(app, ui, side);
  }

  const std::vector<Boundary>& boundaries = app.scene().boundaries;
  ui.heading("Conditions");
  if (boundaries.empty()) ui.paragraph("No heat crosses an edge until you choose what lies beyond it.");
  const std::size_t index = std::min(app.panels.boundary, boundaries.size() - 1);
  if (!boundaries.empty()) {
    ui.list("Conditions", Ui::list_height(std::min<std::size_t>(boundaries.size(), 4)), boundaries.size(),
            [&](std::size_t i) {
              const Boundary& boundary = boundaries[i];
              if (ui.item(std::to_string(i), boundary.name.empty() ? "no name" : boundary.name, i == index,
                          summary(boundary.surface, ui.degrees()))) {
                app.panels.boundary = i;
              }
            });
  }
  if (ui.button({.name = "Add", .icon = icons::plus, .tip = "Where conditions overlap, the later one holds"})) {
    app.edit([&app](Scene& scene) {
      app.panels.boundary = scene.boundaries.size();
      const double width = scene.domain.width;
      scene.boundaries.push_back({"patch", {Side::bottom}, Interval{width / 4, 3 * width / 4}, {.temperature = 100}});
    });
  }
  if (boundaries.empty()) return;
  ImGui::SameLine();
  if (ui.button({.name = "Delete", .icon = icons::bin})) {
    app.edit([index](Scene& scene) { scene.boundaries.erase(scene.boundaries.begin() + index); });
  }
  Boundary boundary = boundaries[index];
  if (boundary_form(ui, app, boundary))
    app.edit([index, boundary](Scene& scene) { replace_boundary(scene, index, boundary); });
}

void materials_panel(App& app, Ui& ui) {
  const Scene& scene = app.scene();
  ui.paragraph("A scene can have materials of its own beside the library's. Copy the nearest one and change it.");
  std::optional<std::string> source;
  if (material_form(ui, scene, source, "Choose one to copy") && source) {
    app.edit([&app, source](Scene& edited) { app.panels.material = copy_material(edited, *source); });
  }
  if (scene.materials.empty()) return contacts_panel(app, ui);

  ui.heading("In this scene");
  auto chosen = scene.materials.find(app.panels.material);
  if (chosen == scene.materials.end()) chosen = scene.materials.begin();
  const std::size_t count = scene.materials.size();
  ui.list("Own", Ui::list_height(std::min<std::size_t>(count, 8)), count, [&](std::size_t i) {
    const auto& [name, material] = *std::next(scene.materials.begin(), i);
    if (ui.item(name, name, name == chosen->first, summary(material.conductivity))) app.panels.material = name;
  });
  own_material_form(app, ui, chosen->first, chosen->second);
  contacts_panel(app, ui);
}

}  // namespace hearth
