#include "viewer/editor/commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scene/quantities.hpp"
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

bool can_undo(const App& app) { return app.workspace.history().can_undo(); }
bool can_redo(const App& app) { return app.workspace.history().can_redo(); }
bool is_paused(const App& app) { return app.workspace.speed().paused; }
bool is_timed(const App& app) { return app.workspace.speed().mode != Mode::equilibrium; }
bool shows_materials(const App& app) { return quantity_named(app.view().quantity) == material_quantity(); }
bool has_kept(const App& app) { return app.keeps_a_result; }

void undo_or_redo(App& app, void (Workspace::*way)()) {
  if (app.tools.busy()) return app.tools.abandon_gesture();
  const auto counts = [&] { return std::pair(app.scene().regions.size(), app.scene().probes.size()); };
  const auto before = counts();
  (app.workspace.*way)();
  if (counts() != before) app.tools.selection = {};
}

void clear_drawing(App& app) {
  app.edit([](Scene& scene) {
    std::erase_if(scene.regions, [](const SharedRegion& region) { return is_drawn(*region); });
    std::erase_if(scene.boundaries, [](const Boundary& boundary) { return is_drawn(boundary); });
  });
  app.tools.selection = {};
}

void set_cells(App& app, int cells) {
  app.edit([&app, cells](Scene& scene) {
    for (std::string& warning : set_resolution(scene, cells)) app.notify(Notice::Kind::warning, std::move(warning));
  });
}

void coarsen(App& app) {
  const int cells = app.scene().domain.cells;
  if (cells == 1) return;
  app.halved_from[cells / 2] = cells;
  set_cells(app, cells / 2);
}

void refine(App& app) {
  const int cells = app.scene().domain.cells;
  const auto before = app.halved_from.extract(cells);
  set_cells(app, before ? before.mapped() : 2 * cells);
}

void forget_result(App& app) {
  app.keeps_a_result = false;
  app.workspace.runner().forget_result();
}

void keep_result(App& app) {
  app.keeps_a_result = true;
  app.await(app.workspace.runner().keep_result(), [&app] {
    app.notify(Notice::Kind::info,
               "This result is kept. Its curves stay as ghosts, and View > Difference compares with it.");
  });
}

void resume_run(App& app) {
  if (!is_timed(app)) app.workspace.toggle_equilibrium();
  app.workspace.runner().resume_run();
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

void toggle_isotherms(App& app) {
  std::optional<std::vector<double>>& levels = app.workspace.view.isotherms;
  if (levels) app.panels.hidden_levels = *levels;
  levels = levels ? std::nullopt : std::optional(std::exchange(app.panels.hidden_levels, {}));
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
  add_selection_commands(menu);
  menu.add({"Clear", {"Ctrl+K"}, clear_drawing, icons::bin, "Remove all that you have drawn"});
  menu.separator();
  menu.add({"Coarser", {"<"}, coarsen, icons::minus}).tip =
      "Half as many cells each way. The temperatures are carried over";
  menu.add({"Finer", {">"}, refine, icons::plus}).tip =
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
  add(Tool::ellipse, "Ellipse", "Q", icons::ring, "Drag from corner to corner of its box");
  add(Tool::polygon, "Polygon", "G", icons::star, "Click each corner, and the first one again to close");
  add(Tool::select, "Select", "V", icons::pointer,
      "Click a region, or several with Shift, or drag a box round them. Pull a handle to reshape one. The middle of a "
      "polygon's edge pulls out a new corner, and a right click removes one");
  add(Tool::eraser, "Eraser", "X", icons::eraser, "Drag to restore the bare domain");
  add(Tool::probe, "Probe", "P", icons::thermometer, "Click to follow the temperature at a point");
  add(Tool::profile, "Profile", "M", icons::chart, "Drag a line to plot the temperature along it");
  add(Tool::pan, "Pan", "H", icons::hand, "Drag to move the view, as the middle button always does. The wheel zooms");
  menu.separator();
  menu.add({"Snap to shapes", {"S"}, [](App& app) { app.tools.snaps = !app.tools.snaps; }}).chosen =
      [](const App& app) { return app.tools.snaps; };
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
  menu.add({"Back to the run", {}, resume_run, icons::undo, "The temperatures and the clock from before Equilibrium"})
      .enabled = [](const App& app) { return app.workspace.progress().interrupted_run.has_value(); };
  menu.separator();
  menu.add(
      {"Keep result", {"K"}, keep_result, icons::pin, "Keep this field and its curves, to compare the next run with"});
  menu.add({"Forget result", {}, forget_result}).enabled = has_kept;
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
  const auto add = [&](const char* name, std::string_view key, auto member, std::string_view tip = {}) -> Command& {
    const auto setting = [member](auto& app) -> auto& {
      if constexpr (std::is_same_v<decltype(member), bool Appearance::*>) {
        return app.appearance.*member;
      } else {
        return app.workspace.view.*member;
      }
    };
    Command& command = menu.add({name, {key}, [setting](App& app) { setting(app) = !setting(app); }, {}, tip});
    command.chosen = [setting](const App& app) { return setting(app); };
    return command;
  };
  menu.add({"Isotherms", {"I"}, toggle_isotherms, {}, "Lines of equal value"}).chosen = [](const App& app) {
    return app.view().isotherms.has_value();
  };
  add("Arrows", "A", &ViewSettings::arrows, "Where the heat goes, or the fluid if that moves; longer where more does");
  add("Outlines", "O", &ViewSettings::outlines, "The borders of materials and regions");
  add("Labels", "Y", &ViewSettings::labels, "The names of regions and edges, and the values of isotherms");
  add("Grid lines", "N", &ViewSettings::grid_lines, "Where the cells' edges lie");
  const auto toggle_materials = [](App& app) {
    show_quantity(app.workspace.view, shows_materials(app) ? 0 : material_quantity());
  };
  menu.add({"Materials", {"T"}, toggle_materials}).chosen = shows_materials;
  add("Difference", "J", &Appearance::difference, "This field minus the kept one").enabled = has_kept;
  menu.separator();
  add("Curves", "F6", &Appearance::curves, "The probes' graph, in the window and in its pictures");
  add("Side panels", "W", &Appearance::side_panels, "Without them the picture has the whole window");
  add("Light theme", "F8", &Appearance::light);
  add("Presentation", "F11", &Appearance::presenting, "Only the picture, the clock and the curves, with large text");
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

void show_quantity(ViewSettings& view, int quantity) {
  // The range and the levels are in the unit of the quantity before. Materials have none, and leave them.
  const auto with_unit = [](int index) { return index == material_quantity() ? 0 : index; };
  if (with_unit(quantity_named(view.quantity)) != with_unit(quantity)) {
    view.range.reset();
    if (view.isotherms) view.isotherms->clear();
  }
  view.quantity = quantity == 0 ? "" : lower_case(quantities()[quantity].name);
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
