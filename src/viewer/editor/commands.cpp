#include "viewer/editor/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scene/resolution.hpp"
#include "viewer/editor/icons.hpp"

namespace hearth {
namespace {

using Mode = Speed::Mode;

constexpr Speed times_real(double multiple) { return {.mode = Mode::real_time, .multiple = multiple}; }

constexpr std::array all_speeds{Speed{.steps = 1},
                                Speed{.steps = 10},
                                Speed{.steps = 100},
                                Speed{.steps = 1000},
                                Speed{.mode = Mode::flat_out},
                                times_real(0.01),
                                times_real(0.1),
                                times_real(1),
                                times_real(10),
                                times_real(60),
                                times_real(600),
                                times_real(3600),
                                times_real(6 * 3600),
                                times_real(86'400),
                                times_real(7 * 86'400),
                                times_real(30 * 86'400),
                                Speed{.mode = Mode::equilibrium}};

bool has_selection(const App& app) { return app.selected_region() != nullptr; }
bool can_raise(const App& app) { return has_selection(app) && *app.tools.selected + 1 < app.scene().regions.size(); }
bool can_lower(const App& app) { return has_selection(app) && *app.tools.selected > 0; }
bool can_undo(const App& app) { return app.workspace.history().can_undo(); }
bool can_redo(const App& app) { return app.workspace.history().can_redo(); }
bool is_paused(const App& app) { return app.workspace.speed().paused; }
bool is_timed(const App& app) { return app.workspace.speed().mode != Mode::equilibrium; }
bool shows_materials(const App& app) { return app.appearance.quantity == material_quantity(); }

void undo_or_redo(App& app, void (Workspace::*way)()) {
  if (app.tools.busy()) return app.tools.abandon_gesture();
  const std::size_t regions = app.scene().regions.size();
  (app.workspace.*way)();
  if (app.scene().regions.size() != regions) app.tools.selected.reset();
}

void delete_selected(App& app) {
  app.edit([index = *app.tools.selected](Scene& scene) { scene.regions.erase(scene.regions.begin() + index); });
  app.tools.selected.reset();
}

void swap_selected_with(App& app, std::size_t other) {
  app.edit(
      [index = *app.tools.selected, other](Scene& scene) { std::swap(scene.regions[index], scene.regions[other]); });
  app.tools.selected = other;
}

void clear_drawing(App& app) {
  app.edit([](Scene& scene) {
    std::erase_if(scene.regions, [](const SharedRegion& region) { return is_drawn(*region); });
    std::erase_if(scene.boundaries, [](const Boundary& boundary) { return is_drawn(boundary); });
  });
  app.tools.selected.reset();
}

void scale_grid(App& app, double factor) {
  app.edit([&app, factor](Scene& scene) {
    for (std::string& warning : set_resolution(scene, std::max(1, static_cast<int>(scene.domain.cells * factor)))) {
      app.notify(Notice::Kind::warning, std::move(warning));
    }
  });
}

/// To the next speed of the same series: steps a frame, or multiples of real time.
void change_speed(App& app, bool faster) {
  const Speed now = app.workspace.speed();
  const auto rank = [](const Speed& speed) {
    return speed.mode == Mode::real_time ? speed.multiple : speed.mode == Mode::flat_out ? 1e9 : speed.steps;
  };
  std::optional<Speed> next;
  for (const Speed& speed : all_speeds) {
    if (speed.mode == Mode::equilibrium || (speed.mode == Mode::real_time) != (now.mode == Mode::real_time)) continue;
    if (faster ? !next && rank(speed) > rank(now) : rank(speed) < rank(now)) next = speed;
  }
  if (next) app.workspace.set_speed(*next);
}

void zoom_view(App& app, double factor) { app.tools.zoom(factor, app.camera.canvas().centre()); }

void toggle_orbit(App& app) {
  app.tools.abandon_gesture();
  app.tools.profile.reset();
  app.tools.viewpoint.orbits = !app.tools.viewpoint.orbits;
  app.camera.fit();
}

void zoom_interface(App& app, double change) {
  app.appearance.interface_zoom = std::clamp(app.appearance.interface_zoom + change, 0.75, 2.0);
}

void add_edit_commands(MenuBuilder menu) {
  const auto undo = [](App& app) { undo_or_redo(app, &Workspace::undo); };
  const auto redo = [](App& app) { undo_or_redo(app, &Workspace::redo); };
  menu.add({"Undo", {"Ctrl+Z"}, undo, icons::undo, "Undo the last change of the scene", can_undo});
  menu.add({"Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}, redo, icons::redo, "Redo what was undone", can_redo});
  menu.separator();
  const auto raise = [](App& app) { swap_selected_with(app, *app.tools.selected + 1); };
  const auto lower = [](App& app) { swap_selected_with(app, *app.tools.selected - 1); };
  menu.add({"Delete", {"Delete"}, delete_selected, icons::bin, "Delete this region", has_selection});
  menu.add({"Raise", {}, raise, icons::up, "Lay this region over the next one", can_raise});
  menu.add({"Lower", {}, lower, icons::down, "Lay this region under the one before", can_lower});
  menu.add({"Clear", {"Ctrl+K"}, clear_drawing, icons::bin, "Remove all that you have drawn"});
  menu.separator();
  menu.add({"Coarser", {"<"}, [](App& app) { scale_grid(app, 0.5); }, icons::minus}).tip =
      "Half as many cells each way. The temperatures are carried over";
  menu.add({"Finer", {">"}, [](App& app) { scale_grid(app, 2); }, icons::plus}).tip =
      "Twice as many cells each way. Readings that then barely change can be trusted";
}

void add_tool_commands(MenuBuilder menu) {
  const auto add = [&](Tool tool, const char* name, const char* key, std::string_view icon, std::string_view tip) {
    const auto choose = [tool](App& app) {
      app.tools.choose(tool);
      app.panels.left_tab = 0;
    };
    menu.add({name, {key}, choose, icon, tip}).chosen = [tool](const App& app) { return app.tools.tool() == tool; };
  };
  add(Tool::brush, "Brush", "B", icons::brush, "Drag to paint; the right button erases");
  add(Tool::line, "Line", "L", icons::minus, "Drag a straight line; Shift keeps it level or upright");
  add(Tool::rectangle, "Rectangle", "R", icons::square, "Drag from corner to corner");
  add(Tool::circle, "Circle", "C", icons::circle, "Drag from the centre outwards");
  add(Tool::polygon, "Polygon", "G", icons::star, "Click each corner, and the first one again to close");
  add(Tool::select, "Select", "V", icons::pointer, "Click a region to edit it; drag it, or a corner, to move it");
  add(Tool::eraser, "Eraser", "X", icons::eraser, "Drag to restore the bare domain");
  add(Tool::probe, "Probe", "P", icons::thermometer, "Click to follow the temperature at a point");
  add(Tool::profile, "Profile", "M", icons::chart, "Drag a line to plot the temperature along it");
  add(Tool::pan, "Pan", "H", icons::hand, "Drag to move the view, as the middle button always does. The wheel zooms");
  menu.separator();
  menu.add({"Thinner brush", {"["}, [](App& app) { app.tools.scale_brush(1 / 1.3); }});
  menu.add({"Thicker brush", {"]"}, [](App& app) { app.tools.scale_brush(1.3); }});
}

void add_run_commands(MenuBuilder menu) {
  const auto toggle_pause = [](App& app) { app.workspace.pause(!is_paused(app)); };
  menu.add({"Pause", {"Space"}, toggle_pause, {}, "Stop or start the clock"}).chosen = is_paused;
  menu.add({"Step", {"."}, [](App& app) { app.workspace.step(); }, icons::step, "Pause and take one step"});
  menu.add({"Reset", {"Home"}, [](App& app) { app.workspace.runner().reset(); }, icons::rewind}).tip =
      "Back to the starting temperatures. What you have drawn stays";
  menu.separator();
  const auto add = [&](std::string_view key, const Speed& speed) {
    menu.add({name_of(speed), {key}, [speed](App& app) { app.workspace.set_speed(speed); }}).chosen =
        [speed](const App& app) { return app.workspace.speed().unpaused() == speed; };
  };
  add("1", {.steps = 1});
  add("2", {.steps = 10});
  add("3", {.steps = 100});
  add("4", {.steps = 1000});
  add("5", {.mode = Mode::flat_out});
  add("6", times_real(1));
  menu.add({.name = "Equilibrium",
            .keys = {"E"},
            .run = [](App& app) { app.workspace.toggle_equilibrium(); },
            .icon = icons::balance,
            .tip = "Show the state that the scene settles to, and follow it as you draw",
            .chosen = std::not_fn(is_timed)});
  menu.separator();
  menu.add({"Slower", {"-"}, [](App& app) { change_speed(app, false); }}).enabled = is_timed;
  menu.add({"Faster", {"+", "="}, [](App& app) { change_speed(app, true); }}).enabled = is_timed;
}

void add_view_commands(MenuBuilder menu) {
  menu.add({"Fit", {"F"}, [](App& app) { app.camera.fit(); }, icons::fit, "Show the whole domain"});
  menu.add({"Zoom in", {"Z"}, [](App& app) { zoom_view(app, 2); }});
  menu.add({"Zoom out", {"U"}, [](App& app) { zoom_view(app, 0.5); }});
  menu.add({.name = "Orbit",
            .keys = {"D"},
            .run = toggle_orbit,
            .tip = "See the whole body from outside, and drag to turn it",
            .enabled = [](const App& app) { return app.scene().domain.depth.has_value(); },
            .chosen = [](const App& app) { return app.tools.viewpoint.orbits; }});
  menu.separator();
  const auto add = [&](const char* name, std::string_view key, bool Appearance::* shown, std::string_view tip) {
    const auto toggle = [shown](App& app) { app.appearance.*shown = !(app.appearance.*shown); };
    menu.add({name, {key}, toggle, {}, tip}).chosen = [shown](const App& app) { return app.appearance.*shown; };
  };
  add("Isotherms", "I", &Appearance::isotherms, "Lines of equal value, at round numbers");
  add("Arrows", "A", &Appearance::arrows, "Where the heat goes, or the fluid if that moves; longer where more does");
  add("Outlines", "O", &Appearance::outlines, "The borders of materials and regions, with their names");
  add("Grid lines", "N", &Appearance::grid_lines, "Where the cells' edges lie");
  add("Side panels", "W", &Appearance::side_panels, "Without them the picture has the whole window");
  const auto toggle_materials = [](App& app) { app.appearance.show(shows_materials(app) ? 0 : material_quantity()); };
  menu.add({"Materials", {"T"}, toggle_materials}).chosen = shows_materials;
  menu.separator();
  menu.add({"Larger controls", {"Ctrl+=", "Ctrl++"}, [](App& app) { zoom_interface(app, 0.25); }});
  menu.add({"Smaller controls", {"Ctrl+-"}, [](App& app) { zoom_interface(app, -0.25); }});
}

}  // namespace

Command& MenuBuilder::add(Command command) {
  command.menu = menu_;
  command.starts_group = std::exchange(starts_group_, false);
  return list_.emplace_back(std::move(command));
}

std::vector<Command> editor_commands() {
  std::vector<Command> list;
  add_edit_commands({list, "Edit"});
  add_tool_commands({list, "Tools"});
  add_run_commands({list, "Run"});
  add_view_commands({list, "View"});
  return list;
}

void invoke(App& app, const Command& command) {
  app.defer([&app, &command] {
    if (command.enabled(app)) command.run(app);
  });
}

std::span<const Speed> speeds() { return all_speeds; }

std::string name_of(const Speed& speed) {
  switch (speed.mode) {
    case Mode::steps_a_frame:
      return fmt::format("{} {} a frame", grouped(speed.steps), speed.steps == 1 ? "step" : "steps");
    case Mode::flat_out:
      return "As fast as possible";
    case Mode::real_time:
      return speed.multiple == 1 ? "Real time" : duration_text(speed.multiple) + " a second";
    case Mode::equilibrium:
      break;
  }
  return "Equilibrium";
}

}  // namespace hearth
