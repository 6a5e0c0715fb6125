#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "viewer/editor/appearance.hpp"
#include "viewer/editor/recovery.hpp"
#include "viewer/editor/refinement.hpp"
#include "viewer/editor/tools.hpp"
#include "viewer/editor/workspace.hpp"

namespace hearth {

class App;
class Ui;

using Action = std::function<void()>;

/// A message over the canvas. Info expires; warnings and errors stay until they are dismissed.
struct Notice {
  enum class Kind { info, warning, error };

  Kind kind = Kind::info;
  std::string text;
  Clock::time_point since = Clock::now();
};

/// A modal dialog.
struct Dialog {
  std::string title;
  float width = 440;
  std::function<void(App&, Ui&)> body;
  std::string error;  // from the last thing that was tried in it
};

/// What the panels remember from frame to frame.
struct PanelState {
  int left_tab = 0;
  int right_tab = 0;
  std::size_t boundary = 0;
  std::size_t contact = 0;
  std::string material;
  std::optional<std::size_t> probe;
  bool shows_profile = false;
  std::optional<std::size_t> listed_selection;  // the region that the list last scrolled to
  std::optional<Point3> highlighted;            // a place that a panel points out on the canvas, for this frame
  std::map<std::string, double> kernel_rates;   // cell updates a second at full speed, on `rated_grid`
  Grid rated_grid;
};

/// All that the viewer holds apart from its window. Panels read it as they are drawn and defer their changes, so
/// that the scene is constant during a frame and no exception passes through Dear ImGui.
class App {
 public:
  App(Scene scene, std::filesystem::path file, const Options& options, std::function<void()> on_update = [] {});

  [[nodiscard]] const Scene& scene() const { return workspace.scene(); }
  [[nodiscard]] DisplayUnit length_unit() const { return {name_of(scene().domain.unit)}; }
  /// What is drawn over the flow. A steady state has no time for smoke to travel in, and so shows streamlines.
  [[nodiscard]] Trace trace() const;
  /// Null if there is none.
  [[nodiscard]] const Region* selected_region() const;

  void defer(Action action) { deferred_.push_back(std::move(action)); }
  /// Defers a change of the scene, which is one step of undo.
  void edit(std::function<void(Scene&)> change);
  void run_deferred();
  /// Catches any exception, and shows it as an error.
  void attempt(const Action& action);
  void notify(Notice::Kind kind, std::string text);

  void open(Scene scene, std::filesystem::path file, bool unsaved = false);
  void save(const std::filesystem::path& path);
  /// Shows the outcome when the solver thread has written the file.
  void await_export(std::future<void> done, const std::filesystem::path& path);
  /// Once a frame: expires notices, polls exports and autosaves the open scene. Returns the seconds until it next
  /// has something to do.
  std::optional<double> run_periodic_tasks();

  Workspace workspace;
  Camera camera;
  Tools tools{workspace, camera};
  Appearance appearance;
  Refinement refinement;
  PanelState panels;
  std::vector<Notice> notices;
  std::optional<Dialog> dialog;
  Recovery recovery{recovery_folder()};
  std::filesystem::path folder;     // where the file browser opens
  std::filesystem::path floorplan;  // the one that the scene came from, for a trace that is dropped later
  bool wants_cpu = false;           // asks the window to move the solver to the CPU
  bool quitting = false;

 private:
  struct Export {
    std::future<void> done;
    std::filesystem::path path;
  };

  std::optional<double> autosave();

  std::vector<Action> deferred_;
  std::vector<Export> exports_;
  int autosaved_revision_ = 0;
  Clock::time_point autosaved_at_;
};

}  // namespace hearth
