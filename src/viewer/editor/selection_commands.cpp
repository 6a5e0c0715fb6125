#include "viewer/editor/commands.hpp"
#include "viewer/editor/icons.hpp"

namespace hearth {
namespace {

bool has_selection(const App& app) { return !app.tools.selection.empty(); }
bool can_paste(const App& app) { return !app.clipboard.regions.empty(); }
bool can_nudge(const App& app) { return has_selection(app) && app.tools.shows_plan(); }
bool can_lower(const App& app) { return has_selected_regions(app) && *app.tools.selection.regions().begin() > 0; }
bool can_raise(const App& app) {
  return has_selected_regions(app) && *app.tools.selection.regions().rbegin() + 1 < app.scene().regions.size();
}

void delete_selection(App& app) {
  app.edit_selection([](Scene& scene, const Selection& selection) {
    erase(scene, selection);
    return Selection();
  });
}

void copy_selection(App& app) { app.clipboard = copy_of(app.scene(), app.tools.selection); }

void cut_selection(App& app) {
  copy_selection(app);
  delete_selection(app);
}

void lay_down(App& app, const Scene& copy) {
  const double step = 5 * app.tools.nudge_step();
  app.tools.choose(Tool::select);
  app.edit_selection([&](Scene& scene, const Selection& /*before*/) { return paste(scene, copy, {step, 0}); });
}

void select_all(App& app) {
  app.tools.choose(Tool::select);
  std::set<std::size_t> all;
  for (std::size_t i = 0; i < app.scene().regions.size(); ++i) all.insert(i);
  app.tools.selection = Selection::of_regions(std::move(all));
}

void restack(App& app, bool upwards) {
  app.edit_selection([&](Scene& scene, const Selection& selection) {
    return reorder(scene, selection, upwards ? *selection.regions().rbegin() + 1 : *selection.regions().begin() - 1);
  });
}

auto nudge(double right, double up) {
  return [=](App& app) {
    app.edit_selection([&](Scene& scene, const Selection& selection) {
      move(scene, selection, {right * app.tools.nudge_step(), up * app.tools.nudge_step()});
      return selection;
    });
  };
}

}  // namespace

void add_selection_commands(MenuBuilder& menu) {
  menu.add({"Cut", {"Ctrl+X"}, cut_selection}).enabled = has_selected_regions;
  menu.add({"Copy", {"Ctrl+C"}, copy_selection}).enabled = has_selected_regions;
  menu.add({"Paste", {"Ctrl+V"}, [](App& app) { lay_down(app, app.clipboard); }}).enabled = can_paste;
  const auto duplicate = [](App& app) { lay_down(app, copy_of(app.scene(), app.tools.selection)); };
  menu.add({"Duplicate", {"Ctrl+D"}, duplicate, icons::copy, "Lay a copy beside it", has_selected_regions});
  menu.add({"Delete", {"Delete", "Backspace"}, delete_selection, icons::bin, "Delete what is selected", has_selection});
  menu.add({"Select all", {"Ctrl+A"}, select_all});
  menu.separator();
  menu.add({"Raise", {}, [](App& app) { restack(app, true); }, icons::up, "Lay it over the next region", can_raise});
  menu.add(
      {"Lower", {}, [](App& app) { restack(app, false); }, icons::down, "Lay it under the region before", can_lower});

  struct Nudge {
    const char* key;
    Point steps;
  };
  for (const auto& [key, steps] : {Nudge{"Left", {-1, 0}},
                                   {"Right", {1, 0}},
                                   {"Down", {0, -1}},
                                   {"Up", {0, 1}},
                                   {"Shift+Left", {-10, 0}},
                                   {"Shift+Right", {10, 0}},
                                   {"Shift+Down", {0, -10}},
                                   {"Shift+Up", {0, 10}}}) {
    menu.add({.name = std::string("Nudge ") + key, .keys = {key}, .run = nudge(steps.x, steps.y), .enabled = can_nudge})
        .menu = {};
  }
}

}  // namespace hearth
