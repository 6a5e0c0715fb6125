#include "viewer/state_report.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "scene/error.hpp"

namespace hearth {
namespace {

using Json = nlohmann::json;

Json corners(const PixelRect& rect) { return {rect.min.x, rect.min.y, rect.max.x, rect.max.y}; }

Json messages(const App& app) {
  const RunState& progress = app.workspace.progress();
  Json all = Json::array();
  for (const Notice& notice : app.notices) all.push_back(notice.text);
  for (const std::string& text :
       {progress.refused_scene, progress.refused_kernel, progress.stopped, app.dialog ? app.dialog->error : ""}) {
    if (!text.empty()) all.push_back(text);
  }
  return all;
}

}  // namespace

void write_state_report(const std::filesystem::path& path, const App& app, const Ui& ui, const FrameClock& frames,
                        const DisplayStatus& display, const InputStatus& input) {
  const RunState& progress = app.workspace.progress();
  const Samples& samples = *progress.measured.samples;
  const Point size = app.tools.projection().size();
  Json report;
  report["frames"] = frames.count();
  report["seconds"] = frames.seconds();
  report["drawing_seconds"] = frames.drawing_seconds();
  report["swapping_seconds"] = frames.swapping_seconds();
  report["worst_frame"] = frames.worst();
  report["inputs"] = input.finished;
  report["settled"] = input.settled;
  report["idle"] = progress.idle;
  report["backend"] = progress.backend;
  report["device"] = progress.device;
  report["display"] = display.path;
  report["kernel"] = progress.launch.kernel;
  report["speed"] = name_of(app.workspace.speed());
  report["paused"] = app.workspace.speed().paused;
  report["steady"] = progress.equilibrium.reached;
  report["refined"] = app.refinement.result() != nullptr;
  report["solve_seconds"] = progress.equilibrium.seconds;
  report["edit_to_steady_seconds"] = progress.edit_to_steady_seconds;
  report["time"] = progress.time;
  report["steps"] = progress.steps;
  report["cells"] = {progress.grid.columns, progress.grid.rows};
  if (progress.grid.has_depth()) report["cells"].push_back(progress.grid.layers);
  report["slice_at"] = app.tools.viewpoint.at;
  report["name"] = app.workspace.name();
  report["modified"] = app.workspace.modified();
  report["regions"] = app.scene().regions.size();
  report["selected"] = app.tools.selection.regions();
  report["probes"] = app.scene().probes.size();
  report["recorded"] = app.recording ? Json(app.recording->frames()) : Json();
  report["kept"] = progress.kept_curves != nullptr;
  report["cursor"] = samples.cursor ? Json(samples.cursor->temperature) : Json();
  report["thermostats"] = samples.thermostats_on;
  report["dialog"] = app.dialog ? Json(app.dialog->title) : Json();
  report["messages"] = messages(app);
  report["size"] = {size.x, size.y};
  report["domain"] = corners(app.camera.to_window(Rect{0, 0, size.x, size.y}));
  report["canvas"] = corners(app.camera.canvas());
  for (const auto& [name, place] : ui.places) report["controls"][name] = corners(place);

  // Not write_file(), which waits for the disk.
  const std::filesystem::path draft = path.string() + ".part";
  std::ofstream file(draft);
  file << report.dump(-1, ' ', false, Json::error_handler_t::replace);
  file.close();
  if (!file) throw RunError("the state report cannot be written to " + draft.string());
  std::filesystem::rename(draft, path);
}

}  // namespace hearth
