#pragma once

#include <pybind11/numpy.h>

#include <mutex>

#include "report/report.hpp"

namespace hearth::python {

/// Throws the InputError that saving a result of this scene would.
void check_output(const Scene& scene, const std::filesystem::path& path);

/// A Simulation as Python holds it. Its members are called with the GIL and work without it. While one thread is in
/// any of them, another gets a RunError.
class HeldSimulation {
 public:
  /// Is called with the GIL and the clock's reading, a few times a second.
  using Progress = std::function<void(double)>;
  using Numbers = std::vector<std::pair<std::string, double>>;

  /// Call without the GIL.
  HeldSimulation(const Scene& scene, const Options& options);

  void edit(Scene scene);
  void reset();
  // These two end early, and raise it, on Ctrl-C or an exception in `progress`.
  void advance_to(double time, const Progress& progress);
  void solve_steady(const Progress& progress);
  /// Gives it this grid's readings, and takes its findings into the report.
  void add_to(GridStudy& study);

  double time();
  bool on_gpu();
  /// The probes and the heat flows.
  std::pair<Numbers, Numbers> readings();
  std::vector<std::string> warnings();
  std::string report();
  pybind11::array_t<double> array(FieldArray which);
  std::vector<double> coordinates(int axis, double offset);
  std::vector<std::string> material_names();
  LentField lend_field();
  void save(const std::filesystem::path& path);

 private:
  template <class Work>
  auto alone(const Work& work);
  void solve(const Progress& progress, const std::function<void(const KeepGoing&)>& work);
  void note_change();
  const RunSummary& summary();

  std::mutex in_use_;
  Simulation simulation_;
  ProbeCurves curves_;
  RunSummary summary_;
  bool is_summary_stale_ = true;
  std::optional<std::vector<std::string>> scene_warnings_;
  std::vector<std::string> study_doubts_;
};

}  // namespace hearth::python
