#include "runner/runner.hpp"

#include <algorithm>
#include <utility>

#include "geometry/projection.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

// A drag edits the scene at every frame. A solve that each edit interrupted at once would never get past its set-up.
constexpr int least_iterations_before_an_edit = 4;
constexpr double least_seconds_before_an_edit = 0.025;

constexpr double rate_window_seconds = 0.5;

std::size_t index_of(Channel channel) { return static_cast<std::size_t>(channel); }

int quantity_on(Channel channel, const ViewRequest& view) {
  if (channel == Channel::trace && view.viewpoint.orbits) return light_quantity();
  if (channel == Channel::trace) return view.trace == Trace::smoke ? smoke_quantity() : streamline_quantity();
  return channel == Channel::field ? view.quantity : outline_quantity();
}

}  // namespace

Runner::Runner(Scene scene, const Options& options, std::function<void()> on_update)
    : simulation_(std::move(scene), options),
      state_{.backend = simulation_.backend_name(),
             .device = simulation_.device_name(),
             .precision = simulation_.precision(),
             .kernels = simulation_.kernels(),
             .grid = simulation_.field().grid(),
             .time = simulation_.time()},
      on_update_(std::move(on_update)),
      published_(state_),
      thread_([this] { run(); }) {}

Runner::~Runner() {
  post([this] { closing_ = true; });
  thread_.join();
}

// The window's side.

template <class Change>
void Runner::post(const Change& change) {
  {
    const std::scoped_lock lock(mutex_);
    change();
    posted_ = true;
    published_.idle = false;
  }
  wake_.notify_one();
}

void Runner::edit(Scene scene) {
  post([&] {
    commands_.scene = std::move(scene);
    commands_.scene_posted = Clock::now();
  });
}

void Runner::load(Scene scene, const Speed& speed) {
  post([&] {
    commands_.scene = std::move(scene);
    commands_.scene_posted = Clock::now();
    commands_.reset = true;
    commands_.speed = speed;
  });
}

void Runner::reset() {
  post([&] { commands_.reset = true; });
}

void Runner::set_speed(const Speed& speed) {
  post([&] { commands_.speed = speed; });
}

void Runner::choose_kernel(const KernelChoice& kernel) {
  post([&] { commands_.kernel = kernel; });
}

void Runner::step() {
  post([&] { ++commands_.steps; });
}

void Runner::frame() {
  post([&] { commands_.frame = true; });
}

void Runner::set_view(ViewRequest view) {
  post([&] { new_view_ = std::move(view); });
}

std::future<void> Runner::queue(std::function<void()> job) {
  std::future<void> done;
  post([&] {
    commands_.job = std::packaged_task<void()>(std::move(job));
    done = commands_.job.get_future();
    before_jobs_.push_back(std::exchange(commands_, {}));
  });
  return done;
}

std::future<void> Runner::visit(std::function<void(const Simulation&)> job) {
  return queue([this, job = std::move(job)] { job(simulation_); });
}

std::future<void> Runner::visit_with_reference(std::function<void(const Simulation&, const Field*)> job) {
  return queue([this, job = std::move(job)] {
    const std::optional<Field> kept = reference();
    job(simulation_, kept ? &*kept : nullptr);
  });
}

void Runner::set_run_aside() {
  queue([this] {
    if (!run_aside_ && simulation_.steps() > 0) run_aside_.emplace(simulation_, observer_.curves());
  });
}

void Runner::resume_run() {
  queue([this] {
    const std::optional<KeptRun> run = std::exchange(run_aside_, {});
    if (!run) return;
    simulation_.resume_from(run->simulation());
    pacer_.invalidate_equilibrium();
    observer_.clock_restarted(*run->curves);
    field_changed();
    reset_rates();
  });
}

void Runner::forget_run() {
  queue([this] { run_aside_.reset(); });
}

std::future<void> Runner::keep_result() {
  return queue([this] {
    result_ = KeptRun(simulation_, observer_.curves());
    field_changed();
  });
}

void Runner::forget_result() {
  queue([this] {
    result_.reset();
    field_changed();
  });
}

void Runner::lend(Channel channel, const PictureBuffer& buffer) {
  post([&] { slots_[index_of(channel)].buffer = buffer; });
}

std::optional<PictureInfo> Runner::collect(Channel channel) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(slots_[index_of(channel)].info, {});
}

RunState Runner::progress() const {
  const std::scoped_lock lock(mutex_);
  return published_;
}

// The solver thread's side.

void Runner::run() {
  const auto attempt = [this](const auto& action) {
    try {
      action();
    } catch (const std::exception& error) {
      state_.stopped = error.what();
      state_.broken = dynamic_cast<const InputError*>(&error) == nullptr;
      publish();
    }
  };
  while (std::optional<std::vector<Commands>> batches = wait_for_commands()) {
    for (Commands& commands : *batches) attempt([&] { apply_commands(std::move(commands)); });
    if (has_work()) attempt([&] { work(); });
    attempt([&] { update_outputs(); });
  }
}

std::optional<std::vector<Runner::Commands>> Runner::wait_for_commands() {
  std::unique_lock lock(mutex_);
  if (!posted_ && !has_work()) {
    if (const auto due = observer_.next_due(running())) {
      wake_.wait_until(lock, *due, [this] { return posted_; });
    } else {
      if (!running()) {
        published_.idle = true;
        lock.unlock();
        on_update_();
        lock.lock();
      }
      wake_.wait(lock, [this] { return posted_; });
    }
  }
  if (closing_) return {};
  posted_ = false;
  before_jobs_.push_back(std::exchange(commands_, {}));
  return std::exchange(before_jobs_, {});
}

void Runner::apply_commands(Commands commands) {
  if (commands.speed) {
    pacer_.set_speed(*commands.speed);
    reset_rates();
  }
  pacer_.allow_steps(commands.steps);
  if (commands.frame) pacer_.allow_frame();

  const bool changed = commands.scene || commands.reset || commands.speed || commands.kernel || commands.steps > 0;
  if (changed) {
    state_.stopped.clear();
    state_.broken = false;
  }
  const bool resets = commands.reset || (reset_pending_ && commands.scene);
  const bool is_loaded = commands.scene && apply_edit(std::move(*commands.scene), resets);
  if (commands.scene) edit_posted_ = commands.scene_posted;
  if (resets) {
    // A scene that was refused on loading still gets its own start, once an edit has mended it.
    reset_pending_ = commands.scene && !is_loaded;
    if (!is_loaded) simulation_.reset();
    run_aside_.reset();
    pacer_.invalidate_equilibrium();
    observer_.clock_restarted();
    field_changed();
    reset_rates();
  }
  if (commands.kernel) {
    try {
      simulation_.choose_kernel(*commands.kernel);
      pacer_.reset_step_cost();
      state_.launch = simulation_.launch_report();
      state_.refused_kernel.clear();
      reset_rates();
    } catch (const InputError& error) {
      state_.refused_kernel = error.what();
    }
  }
  if (commands.job.valid()) commands.job();
  if (commands.reset) update_outputs();  // so that the curves begin with the starting temperatures
  if (changed || commands.job.valid()) publish();
}

bool Runner::apply_edit(Scene scene, bool restarts) {
  try {
    restarts ? simulation_.load(std::move(scene)) : simulation_.edit(std::move(scene));
  } catch (const InputError& error) {
    state_.refused_scene = error.what();
    return false;
  }
  state_.refused_scene.clear();
  if (simulation_.field().grid() != state_.grid) pacer_.reset_step_cost();
  pacer_.invalidate_equilibrium();
  observer_.scene_changed();
  for (LastPicture& last : last_pictures_) last.stale = true;
  return true;
}

void Runner::work() {
  const auto start = Clock::now();
  int calls = 0;
  std::int64_t steps = simulation_.steps();
  simulation_.carry_smoke(observer_.view().trace == Trace::smoke);
  if (pacer_.solving_steady()) observer_.skip_curves_at(simulation_.time());
  pacer_.work(simulation_, [&] {
    field_changed();
    // Within an implicit step the temperatures are unconverged, and must not enter the curves.
    const bool between_steps = std::exchange(steps, simulation_.steps()) != simulation_.steps();
    update_pictures();
    if (between_steps || pacer_.solving_steady()) take_measurements();
    const bool made_progress =
        ++calls > least_iterations_before_an_edit && seconds_since(start) > least_seconds_before_an_edit;
    const std::scoped_lock lock(mutex_);
    const bool urgent = closing_ || commands_.reset || commands_.speed || commands_.kernel || !before_jobs_.empty();
    return !urgent && !(commands_.scene && made_progress);
  });
  field_changed();
  if (pacer_.equilibrium().reached) state_.edit_to_steady_seconds = seconds_since(edit_posted_);
}

std::optional<Field> Runner::reference() {
  if (!result_ || !observer_.view().difference) return {};
  return result_->field_like(simulation_.field());
}

void Runner::field_changed() {
  for (const Channel channel : {Channel::field, Channel::trace}) last_pictures_[index_of(channel)].stale = true;
  observer_.field_changed();
}

void Runner::update_outputs() {
  update_pictures();
  take_measurements();
}

void Runner::update_pictures() {
  std::unique_lock lock(mutex_);
  std::optional<ViewRequest> view = std::exchange(new_view_, {});
  lock.unlock();
  if (view) {
    // A window that has grown gets its buffer back, even with the same picture on it, so that it can lend a larger one.
    for (LastPicture& last : last_pictures_)
      last.stale |= view->area != observer_.view().area || view->difference != observer_.view().difference;
    observer_.set_view(std::move(*view));
  }

  finish_pictures();
  for (const Channel channel : channels) start_picture(channel);
  // Queue the next batch before waiting for a GPU's picture, so that the GPU is never idle.
  if (!has_work() || std::ranges::count(pending_, Memory::host, &PendingPicture::memory) > 0) finish_pictures();
}

void Runner::take_measurements() {
  if (!observer_.measure(simulation_, running())) return;
  state_.launch = simulation_.launch_report();
  publish();
}

void Runner::start_picture(Channel channel) {
  std::unique_lock lock(mutex_);
  const std::optional<PictureBuffer> buffer = slots_[index_of(channel)].buffer;
  lock.unlock();
  if (!buffer) return;

  const Field field = simulation_.field();
  const ViewRequest& view = observer_.view();
  const Grid grid = Projection(field.grid(), view.viewpoint).squares();
  const int coarseness =
      view.viewpoint.orbits && state_.backend == "cpu" ? 2 : 1;  // it would take too long over each pixel
  const Picture picture = picture_of(field.grid(), view.viewpoint, view.area, buffer->width / coarseness,
                                     buffer->height / coarseness, quantity_on(channel, view));
  const std::optional<Field> kept =
      channel == Channel::field && buffer->memory == Memory::host ? reference() : std::nullopt;
  LastPicture& last = last_pictures_[index_of(channel)];
  if (!last.stale && picture == last.picture && buffer->memory == last.memory) return;
  last = {.picture = picture, .memory = buffer->memory, .stale = false};

  if (kept) {
    std::ranges::copy(raster_of(field, &*kept, picture).values, buffer->pixels);
  } else {
    field.present(picture, buffer->pixels, buffer->memory);
  }
  pending_.push_back(
      {channel, buffer->memory, {picture, grid, field.material_names(), kept.has_value()}, simulation_.fence()});
}

void Runner::finish_pictures() {
  if (pending_.empty()) return;
  for (PendingPicture& one : std::exchange(pending_, {})) {
    one.wait();
    const std::scoped_lock lock(mutex_);
    slots_[index_of(one.channel)] = {.info = std::move(one.info)};
  }
  publish();
}

void Runner::reset_rates() {
  state_.cells_per_second = 0;
  state_.pace = 0;
  rate_window_ = {.steps = simulation_.steps(), .time = simulation_.time()};
}

void Runner::measure_rates() {
  const double elapsed = seconds_since(rate_window_.start);
  if (running() && elapsed < rate_window_seconds) return;
  const double per_second = running() ? 1 / elapsed : 0;
  state_.cells_per_second = per_second * (state_.steps - rate_window_.steps) * state_.grid.cells();
  state_.pace = per_second * (state_.time - rate_window_.time);
  rate_window_ = {.steps = state_.steps, .time = state_.time};
}

void Runner::publish() {
  state_.grid = simulation_.field().grid();
  state_.precision = simulation_.precision();
  state_.time = simulation_.time();
  state_.steps = simulation_.steps();
  state_.equilibrium = pacer_.equilibrium();
  state_.measured = observer_.measurements();
  state_.interrupted_run = run_aside_ ? std::optional(run_aside_->simulation().time()) : std::nullopt;
  state_.kept_curves = result_ ? result_->curves : nullptr;
  measure_rates();
  {
    const std::scoped_lock lock(mutex_);
    published_ = state_;
  }
  on_update_();
}

}  // namespace hearth
