#include "viewer/dialogs/menus.hpp"

#include <fmt/core.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "io/python_import.hpp"
#include "io/save.hpp"
#include "scene/read.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/editor/icons.hpp"
#include "viewer/editor/import_export.hpp"

namespace hearth {
namespace {

using Path = std::filesystem::path;

std::string file_stem(const App& app) { return app.workspace.file().empty() ? "scene" : app.workspace.file().stem(); }

void take_opened(App& app, const std::vector<Path>& paths, const Opened& read) {
  protect_unsaved_work(app, [&app, paths, opened = read]() mutable {
    // The user may just have saved over this very file.
    if (!opened.file.empty()) opened.scene = load_scene(opened.file);
    app.open(opened.scene, opened.file, opened.file.empty());
    app.floorplan = opened.floorplan;
    app.folder = paths.front().parent_path();
    std::string notes;
    for (const std::string& note : opened.notes) notes += (notes.empty() ? "" : "\n") + note;
    if (!notes.empty()) app.notify(Notice::Kind::warning, notes);
  });
}

/// Reading comes first, so that a bad file costs no question and no work. Python takes seconds, and so a thread.
void open_as_new_scene(App& app, const std::vector<Path>& paths) {
  if (std::ranges::none_of(paths, is_imported_by_python))
    return take_opened(app, paths, open_files(paths, app.floorplan));
  const auto opened = std::make_shared<Opened>();
  app.notify(Notice::Kind::info, fmt::format("Reading {}…", paths.front().string()));
  app.await(std::async(std::launch::async, [opened, paths] { *opened = open_files(paths, {}); }),
            [&app, opened, paths] { take_opened(app, paths, *opened); });
}

void browse_to_open(App& app) {
  browse(app, {.title = "Open a scene, drawing, board, floorplan or picture",
               .verb = "Open",
               .endings = {".toml", ".flp", ".lcf", ".ptrace", ".png", ".dxf", ".gbrjob", ".zip"},
               .chosen = [&app](const Path& path) { app.defer([&app, path] { open_paths(app, {path}); }); }});
}

void save_as(App& app, const Action& then) {
  browse(app, {"Save the scene", "Save", {".toml"}, file_stem(app) + ".toml", [&app, then](const Path& path) {
                 app.save(path);
                 app.defer(then);
               }});
}

void save(App& app, const Action& then) {
  if (app.workspace.file().empty()) return save_as(app, then);
  app.save(app.workspace.file());
  then();
}

void export_field(App& app) {
  using Endings = std::vector<std::string>;
  const Domain& domain = app.scene().domain;
  Endings endings = domain.is_fitted() ? Endings{".npz", ".vtr", ".npy"}
                    : domain.depth     ? Endings{".npy", ".npz", ".vti", ".vtr"}
                                       : Endings{".npy", ".npz", ".csv", ".vti", ".vtr"};
  const std::string name = file_stem(app) + endings.front();
  browse(app, {"Export the field", "Export", std::move(endings), name, [&app](const Path& path) {
                 check_field_path(path, app.scene().domain);
                 const bool steady = app.workspace.progress().equilibrium.reached;
                 const auto job = [path, steady](const Simulation& simulation) {
                   save_field(simulation.field(), path, steady ? std::nullopt : std::optional(simulation.time()));
                 };
                 app.await_export(app.workspace.runner().visit(job), path);
               }});
}

void browse_for_picture(App& app) {
  browse(app, {"Export a picture", "Export", {".png", ".svg"}, file_stem(app) + ".png", [&app](const Path& path) {
                 app.await_export(export_picture(app.workspace, app.shown_view(), path), path);
               }});
}

void browse_for_report(App& app) {
  browse(app, {"Export a report", "Export", {".html"}, file_stem(app) + ".html", [&app](const Path& path) {
                 app.await_export(export_report(app.workspace, app.shown_view(), app.refinement.result(), path), path);
               }});
}

void toggle_recording(App& app) {
  if (app.recording) return app.stop_recording();
  browse(app, {"Record a film", "Record", {".mp4", ".gif"}, file_stem(app) + ".mp4", [&app](const Path& path) {
                 app.recording.emplace(path, app.shown_view());
                 app.notify(Notice::Kind::info, "Recording while the clock runs. Press Record again to end the film.");
               }});
}

/// What a command runs to export some measurements.
auto table_export(std::string_view what, void (*write)(const Workspace&, const Path&),
                  const std::vector<std::string>& endings = {".csv", ".png", ".svg"}) {
  return [what, write, endings](App& app) {
    const std::string name = fmt::format("{}-{}.csv", file_stem(app), what);
    browse(app, {fmt::format("Export the {}", what), "Export", endings, name, [&app, write](const Path& path) {
                   write(app.workspace, path);
                   app.notify(Notice::Kind::info, fmt::format("Exported {}", path.string()));
                 }});
  };
}

void add_file_commands(MenuBuilder menu) {
  menu.add({"New…", {"Ctrl+N"}, ask_for_new_scene, icons::file, "An empty scene of any size"});
  menu.add({"Gallery", {"Ctrl+G"}, open_gallery, icons::gallery, "The built-in scenes"});
  menu.add({"Open…", {"Ctrl+O"}, browse_to_open, icons::folder, "A scene, or a file to import"});
  menu.add({"Reload", {"F5"}, &App::reload});
  menu.separator();
  menu.add({"Save", {"Ctrl+S"}, [](App& app) { save(app, [] {}); }, icons::save, "Save the scene"});
  menu.add({"Save as…", {"Ctrl+Shift+S"}, [](App& app) { save_as(app, [] {}); }});
  menu.separator();
  menu.add({"Export picture…", {"Ctrl+E"}, browse_for_picture});
  menu.add({"Export report…", {"Ctrl+P"}, browse_for_report});
  menu.add({"Record", {"Ctrl+R"}, toggle_recording, icons::camera, "Start or end a film"}).chosen = [](const App& app) {
    return app.recording.has_value();
  };
  menu.add({"Export field…", {}, export_field});
  const auto curves = table_export("curves", save_curves);
  const auto profile = table_export("profile", save_profile);
  const auto readings = table_export("readings", save_readings, {".csv"});
  const auto has_probes = [](const App& app) { return !app.scene().probes.empty(); };
  const auto has_profile = [](const App& app) { return app.tools.profile.has_value(); };
  menu.add({"Export curves…",
            {},
            curves,
            icons::download,
            "The probes over time, as CSV (s, °C) or as a graph",
            has_probes});
  menu.add({"Export profile…",
            {},
            profile,
            icons::download,
            "The line's samples, as CSV (°C, W/m²) or as a graph",
            has_profile});
  menu.add({"Export readings…", {}, readings, icons::download, "All of these numbers as CSV (°C, W)"});
  menu.separator();
  menu.add({"Quit", {"Ctrl+Q"}, [](App& app) { protect_unsaved_work(app, [&app] { app.quitting = true; }); }});
}

}  // namespace

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list = editor_commands();
    add_file_commands({list, "File"});
    MenuBuilder(list, "Edit")
        .add({"Grid of copies…",
              {"Ctrl+Shift+D"},
              ask_for_copies,
              icons::grid,
              "Repeat it across and up, as for fins or vias",
              has_selected_regions})
        .starts_group = true;
    MenuBuilder(list, "Help").add({"Shortcuts", {"?", "F1"}, open_shortcuts});
    return list;
  }();
  return all;
}

const Command& command_named(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &Command::name);
  if (found == commands().end()) throw std::logic_error(fmt::format("there is no command \"{}\"", name));
  return *found;
}

const Command* command_for(std::string_view key) {
  const auto has_key = [&](const Command& command) { return std::ranges::count(command.keys, key) > 0; };
  const auto found = std::ranges::find_if(commands(), has_key);
  return found == commands().end() ? nullptr : &*found;
}

void protect_unsaved_work(App& app, const Action& then) {
  if (!app.workspace.modified()) return then();
  ask(app, "Save your changes?", fmt::format("\"{}\" has changes that are not saved.", app.workspace.name()),
      {{"Save", [&app, then] { save(app, then); }}, {"Discard", then}, {"Cancel"}});
}

void open_paths(App& app, const std::vector<Path>& paths) {
  if (paths.size() != 1 || !has_ending(paths.front(), ".png")) return open_as_new_scene(app, paths);
  const auto add = [&app, picture = fitted_picture(paths.front(), app.scene().domain)] {
    app.tools.add_shape(picture);
  };
  ask(app, "Use the picture as a shape",
      fmt::format("The dark parts of {} can be filled with the present paint, or become the copper of a new board.",
                  paths.front().filename().string()),
      {{"Add to this scene", add}, {"New scene", [&app, paths] { open_as_new_scene(app, paths); }}, {"Cancel"}});
}

void offer_recovery(App& app) {
  std::optional<Recovery> abandoned = Recovery::find_abandoned(recovery_folder());
  if (!abandoned) return;
  const auto found = std::make_shared<Recovery>(std::move(*abandoned));
  const auto restore = [&app, found] {
    app.open(load_scene(found->scene_path()), found->original_file(), true);
    app.recovery = std::move(*found);
  };
  const Path original = found->original_file();
  ask(app, "Restore unsaved work?",
      fmt::format("Hearth ended before your changes to {} were saved. A copy was kept.",
                  original.empty() ? "a new scene" : original.string()),
      {{"Restore", restore}, {"Discard", [found] { found->discard(); }}, {"Later"}});
}

}  // namespace hearth
