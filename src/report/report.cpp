#include "report/report.hpp"

#include <fmt/core.h>

#include "figure/files/film.hpp"
#include "figure/files/report.hpp"
#include "io/output_file.hpp"
#include "io/save.hpp"
#include "scene/resolution.hpp"

namespace hearth {

std::vector<std::string> warnings_before_run(const Simulation& simulation) {
  std::vector<std::string> warnings = grid_warnings(simulation.scene());
  std::ranges::move(simulation.warnings(), std::back_inserter(warnings));
  return warnings;
}

std::vector<std::string> warnings_after_run(const Readings& readings) {
  std::vector<std::string> warnings = readings.doubts;
  if (const double coldest = readings.temperature.min; coldest < absolute_zero - 0.01) {
    warnings.push_back(
        fmt::format("the result reaches {:.6g} °C, below absolute zero; look for a sink too strong, a formula that "
                    "falls too low or a run.step too long",
                    coldest));
  }
  return warnings;
}

bool check_result_path(const std::filesystem::path& path, const Scene& scene) {
  check_spares_inputs(path, scene);
  const bool is_drawn = is_picture(path) || is_film(path) || has_ending(path, ".html");
  if (is_drawn) check_crop(scene, scene.view);
  is_drawn ? check_writable(path) : check_field_path(path, scene.domain);
  return is_drawn;
}

void save_result(const Moment& moment, const RunSummary& summary, const std::filesystem::path& path) {
  if (is_picture(path)) return save_sheet(sheet_of(moment), path);
  if (!has_ending(path, ".html")) return save_field(moment.field, path, moment.time);
  Caveats caveats{summary.warnings, summary.grid_error};
  if (summary.interrupted) caveats.warnings.emplace_back("the run was interrupted, so this is not its final result");
  write_file(path, html_report(moment, caveats));
}

}  // namespace hearth
