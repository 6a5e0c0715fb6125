#include "viewer/editor/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace hearth {
namespace {

constexpr std::size_t most_notices = 3;
constexpr double info_seconds = 4;
constexpr double seconds_between_autosaves = 1;

}  // namespace

App::App(Scene scene, std::filesystem::path file, const Options& options, std::function<void()> on_update)
    : workspace(std::move(scene), std::move(file), options, std::move(on_update)),
      folder(workspace.file().parent_path()) {
  tools.reset();
}

Trace App::trace() const {
  if (!scene().flow || scene().view.trace == Trace::none) return Trace::none;
  return workspace.speed().mode == Speed::Mode::equilibrium ? Trace::streamlines : scene().view.trace;
}

const Region* App::selected_region() const {
  return tools.selected && *tools.selected < scene().regions.size() ? &*scene().regions[*tools.selected] : nullptr;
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
  if (!selected_region()) tools.selected.reset();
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
  workspace.open(std::move(scene), std::move(file), unsaved);
  tools.reset();
  camera.fit();
  appearance.show(0);
  notices.clear();
  dialog.reset();
  floorplan.clear();
}

void App::save(const std::filesystem::path& path) {
  workspace.save(path);
  const auto& until = scene().run.until;
  if (workspace.speed().mode == Speed::Mode::equilibrium && until && std::holds_alternative<double>(*until)) {
    return notify(Notice::Kind::warning,
                  fmt::format("Saved {}. It runs until {}; for this steady state, give `hearth run` --until steady.",
                              path.string(), duration_text(std::get<double>(*until))));
  }
  notify(Notice::Kind::info, fmt::format("Saved {}", path.string()));
}

void App::await_export(std::future<void> done, const std::filesystem::path& path) {
  exports_.push_back({std::move(done), path});
}

std::optional<double> App::run_periodic_tasks() {
  std::erase_if(exports_, [this](Export& pending) {
    if (pending.done.wait_for(Clock::duration::zero()) != std::future_status::ready) return false;
    attempt([&] {
      pending.done.get();
      notify(Notice::Kind::info, fmt::format("Exported {}", pending.path.string()));
    });
    return true;
  });

  std::optional<double> delay;
  attempt([&] { delay = autosave(); });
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
  recovery.save(scene(), workspace.file());
  return 0.1;
}

}  // namespace hearth
