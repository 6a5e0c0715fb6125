#include "viewer/editor/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "scene/quantities.hpp"

namespace hearth {
namespace {

constexpr std::size_t most_notices = 3;
constexpr double info_seconds = 4;
constexpr double seconds_between_autosaves = 1;

}  // namespace

App::App(const Scene& scene, std::filesystem::path file, const Options& options, std::function<void()> on_update)
    : workspace(scene, std::move(file), options, std::move(on_update)), folder(workspace.file().parent_path()) {
  restore_view();
}

void App::restore_view() {
  tools.reset(view());
  camera.fit(view().crop);
  unit_ = scene().domain.unit;
}

ViewSettings App::shown_view() const {
  ViewSettings shown = view();
  shown.curves = shows_curves() && !scene().probes.empty();

  const Point size = tools.projection().size();
  shown.crop = camera.crop();
  if (std::optional<Rect>& crop = shown.crop) {
    const auto within = [&](double at, double end) {
      return std::clamp(round_to_step(at, round_step(0.1 / camera.pixels_per_unit())), 0.0, end);
    };
    if (crop != view().crop)
      crop =
          Rect{within(crop->x0, size.x), within(crop->y0, size.y), within(crop->x1, size.x), within(crop->y1, size.y)};
    if (crop == Rect{0, 0, size.x, size.y} || crop->x0 >= crop->x1 || crop->y0 >= crop->y1) crop.reset();
  }

  const Viewpoint& viewpoint = tools.viewpoint;
  const auto degrees = [](double radians) { return std::round(radians * 1800 / std::numbers::pi) / 10; };
  shown.slice = slice_across(viewpoint.across);
  shown.slice_at = scene().domain.depth ? std::optional(viewpoint.at) : std::nullopt;
  shown.orbit =
      viewpoint.orbits ? std::optional(Point{degrees(viewpoint.azimuth), degrees(viewpoint.elevation)}) : std::nullopt;
  shown.cut_away = viewpoint.orbits && viewpoint.cuts;
  return shown;
}

bool App::shows_curves() const {
  const bool timed = workspace.speed().mode != Speed::Mode::equilibrium;
  const bool has_past = workspace.progress().measured.curves->times().size() > 1;
  // The room is made when the tool is chosen, so that the first probe does not move the scene under the pointer.
  return appearance.curves && (!scene().probes.empty() || tools.tool() == Tool::probe) && (timed || has_past);
}

bool App::shows_difference() const {
  return appearance.difference && workspace.progress().kept_curves &&
         quantity_named(view().quantity) != material_quantity();
}

Trace App::trace() const {
  if (!scene().flow || view().trace == Trace::none) return Trace::none;
  return workspace.speed().mode == Speed::Mode::equilibrium ? Trace::streamlines : view().trace;
}

const Region* App::selected_region() const {
  const std::optional<std::size_t> index = tools.selection.only_region();
  return index && *index < scene().regions.size() ? &*scene().regions[*index] : nullptr;
}

void App::edit_selection(const std::function<Selection(Scene&, const Selection&)>& change) {
  tools.abandon_gesture();
  Selection after;
  workspace.change([&](Scene& scene) { after = change(scene, tools.selection); });
  tools.selection = std::move(after);
}

void App::edit(std::function<void(Scene&)> change) {
  defer([this, change = std::move(change)] {
    tools.abandon_gesture();
    workspace.change(change);
    std::erase_if(notices, [](const Notice& notice) { return notice.kind == Notice::Kind::error; });
  });
}

void App::run_deferred() {
  while (!deferred_.empty()) {
    for (const Action& action : std::exchange(deferred_, {})) attempt(action);
  }
  if (std::exchange(unit_, scene().domain.unit) != scene().domain.unit) {
    tools.reset({.slice = slice_across(tools.viewpoint.across)});
    camera.fit();
  }
  tools.selection.fit_to(scene());
  tools.paint.forget_missing_material(scene());
  tools.fit_viewpoint();
}

void App::attempt(const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    notify(Notice::Kind::error, error.what());
  }
}

void App::notify(Notice::Kind kind, std::string text) {
  if (dialog && kind == Notice::Kind::error) {
    dialog->error = std::move(text);
    return;
  }
  std::erase_if(notices,
                [&](const Notice& notice) { return notice.text == text || notice.kind == Notice::Kind::info; });
  if (notices.size() == most_notices) notices.erase(notices.begin());
  notices.push_back({kind, std::move(text)});
}

void App::open(Scene scene, std::filesystem::path file, bool unsaved) {
  stop_recording();
  workspace.open(std::move(scene), std::move(file), unsaved);
  restore_view();
  halved_from.clear();
  panels.hidden_levels.clear();
  appearance.difference = false;
  notices.clear();
  dialog.reset();
  floorplan.clear();
}

void App::reload() {
  tools.abandon_gesture();
  const ViewSettings before = view();
  workspace.reload();
  if (view() != before) restore_view();
  notices.clear();
  notify(Notice::Kind::info, fmt::format("Read {} again", workspace.file().string()));
}

void App::save(const std::filesystem::path& path) {
  workspace.save(path, shown_view());
  const auto& until = scene().run.until;
  if (workspace.speed().mode == Speed::Mode::equilibrium && until && std::holds_alternative<double>(*until)) {
    return notify(Notice::Kind::warning,
                  fmt::format("Saved {}. It runs until {}; for this steady state, give `hearth run` --until steady.",
                              path.string(), duration_text(std::get<double>(*until))));
  }
  notify(Notice::Kind::info, fmt::format("Saved {}", path.string()));
}

void App::await(std::future<void> done, Action then) { jobs_.push_back({std::move(done), std::move(then)}); }

void App::await_export(std::future<void> done, const std::filesystem::path& path) {
  await(std::move(done), [this, path] { notify(Notice::Kind::info, fmt::format("Exported {}", path.string())); });
}

void App::stop_recording() {
  if (std::optional<Recording> ended = std::exchange(recording, {}))
    await_export(ended->finish(workspace), ended->path);
}

void App::finish_exports() {
  stop_recording();
  for (Job& pending : std::exchange(jobs_, {})) pending.done.get();
}

std::optional<double> App::run_periodic_tasks() {
  attempt([this] {
    std::optional<Recording> under_way = std::exchange(recording, {});  // an error ends it
    if (under_way) under_way->follow(workspace);
    recording = std::move(under_way);
  });
  for (Job& job : std::exchange(jobs_, {})) {
    if (job.done.wait_for(Clock::duration::zero()) != std::future_status::ready) {
      jobs_.push_back(std::move(job));
      continue;
    }
    attempt([&] {
      job.done.get();
      job.then();
    });
  }

  std::optional<double> delay;
  attempt([&] { delay = autosave(); });
  if (recording || !jobs_.empty()) delay = 1.0 / FilmWriter::frames_a_second;
  std::erase_if(notices, [&](const Notice& notice) {
    if (notice.kind != Notice::Kind::info) return false;
    const double left = info_seconds - seconds_since(notice.since);
    delay = std::clamp(left, 0.0, delay.value_or(info_seconds));
    return left <= 0;
  });
  return delay;
}

std::optional<double> App::autosave() {
  if (recovery.writing()) return 0.1;
  if (autosaved_revision_ == workspace.revision()) return {};
  if (!workspace.modified()) {
    autosaved_revision_ = workspace.revision();
    recovery.discard();
    return {};
  }
  if (const double wait = seconds_between_autosaves - seconds_since(autosaved_at_); wait > 0) return wait;
  autosaved_revision_ = workspace.revision();
  autosaved_at_ = Clock::now();
  Scene whole = scene();
  whole.view = shown_view();
  recovery.save(whole, workspace.file());
  return 0.1;
}

}  // namespace hearth
