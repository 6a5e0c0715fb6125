#include "python/held_simulation.hpp"

#include <fmt/core.h>

#include <chrono>

#include "figure/files/film.hpp"
#include "figure/samples.hpp"
#include "io/bands.hpp"
#include "measure/junction.hpp"
#include "scene/error.hpp"

namespace hearth::python {
namespace {

namespace py = pybind11;
using Clock = std::chrono::steady_clock;

/// Taking the GIL may take 5 ms while another thread computes.
constexpr auto time_between_polls = std::chrono::milliseconds(100);

Scene runnable(Scene scene) {
  if (scene.junction) check_junction(scene);
  return scene;
}

}  // namespace

void check_output(const Scene& scene, const std::filesystem::path& path) {
  if (is_film(path)) throw InputError("films come from `hearth run --every`, or from the viewer");
  check_result_path(path, scene);
}

template <class Work>
auto HeldSimulation::alone(const Work& work) {
  const py::gil_scoped_release without_gil;
  const std::unique_lock lock(in_use_, std::try_to_lock);
  if (!lock) throw RunError("this simulation is in use by another call");
  return work();
}

HeldSimulation::HeldSimulation(const Scene& scene, const Options& options) : simulation_(runnable(scene), options) {
  note_change();
}

void HeldSimulation::note_change() {
  is_summary_stale_ = true;
  summary_.grid_error.reset();
  study_doubts_.clear();
  if (!summary_.iterations) curves_.record(simulation_.time(), probes_of(simulation_.field()));
}

const RunSummary& HeldSimulation::summary() {
  if (!is_summary_stale_) return summary_;
  if (!scene_warnings_) scene_warnings_ = warnings_before_run(simulation_);
  summary_.readings = simulation_.readings();
  summary_.warnings = *scene_warnings_;
  if (simulation_.scene().junction && !summary_.iterations && simulation_.time() > simulation_.scene().run.start)
    summary_.warnings.emplace_back("a junction's figures come only from a steady solve");
  std::ranges::copy(study_doubts_, std::back_inserter(summary_.warnings));
  std::ranges::move(warnings_after_run(summary_.readings), std::back_inserter(summary_.warnings));
  is_summary_stale_ = false;
  return summary_;
}

void HeldSimulation::edit(Scene scene) {
  alone([&] {
    simulation_.edit(runnable(std::move(scene)));
    scene_warnings_.reset();
    summary_.iterations.reset();
    note_change();
  });
}

void HeldSimulation::reset() {
  alone([&] {
    simulation_.reset();
    curves_ = {};
    summary_ = {};
    note_change();
  });
}

void HeldSimulation::solve(const Progress& progress, const std::function<void(const KeepGoing&)>& work) {
  std::exception_ptr interruption;
  const Clock::time_point started = Clock::now();
  Clock::time_point polled = started;
  summary_.iterations.reset();
  summary_.interrupted = is_summary_stale_ = true;
  work([&] {
    if (interruption || Clock::now() - polled < time_between_polls) return !interruption;
    const py::gil_scoped_acquire with_gil;
    try {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      progress(simulation_.time());
    } catch (const py::error_already_set&) {
      interruption = std::current_exception();
    }
    polled = Clock::now();
    return !interruption;
  });
  simulation_.wait();
  summary_.wall_seconds += std::chrono::duration<double>(Clock::now() - started).count();
  simulation_.check_finite();
  summary_.interrupted = interruption != nullptr;
  note_change();
  if (interruption) std::rethrow_exception(interruption);
}

void HeldSimulation::advance_to(double time, const Progress& progress) {
  alone([&] {
    if (!(std::isfinite(time) && time >= simulation_.time())) {
      throw InputError(fmt::format("the clock is at {} s, and cannot go on to {} s", simulation_.time(), time));
    }
    solve(progress, [&](const KeepGoing& keep_going) { simulation_.advance_to(time, keep_going); });
  });
}

void HeldSimulation::solve_steady(const Progress& progress) {
  alone([&] {
    solve(progress,
          [&](const KeepGoing& keep_going) { summary_.iterations = simulation_.solve_steady(keep_going).iterations; });
  });
}

void HeldSimulation::add_to(GridStudy& study) {
  alone([&] {
    study.add(simulation_.scene(), summary().readings);
    summary_.grid_error = study.error();
    if (study.is_settled()) study_doubts_ = study.doubts();
    is_summary_stale_ = true;
  });
}

double HeldSimulation::time() {
  return alone([&] { return simulation_.time(); });
}
bool HeldSimulation::on_gpu() { return simulation_.backend_name() == "cuda"; }
std::vector<std::string> HeldSimulation::warnings() {
  return alone([&] { return summary().warnings; });
}
std::string HeldSimulation::report() {
  return alone([&] { return json_report(simulation_, summary()); });
}
std::vector<double> HeldSimulation::coordinates(int axis, double offset) {
  return alone([&] { return simulation_.field().coordinates(Axis(axis), offset); });
}
std::vector<std::string> HeldSimulation::material_names() {
  return alone([&] { return simulation_.field().material_names(); });
}
LentField HeldSimulation::lend_field() {
  return alone([&] { return simulation_.lend_field(); });
}

std::pair<HeldSimulation::Numbers, HeldSimulation::Numbers> HeldSimulation::readings() {
  return alone([&] {
    std::pair<Numbers, Numbers> found;
    for (const auto& [name, temperature] : summary().readings.probes) found.first.emplace_back(name, temperature);
    for (const auto& [name, flow] : summary().readings.heat_flows) found.second.emplace_back(name, flow.watts);
    return found;
  });
}

py::array_t<double> HeldSimulation::array(FieldArray which) {
  auto values = std::make_unique<std::vector<double>>();
  const Grid grid = alone([&] {
    const Field field = simulation_.field();
    if (which >= FieldArray::velocity_x && !field.scene().flow) throw InputError("this scene has no flow");
    if (which == FieldArray::flux_z && !field.grid().has_depth()) throw InputError("this scene has no depth");
    values->resize(field.grid().cells());
    std::size_t done = 0;
    for (const Band& band : bands_of(field.grid())) {
      field.read_rows(which, band.first_row, std::span(*values).subspan(done, band.cells));
      done += band.cells;
    }
    return field.grid();
  });
  std::vector<py::ssize_t> shape{grid.rows, grid.columns};
  if (grid.has_depth()) shape.insert(shape.begin(), grid.layers);
  const double* first = values->data();
  return py::array_t<double>(
      shape, first, py::capsule(values.release(), [](void* held) { delete static_cast<std::vector<double>*>(held); }));
}

void HeldSimulation::save(const std::filesystem::path& path) {
  alone([&] {
    const Field field = simulation_.field();
    check_output(field.scene(), path);
    ViewSettings view = field.scene().view;
    view.curves = view.curves && curves_.times().size() > 1;
    const std::optional<double> time = summary_.iterations ? std::nullopt : std::optional(simulation_.time());
    save_result({field, view, summary().readings, time, curves_}, summary(), path);
  });
}

}  // namespace hearth::python
