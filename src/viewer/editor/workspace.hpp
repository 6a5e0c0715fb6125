#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "runner/runner.hpp"
#include "viewer/editor/history.hpp"

namespace hearth {

/// The open scene, with its file, its history and the solver that follows it. It knows nothing of windows.
class Workspace {
 public:
  Workspace(const Scene& scene, std::filesystem::path file, Options options, std::function<void()> on_update = [] {});

  [[nodiscard]] const Scene& scene() const { return history_.scene(); }
  /// Of scene(). The solver's, in progress(), may lag behind it.
  [[nodiscard]] Grid grid() const { return Grid::of(scene().domain); }
  [[nodiscard]] const History& history() const { return history_; }
  /// Empty for a scene that has none yet.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// The file's name, or else the title.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool modified() const { return modified_; }
  /// Rises with each finished change.
  [[nodiscard]] int revision() const { return revision_; }

  /// Starts the clock and the history afresh. `unsaved` marks a scene that is not what `file` holds.
  void open(Scene scene, std::filesystem::path file, bool unsaved = false);
  /// Reads the file again, as an edit that can be undone.
  void reload();
  /// With this view, and the speed.
  void save(const std::filesystem::path& file, const ViewSettings& shown);

  // These throw InputError, and change nothing, if the scene would not be valid.
  void change(const std::function<void(Scene&)>& edit);
  /// Replaces a region, or appends one. A drag does this at every frame, and ends in commit() or cancel().
  void put_region(std::size_t index, Region region);
  void commit();
  void cancel();
  void undo();
  void redo();

  [[nodiscard]] const Speed& speed() const { return speed_; }
  void set_speed(const Speed& speed);
  void pause(bool paused);
  /// Out of Equilibrium, it goes back to the speed before.
  void toggle_equilibrium();
  /// Whether time passes without any new command.
  [[nodiscard]] bool clock_runs() const;
  /// Pauses and takes one step.
  void step();
  [[nodiscard]] const KernelChoice& kernel() const { return options_.kernel; }
  void choose_kernel(const KernelChoice& kernel);
  /// For when the GPU is lost. The temperatures go with it.
  void restart_on_cpu();

  /// Once a frame: sends the solver what has changed, and allows it the next frame's work.
  void sync();
  void fetch_progress() { progress_ = runner_->progress(); }
  [[nodiscard]] const RunState& progress() const { return progress_; }
  Runner& runner() { return *runner_; }

  /// It stands in for the scene's own, so that a change of it is no edit.
  ViewSettings view;

 private:
  void finish_change();

  History history_;
  std::filesystem::path file_;
  std::optional<Scene> saved_;                 // what the file holds
  decltype(RunSettings::until) filled_until_;  // the time of saving, given to a scene that had no end
  bool modified_ = false;
  int revision_ = 0;
  bool solver_behind_ = false;

  Options options_;
  std::function<void()> on_update_;
  std::unique_ptr<Runner> runner_;
  Speed speed_;
  Speed timed_speed_;  // the last that was not Equilibrium
  std::optional<Clock::time_point> left_equilibrium_;
  RunState progress_;
};

}  // namespace hearth
