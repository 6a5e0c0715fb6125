#include "sim/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "backend/cpu/backend.hpp"
#include "backend/cuda/backend.hpp"
#include "device/cuda/device.hpp"
#include "io/npy.hpp"
#include "measure/flow_readings.hpp"
#include "measure/junction.hpp"
#include "raster/warnings.hpp"
#include "scene/error.hpp"
#include "scene/materials.hpp"
#include "sim/new_paint.hpp"
#include "sim/regrid.hpp"
#include "sim/steady.hpp"
#include "sim/stepper.hpp"

namespace hearth {
namespace {

bool runs_on_cuda(BackendChoice choice) {
  if (choice == BackendChoice::cpu) return false;
  const cuda::Device& gpu = cuda::device();
  if (choice == BackendChoice::cuda && !gpu.usable) {
    throw InputError("--backend cuda: " + gpu.problem + " " + gpu.remedy);
  }
  return gpu.usable;
}

Rows all_rows(const Grid& grid) { return grid.with_neighbours(grid.all_rows()); }

void start_temperatures(const Model& model, Backend& backend) {
  backend.reset_temperatures();
  if (model.scene().flow) backend.flow().bring_to_rest();
  const Domain& domain = model.scene().domain;
  if (domain.initial_field.empty()) return;
  if (model.mesh()) return backend.write_rows(0, read_initial_nodes(domain, model.grid(), model.mesh()->node_count()));
  const VelocitySink set_velocities = [&](Axis axis, int row, std::span<const double> velocities) {
    backend.set_velocities(axis, cells_with_faces(model.grid(), row), velocities);
  };
  read_initial_field(
      domain,
      [&](int first_row, std::span<const double> rows) {
        model.grid().for_each_layer(first_row, rows, [&](int row, auto values) { backend.write_rows(row, values); });
      },
      model.scene().flow ? set_velocities : nullptr);
}

/// The states of a new scene's thermostats. Each keeps that of the one with its probe and load, or else starts on.
std::vector<bool> carried_over(const Model& model, const Scene& scene) {
  const std::vector<Thermostat>& before = model.scene().thermostats;
  std::vector<bool> are_on;
  for (const Thermostat& thermostat : scene.thermostats) {
    const auto found = std::ranges::find_if(before, [&](const Thermostat& other) {
      return other.probe == thermostat.probe && other.switches == thermostat.switches;
    });
    are_on.push_back(found == before.end() || model.thermostats_on()[found - before.begin()]);
  }
  return are_on;
}

}  // namespace

struct Simulation::State {
  Options options;
  Precision precision = Precision::fp64;  // of the back end
  bool on_cuda = false;
  bool untouched = true;  // the temperatures are still the scene's starting ones
  bool is_steady = false;
  Engine engine;
  Stepper stepper{engine};

  /// Single precision cannot tell the temperatures within a melting range apart, and serves only explicit steps.
  [[nodiscard]] Precision precision_for(const Scene& scene) const {
    return scene.domain.is_fitted() || melts(scene) ? Precision::fp64 : options.precision;
  }

  /// Throws InputError if the scene's grid is too large.
  [[nodiscard]] std::unique_ptr<Backend> make_backend(const Scene& scene) const {
    std::unique_ptr<Backend> backend;
    if (scene.domain.is_fitted()) {
      require_room_for_mesh(scene);
      backend = on_cuda ? cuda::make_mesh_backend() : cpu::make_mesh_backend();
    } else {
      backend = (on_cuda ? cuda::make_backend : cpu::make_backend)(Grid::of(scene.domain), precision_for(scene));
    }
    backend->choose_kernel(options.kernel);
    return backend;
  }

  void begin_work() {
    engine.backend->take_back_field();
    untouched = is_steady = false;
  }

  /// Changes the scene, and sets the clock to `time`.
  void change(Scene scene, double time) {
    engine.backend->take_back_field();
    is_steady = false;
    const std::vector<bool> thermostats = carried_over(*engine.model, scene);
    stepper.note_edit(engine.model->can_become(scene) && precision_for(scene) == precision
                          ? edit_regions(std::move(scene), time)
                          : replace_model(std::move(scene), time));
    engine.time = time;
    if (thermostats != engine.model->thermostats_on()) engine.set_thermostats(thermostats);
    engine.switch_thermostats();
    engine.restart_record();
  }

  Rows edit_regions(Scene scene, double time) {
    Scene before = engine.model->scene();
    try {
      try {
        const Rows changed = engine.model->edit(scene, time);
        engine.backend->load(*engine.model, changed);
        engine.renew_physics();
        return changed;
      } catch (const InputError&) {
        // An edit holds the old kinds and the new at once. A new model needs only the new.
        return replace_model(std::move(scene), time);
      }
    } catch (const std::runtime_error&) {
      stepper.note_edit(replace_model(std::move(before), engine.time));
      throw;
    }
  }

  Rows replace_model(Scene scene, double time) {
    const Grid grid = Grid::of(scene.domain);
    const Grid old_grid = engine.model->grid();
    const bool regrids = grid.columns != old_grid.columns || grid.all_rows().end != old_grid.all_rows().end ||
                         grid.metric.layer_rows != old_grid.metric.layer_rows || precision_for(scene) != precision ||
                         scene.domain.is_fitted() || engine.model->mesh();
    std::unique_ptr<Backend> backend = regrids ? make_backend(scene) : nullptr;
    auto model = std::make_unique<Model>(std::move(scene), time);
    (regrids ? backend : engine.backend)->load(*model, all_rows(grid));
    if (regrids) {
      backend->reset_temperatures();
      carry_over(*engine.model, *engine.backend, *model, *backend);
      engine.backend = std::move(backend);
    }
    engine.model = std::move(model);
    precision = precision_for(engine.model->scene());
    engine.renew_physics();
    return all_rows(grid);
  }
};

Simulation::Simulation(Scene scene, const Options& options) : state_(std::make_unique<State>()) {
  state_->options = options;
  state_->on_cuda = runs_on_cuda(options.backend);
  Engine& engine = state_->engine;
  engine.time = scene.run.start;
  state_->precision = state_->precision_for(scene);
  engine.backend = state_->make_backend(scene);  // first, to refuse a grid too large at once
  if (scene.run.is_steady()) engine.backend->require_room_for_equations();
  engine.model = std::make_unique<Model>(std::move(scene), engine.time);
  engine.backend->load(*engine.model, all_rows(engine.model->grid()));
  engine.renew_physics();
  state_->stepper.note_edit(all_rows(engine.model->grid()));
  reset();
}

Simulation::~Simulation() = default;

void Simulation::edit(Scene scene) {
  // A field file is read again only if it is another one.
  const std::filesystem::path& file = scene.domain.initial_field;
  const bool starts_anew = file.empty() || file != this->scene().domain.initial_field || scene.run.start != time();
  if (state_->untouched && starts_anew) return load(std::move(scene));
  const std::vector<SharedRegion> before = this->scene().regions;
  state_->change(std::move(scene), time());
  start_new_paint(before, *state_->engine.model, *state_->engine.backend);
}

std::unique_ptr<Simulation> Simulation::copy() const {
  Scene bare = scene();
  bare.run.until.reset();  // so that no room is asked for a solver
  bare.domain.initial_field.clear();
  auto copy =
      std::make_unique<Simulation>(std::move(bare), Options{.backend = BackendChoice::cpu, .precision = precision()});
  copy->resume_from(*this);
  return copy;
}

void Simulation::resume_from(const Simulation& other) {
  Engine& engine = state_->engine;
  const Engine& source = other.state_->engine;
  state_->begin_work();
  engine.set_clock(source.time);
  engine.steps = source.steps;
  carry_over(*source.model, *source.backend, *engine.model, *engine.backend);
  engine.set_thermostats(carried_over(*source.model, scene()));
  engine.renew_physics();
  state_->stepper.note_reset();
  engine.restart_record();
}

void Simulation::load(Scene scene) {
  const double start = scene.run.start;
  state_->change(std::move(scene), start);
  reset();
}

void Simulation::reset() {
  Engine& engine = state_->engine;
  engine.backend->take_back_field();
  engine.set_clock(scene().run.start);
  engine.steps = 0;
  state_->stepper.note_reset();
  state_->untouched = true;
  state_->is_steady = false;
  start_temperatures(*engine.model, *engine.backend);
  std::vector<bool> are_on;
  for (const Thermostat& thermostat : scene().thermostats) are_on.push_back(thermostat.starts != Starts::off);
  engine.set_thermostats(std::move(are_on));
  engine.switch_thermostats();
  engine.restart_record();
}

void Simulation::choose_kernel(const KernelChoice& kernel) {
  state_->engine.backend->choose_kernel(kernel);
  state_->options.kernel = kernel;
}

void Simulation::carry_smoke(bool carries) { state_->stepper.flow().carry_smoke(carries); }

bool Simulation::take_steps(std::int64_t count, const KeepGoing& keep_going) {
  state_->begin_work();
  return state_->stepper.take_steps(count, keep_going);
}

bool Simulation::advance_to(double time, const KeepGoing& keep_going) {
  state_->begin_work();
  return state_->stepper.advance_to(time, keep_going);
}

SolveOutcome Simulation::solve_steady(const KeepGoing& keep_going) {
  state_->begin_work();
  state_->stepper.note_edit({});
  // The temperatures are only a first guess, and a run that broke leaves none.
  Engine& engine = state_->engine;
  if (!std::isfinite(engine.body_totals().sum)) {
    start_temperatures(*engine.model, *engine.backend);
    engine.renew_flow();
  }
  const SolveOutcome outcome = find_steady_state(engine, keep_going);
  state_->is_steady = outcome.finished;
  engine.restart_record();
  return outcome;
}

LentField Simulation::lend_field() {
  LentField field = state_->engine.backend->lend_field();
  wait();
  return field;
}

std::function<void()> Simulation::fence() const { return state_->engine.backend->fence(); }
void Simulation::wait() const { state_->engine.backend->wait(); }
void Simulation::check_finite() const { state_->engine.check_finite(); }

const Scene& Simulation::scene() const { return state_->engine.model->scene(); }
Field Simulation::field() const { return state_->engine.field(); }
Readings Simulation::readings() const {
  Readings readings = field().readings();
  state_->stepper.flow().complete(readings);
  if (!state_->is_steady) readings.record = state_->engine.record;
  if (scene().junction && state_->is_steady) read_junction(*state_->engine.model, field(), readings);
  return readings;
}
std::vector<std::string> Simulation::warnings() const {
  std::vector<std::string> warnings = warnings_of(*state_->engine.model);
  const Margins margins = state_->engine.thermostat_margins();
  for (std::size_t n = 0; n < margins.size(); ++n) {
    const Thermostat& thermostat = scene().thermostats[n];
    if (!std::isnan(margins[n])) continue;
    warnings.push_back(thermostat.origin.says("this thermostat never switches: its probe \"" + thermostat.probe +
                                              "\" lies in a hole, and reads nothing"));
  }
  return warnings;
}
double Simulation::time() const { return state_->engine.time; }
std::int64_t Simulation::steps() const { return state_->engine.steps; }
double Simulation::step_size() const { return state_->stepper.step_size(); }

std::string Simulation::backend_name() const { return state_->on_cuda ? "cuda" : "cpu"; }
std::string Simulation::device_name() const { return state_->engine.backend->device_name(); }
Precision Simulation::precision() const { return state_->precision; }
std::span<const KernelInfo> Simulation::kernels() const { return state_->engine.backend->kernels(); }
LaunchReport Simulation::launch_report() const { return state_->engine.backend->launch_report(); }
void* Simulation::cuda_stream() const { return state_->engine.backend->stream(); }

}  // namespace hearth
