#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "viewer/editor/appearance.hpp"
#include "viewer/editor/pictures.hpp"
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
  bool shows_profile = false;
  std::vector<double> hidden_levels;            // of the isotherms, while they are off
  Interval coloured_range{0, 100};              // of the last frame
  std::optional<std::size_t> listed_selection;  // the region that the list last scrolled to
  std::optional<Point3> highlighted;            // a place that a panel points out on the canvas, for this frame
  std::map<std::string, double> kernel_rates;   // cell updates a second at full speed, on `rated_grid`
  Grid rated_grid;
};

/// All that the viewer holds apart from its window. Panels read it as they are drawn and defer their changes, so
/// that the scene is constant during a frame and no exception passes through Dear ImGui.
class App {
 public:
  App(const Scene& scene, std::filesystem::path file, const Options& options, std::function<void()> on_update = [] {});

  [[nodiscard]] const Scene& scene() const { return workspace.scene(); }
  [[nodiscard]] const ViewSettings& view() const { return workspace.view; }
  /// With the slice, the crop and the graph that the window has now: what a file or a picture gets.
  [[nodiscard]] ViewSettings shown_view() const;
  [[nodiscard]] bool shows_curves() const;
  [[nodiscard]] bool shows_difference() const;
  [[nodiscard]] DisplayUnit length_unit() const { return {name_of(scene().domain.unit)}; }
  /// What is drawn over the flow. A steady state has no time for smoke to travel in, and so shows streamlines.
  [[nodiscard]] Trace trace() const;
  /// Null unless exactly one is.
  [[nodiscard]] const Region* selected_region() const;

  void defer(Action action) { deferred_.push_back(std::move(action)); }
  /// Defers a change of the scene, which is one step of undo.
  void edit(std::function<void(Scene&)> change);
  void run_deferred();
  /// For a command: changes the scene at once, and selects what `change` returns.
  void edit_selection(const std::function<Selection(Scene&, const Selection&)>& change);
  /// Catches any exception, and shows it as an error.
  void attempt(const Action& action);
  void notify(Notice::Kind kind, std::string text);

  void open(Scene scene, std::filesystem::path file, bool unsaved = false);
  void reload();
  void save(const std::filesystem::path& path);
  void stop_recording();
  /// Ends a recording, and waits for all exports. Throws if one has failed.
  void finish_exports();
  /// Goes on with `then` when another thread has done the job, or else shows its error.
  void await(std::future<void> done, Action then);
  void await_export(std::future<void> done, const std::filesystem::path& path);
  /// Once a frame: expires notices, polls jobs and autosaves the open scene. Returns the seconds until it next
  /// has something to do.
  std::optional<double> run_periodic_tasks();

  Workspace workspace;
  Camera camera;
  Tools tools{workspace, camera};
  Appearance appearance;
  Refinement refinement;
  std::optional<Recording> recording;
  bool keeps_a_result = false;  // from the command on, while the solver thread may still be copying it
  Scene clipboard;
  std::map<int, int> halved_from;  // the count of cells that Coarser made each count of
  PanelState panels;
  std::vector<Notice> notices;
  std::optional<Dialog> dialog;
  Recovery recovery{recovery_folder()};
  std::filesystem::path folder;     // where the file browser opens
  std::filesystem::path floorplan;  // the one that the scene came from, for a trace that is dropped later
  bool wants_cpu = false;           // asks the window to move the solver to the CPU
  bool quitting = false;

 private:
  struct Job {
    std::future<void> done;
    Action then;
  };

  void restore_view();
  std::optional<double> autosave();

  std::vector<Action> deferred_;
  std::vector<Job> jobs_;
  Unit unit_{};  // that the tools and the camera hold lengths in
  int autosaved_revision_ = 0;
  Clock::time_point autosaved_at_;
};

}  // namespace hearth
