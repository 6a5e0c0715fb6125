#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "viewer/editor/app.hpp"

namespace hearth {

/// Something that the user can ask for. The menus, the buttons, the keys and the list of shortcuts all come from these.
struct Command {
  std::string name;
  std::vector<std::string_view> keys;
  std::function<void(App&)> run;
  std::string_view icon;
  std::string_view tip;
  std::function<bool(const App&)> enabled = [](const App& /*app*/) { return true; };
  std::function<bool(const App&)> chosen = [](const App& /*app*/) { return false; };
  std::string_view menu;  // empty for one that only has keys
  bool starts_group = false;
};

/// Appends the commands of one menu to a list.
class MenuBuilder {
 public:
  MenuBuilder(std::vector<Command>& list, std::string_view menu) : list_(list), menu_(menu) {}
  Command& add(Command command);
  void separator() { starts_group_ = true; }

 private:
  std::vector<Command>& list_;
  std::string_view menu_;
  bool starts_group_ = false;
};

/// The Edit, Tools, Run and View menus: the commands that open no dialog.
std::vector<Command> editor_commands();
inline bool has_selected_regions(const App& app) { return !app.tools.selection.regions().empty(); }
/// Those of the Edit menu that act on what is selected.
void add_selection_commands(MenuBuilder& menu);
/// `quantity` is an index into quantities().
void show_quantity(ViewSettings& view, int quantity);
/// Defers the command, which then runs if it is enabled.
void invoke(App& app, const Command& command);

/// The speeds that the user can choose from, each series from slow to fast.
std::span<const Speed> speeds();
std::string name_of(const Speed& speed);

}  // namespace hearth
