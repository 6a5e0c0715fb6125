#include "viewer/editor/refinement.hpp"

#include "scene/error.hpp"

namespace hearth {

void Refinement::start(Workspace& workspace, double share) {
  study_.emplace(workspace.scene(), share);
  workspace.set_speed({.mode = Speed::Mode::equilibrium});
  take_next_grid(workspace);
}

void Refinement::follow(Workspace& workspace) {
  if (!study_) return;
  studied_.view = workspace.scene().view;
  studied_.run.until = workspace.scene().run.until;  // saving sets it
  if (workspace.scene() != studied_ || workspace.speed().mode != Speed::Mode::equilibrium) return stop();
  const RunState& progress = workspace.progress();
  if (!is_under_way() || !progress.idle) return;
  // The notices give the solver's reason.
  if (!progress.refused_scene.empty() || !progress.stopped.empty()) return stop();
  if (!progress.equilibrium.reached || progress.grid.resolution() != workspace.grid().resolution()) return;
  study_->add(workspace.scene(), *progress.measured.readings);
  if (!study_->is_settled()) take_next_grid(workspace);
}

void Refinement::take_next_grid(Workspace& workspace) {
  try {
    workspace.change([cells = study_->next_cells()](Scene& scene) { scene.domain.cells = cells; });
  } catch (const std::runtime_error& error) {
    stop();
    throw RunError(std::string("The readings have not settled: ") + error.what());
  }
  studied_ = workspace.scene();
  workspace.sync();  // so that its progress is no longer idle
}

}  // namespace hearth
