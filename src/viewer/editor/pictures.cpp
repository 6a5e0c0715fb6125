#include "viewer/editor/pictures.hpp"

#include "geometry/shapes.hpp"
#include "io/save.hpp"
#include "report/report.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

std::future<void> with_moment(Workspace& workspace, const ViewSettings& view,
                              std::function<void(const Simulation&, const Moment&)> use) {
  workspace.sync();
  return workspace.runner().visit_with_reference([view, progress = workspace.progress(), use = std::move(use)](
                                                     const Simulation& simulation, const Field* reference) {
    const Field field = simulation.field();
    const std::optional<double> time = progress.equilibrium.reached ? std::nullopt : std::optional(simulation.time());
    use(simulation,
        {field, view, simulation.readings(), time, *progress.measured.curves, progress.kept_curves.get(), reference});
  });
}

/// A field that is still being solved for is neither a steady state nor that of any time.
bool is_solving(const Workspace& workspace) {
  return workspace.speed().mode == Speed::Mode::equilibrium && !workspace.progress().equilibrium.reached;
}

void check_exportable(Workspace& workspace) {
  workspace.fetch_progress();
  if (is_solving(workspace))
    throw InputError("The steady state has not been reached. Export once the toolbar says that it has.");
}

}  // namespace

std::future<void> export_picture(Workspace& workspace, const ViewSettings& view, const std::filesystem::path& path) {
  check_exportable(workspace);
  check_writable(path);
  return with_moment(workspace, view, [path](const Simulation& /*simulation*/, const Moment& moment) {
    save_sheet(sheet_of(moment), path);
  });
}

std::future<void> export_report(Workspace& workspace, const ViewSettings& view, const GridStudy* study,
                                const std::filesystem::path& path) {
  check_exportable(workspace);
  check_writable(path);
  RunSummary of_study;
  if (study) of_study = {.grid_error = study->error(), .warnings = study->doubts()};
  return with_moment(workspace, view, [path, of_study](const Simulation& simulation, const Moment& moment) {
    RunSummary summary = of_study;
    std::ranges::move(warnings_before_run(simulation), std::back_inserter(summary.warnings));
    std::ranges::move(warnings_after_run(moment.readings), std::back_inserter(summary.warnings));
    save_result(moment, summary, path);
  });
}

Profile::Profile(const Samples& samples) {
  const std::vector<Point3>& points = samples.view.profile;
  for (std::size_t i = 0; i < points.size(); ++i) {
    distances_.push_back(distance_in_space(points[0], points[i]));
    celsius_.push_back(samples.profile[i].temperature);
  }
}

Plot Profile::plot(Pen& pen, const PixelRect& place, Unit unit, TemperatureUnit degrees) const {
  return {pen, place, {{"", distances_, celsius_, pen.theme.text}}, {name_of(unit)}, DisplayUnit::of(degrees)};
}

void Recording::follow(Workspace& workspace) {
  if (last_frame_.valid()) {
    if (last_frame_.wait_for(Clock::duration::zero()) != std::future_status::ready) return;
    last_frame_.get();
  }
  const std::pair now(workspace.progress().time, workspace.revision());
  if (now == taken_of_ || is_solving(workspace) || seconds_since(taken_at_) < 1.0 / FilmWriter::frames_a_second) return;
  taken_of_ = now;
  taken_at_ = Clock::now();
  ++frames_;
  last_frame_ = with_moment(
      workspace, view_, [film = film_](const Simulation& /*simulation*/, const Moment& moment) { film->add(moment); });
}

std::future<void> Recording::finish(Workspace& workspace) {
  return workspace.runner().visit([film = film_](const Simulation& /*simulation*/) { film->finish(); });
}

}  // namespace hearth
