#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/files/sheet.hpp"
#include "sim/grid_study.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// How a run ended.
struct RunSummary {
  Readings readings;
  double wall_seconds = 0;
  std::optional<int> iterations;  // of a steady solve
  std::optional<GridError> grid_error;
  bool interrupted = false;
  std::vector<std::string> warnings;
};

/// Where the grid changes the problem.
std::vector<std::string> warnings_before_run(const Simulation& simulation);
/// Why the result may be wrong.
std::vector<std::string> warnings_after_run(const Readings& readings);

/// Throws the InputError that saving there would, so that a long run need not end in it. Returns whether it is drawn.
bool check_result_path(const std::filesystem::path& path, const Scene& scene);
/// A field, a picture or an HTML report, by the path's ending.
void save_result(const Moment& moment, const RunSummary& summary, const std::filesystem::path& path);

std::string json_report(const Simulation& simulation, const RunSummary& summary);
std::string table_report(const Simulation& simulation, const RunSummary& summary);

}  // namespace hearth
