#include "cli/recorder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "io/save.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth::cli {
namespace {

/// A probe whose name is that of another column gets "probes." before it, and a warning.
std::vector<std::string> history_names(const Readings& readings, std::vector<std::string>& warnings) {
  std::vector<std::string> flows;
  std::set<std::string> taken{"time"};
  for (const auto& flow : readings.heat_flows) taken.insert(as_text_cell(flows.emplace_back("heat_flow." + flow.name)));

  // Those that can keep their names choose first.
  std::vector<std::string> names{"time"};
  std::vector<std::size_t> clashing;
  for (const auto& probe : readings.probes) {
    if (!taken.insert(as_text_cell(probe.name)).second) clashing.push_back(names.size());
    names.push_back(probe.name);
  }
  for (const std::size_t column : clashing) {
    std::string name = "probes." + names[column];
    while (!taken.insert(as_text_cell(name)).second) name.insert(0, "probes.");
    warnings.push_back(fmt::format(R"(the history has another column "{}", so the probe of that name is under "{}")",
                                   names[column], name));
    names[column] = name;
  }
  names.insert(names.end(), flows.begin(), flows.end());
  return names;
}

}  // namespace

std::string Recorder::FrameName::numbered(std::int64_t frame) const {
  return fmt::format("{}{:0{}}{}", before, frame, digits, after);
}

/// Finds "%d" or "%04d" in the file's name, as ffmpeg spells a sequence.
std::optional<Recorder::FrameName> Recorder::frame_name_in(const std::string& output) {
  for (int digits = 1; digits <= 9; ++digits) {
    const std::string pattern = digits == 1 ? "%d" : fmt::format("%0{}d", digits);
    if (std::filesystem::path(output).filename().string().find(pattern) == std::string::npos) continue;
    const std::size_t at = output.rfind(pattern);
    return FrameName{output.substr(0, at), digits, output.substr(at + pattern.size())};
  }
  return std::nullopt;
}

Recorder::Recorder(const RunArguments& arguments, const Scene& scene) : history_path_(arguments.history) {
  for (const std::string& output : arguments.outputs) {
    if (const auto name = frame_name_in(output)) {
      if (!arguments.every) throw InputError(fmt::format("-o {}: numbered frames need --every SECONDS", output));
      frames_.push_back(*name);
    } else {
      fields_.emplace_back(output);
    }
  }
  if (arguments.every && frames_.empty() && history_path_.empty()) {  // then --every can only be meant for these
    if (fields_.empty()) throw InputError("--every needs something to write: --history FILE.csv or -o frame-%04d.png");
    for (const auto& path : std::exchange(fields_, {})) {
      frames_.push_back({(path.parent_path() / path.stem()).string() + "-", 4, path.extension()});
    }
  }
  for (const FrameName& name : frames_) check_field_path(name.numbered(0), scene.domain);
  for (const auto& path : fields_) {
    check_field_path(path, scene.domain);
    check_spares_inputs(path, scene);
  }
  if (history_path_.empty()) return;

  if (!same_name(history_path_.extension().string(), ".csv")) {
    throw InputError(fmt::format("--history {}: the name must end in .csv", history_path_.string()));
  }
  if (std::ranges::count(fields_, resolved(history_path_), resolved) > 0) {
    throw InputError(fmt::format("--history and -o both name {}; give each its own file", history_path_.string()));
  }
  check_writable(history_path_);
  check_spares_inputs(history_path_, scene);
}

void Recorder::name_columns(const Simulation& simulation, std::vector<std::string>& warnings) {
  if (!history_path_.empty()) columns_ = history_names(simulation.field().readings(), warnings);
}

void Recorder::save(const Simulation& simulation, const std::filesystem::path& path, std::optional<double> time) {
  save_field(simulation.field(), path, simulation.scene().view, time);
  if (same_name(path.extension().string(), ".npy")) saved_field_ = path;
}

void Recorder::record(const Simulation& simulation, std::optional<std::int64_t> frame) {
  if (frame) {
    for (const FrameName& name : frames_) save(simulation, name.numbered(*frame), simulation.time());
  }
  if (history_path_.empty()) return;
  const Readings readings = simulation.field().readings();
  std::vector<double> row{simulation.time()};
  for (const auto& probe : readings.probes) row.push_back(probe.value);
  for (const auto& flow : readings.heat_flows) row.push_back(flow.value.watts);
  if (first_row_.empty()) {
    first_row_ = std::move(row);
  } else {
    history().add_row(row);
  }
}

CsvTable& Recorder::history() {
  if (!history_) history_.emplace(history_path_, columns_).add_row(first_row_);
  return *history_;
}

void Recorder::finish(const Simulation& simulation, std::optional<double> time) {
  std::vector<std::string> failures;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  };
  if (!first_row_.empty()) attempt([&] { history().commit(); });
  for (const auto& path : fields_) attempt([&] { save(simulation, path, time); });
  if (!failures.empty()) throw RunError(fmt::format("{}", fmt::join(failures, "; ")));
}

}  // namespace hearth::cli
