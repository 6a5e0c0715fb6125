#include "viewer/editor/workspace.hpp"

#include <utility>

#include "io/save.hpp"
#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/validate.hpp"
#include "viewer/editor/scene_edits.hpp"

namespace hearth {
namespace {

constexpr int flat_out_steps = 1'000'000;  // how [view] spells that speed
constexpr double seconds_to_change_ones_mind = 20;

Speed opening_speed(const Scene& scene) {
  if (scene.view.speed) return {.mode = Speed::Mode::real_time, .multiple = *scene.view.speed};
  if (scene.view.steps_a_frame >= flat_out_steps) return {.mode = Speed::Mode::flat_out};
  if (scene.view.steps_a_frame > 0) return {.steps = scene.view.steps_a_frame};
  if (scene.run.is_steady()) return {.mode = Speed::Mode::equilibrium};
  return {};
}

void store_speed(Scene& scene, const Speed& speed) {
  scene.view.speed.reset();
  scene.view.steps_a_frame = 0;
  if (speed.unpaused() == opening_speed(scene)) return;
  if (speed.mode == Speed::Mode::real_time) scene.view.speed = speed.multiple;
  if (speed.mode == Speed::Mode::steps_a_frame) scene.view.steps_a_frame = speed.steps;
  if (speed.mode == Speed::Mode::flat_out) scene.view.steps_a_frame = flat_out_steps;
}

Scene without_view(Scene scene) {
  scene.view = {};
  return scene;
}

}  // namespace

Workspace::Workspace(const Scene& scene, std::filesystem::path file, Options options, std::function<void()> on_update)
    : view(scene.view),
      history_(without_view(scene)),
      file_(std::move(file)),
      saved_(history_.scene()),
      options_(std::move(options)),
      on_update_(std::move(on_update)),
      runner_(std::make_unique<Runner>(history_.scene(), options_, on_update_)),
      progress_(runner_->progress()) {
  set_speed(opening_speed(scene));
}

std::string Workspace::name() const {
  if (!file_.empty()) return file_.filename();
  return scene().title.empty() ? "New scene" : scene().title;
}

void Workspace::open(Scene scene, std::filesystem::path file, bool unsaved) {
  speed_ = opening_speed(scene);
  view = std::exchange(scene.view, {});
  saved_ = unsaved ? std::nullopt : std::optional(scene);
  filled_until_.reset();
  history_ = History(scene);
  file_ = std::move(file);
  finish_change();
  solver_behind_ = false;
  timed_speed_ = speed_.mode == Speed::Mode::equilibrium ? Speed{} : speed_;
  runner_->load(std::move(scene), speed_);
}

void Workspace::reload() {
  if (file_.empty()) throw InputError("This scene has no file to read again. Save it first.");
  saved_ = load_scene(file_);
  view = std::exchange(saved_->view, {});
  change([this](Scene& scene) { scene = *saved_; });
}

void Workspace::save(const std::filesystem::path& file, const ViewSettings& shown) {
  // So that `hearth run` can repeat what is on the screen.
  Scene whole = scene();
  const bool chosen_by_user = whole.run.until && !file_.empty() && whole.run.until != filled_until_;
  if (!chosen_by_user && speed_.mode == Speed::Mode::equilibrium) whole.run.until = Steady{};
  if (!whole.run.until && progress_.time > whole.run.start) whole.run.until = filled_until_ = progress_.time;
  whole.view = shown;
  store_speed(whole, whole.run.is_steady() ? speed_ : timed_speed_);

  save_scene(whole, file);
  file_ = file;
  saved_ = history_.draft() = without_view(std::move(whole));
  commit();
}

void Workspace::change(const std::function<void(Scene&)>& edit) {
  Scene next = scene();
  edit(next);
  remove_orphans(next);
  validate(next);
  history_.draft() = std::move(next);
  finish_change();
}

void Workspace::put_region(std::size_t index, Region region) {
  validate(scene(), region);
  std::vector<SharedRegion>& regions = history_.draft().regions;
  if (index < regions.size()) {
    regions[index] = std::move(region);
  } else {
    regions.emplace_back(std::move(region));
  }
  solver_behind_ = true;
}

void Workspace::commit() {
  history_.commit();
  modified_ = scene() != saved_;
  ++revision_;
}

void Workspace::finish_change() {
  solver_behind_ = true;
  commit();
}

void Workspace::cancel() {
  history_.discard_draft();
  finish_change();
}

void Workspace::undo() {
  history_.undo();
  finish_change();
}

void Workspace::redo() {
  history_.redo();
  finish_change();
}

void Workspace::set_speed(const Speed& speed) {
  const bool was_steady = speed_.mode == Speed::Mode::equilibrium;
  const bool is_steady = speed.mode == Speed::Mode::equilibrium;
  if (was_steady && !is_steady) left_equilibrium_ = Clock::now();
  if (is_steady && !was_steady) {
    // A run that is still on offer stays so, unless the user has long been busy with the one after it.
    if (left_equilibrium_ && seconds_since(*left_equilibrium_) > seconds_to_change_ones_mind) runner_->forget_run();
    runner_->set_run_aside();
  }
  speed_ = speed;
  if (!is_steady) timed_speed_ = speed;
  runner_->set_speed(speed);
}

void Workspace::pause(bool paused) {
  Speed speed = speed_;
  speed.paused = paused;
  if (speed != speed_) set_speed(speed);
}

void Workspace::toggle_equilibrium() {
  set_speed(speed_.mode == Speed::Mode::equilibrium ? timed_speed_ : Speed{.mode = Speed::Mode::equilibrium});
}

bool Workspace::clock_runs() const {
  return !speed_.paused && speed_.mode != Speed::Mode::equilibrium && progress_.stopped.empty();
}

void Workspace::step() {
  pause(true);
  runner_->step();
}

void Workspace::choose_kernel(const KernelChoice& kernel) {
  options_.kernel = kernel;
  runner_->choose_kernel(kernel);
}

void Workspace::restart_on_cpu() {
  const Options on_cpu{.backend = BackendChoice::cpu, .precision = options_.precision};
  runner_ = std::make_unique<Runner>(scene(), on_cpu, on_update_);
  options_ = on_cpu;
  progress_ = runner_->progress();
  set_speed(speed_);
}

void Workspace::sync() {
  if (std::exchange(solver_behind_, false)) runner_->edit(scene());
  if (speed_.follows_frames() && progress_.stopped.empty()) runner_->frame();
  fetch_progress();
}

}  // namespace hearth
