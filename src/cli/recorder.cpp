#include "cli/recorder.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "figure/samples.hpp"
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

std::optional<double> time_of(const Simulation& simulation) {
  return simulation.scene().run.is_steady() ? std::nullopt : std::optional(simulation.time());
}

Moment moment_of(const Simulation& simulation, const Field& field, const Readings& readings,
                 const ProbeCurves& curves) {
  const auto& until = simulation.scene().run.until;
  const double* end = until ? std::get_if<double>(&*until) : nullptr;
  return {.field = field,
          .view = simulation.scene().view,
          .readings = readings,
          .time = time_of(simulation),
          .curves = curves,
          .end = end ? std::optional(*end) : std::nullopt};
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

Recorder::Recorder(const RunArguments& arguments, const Scene& scene) {
  (is_picture(arguments.history) ? graph_path_ : history_path_) = arguments.history;
  for (const std::string& output : arguments.outputs) {
    if (const auto name = frame_name_in(output)) {
      if (!arguments.every) throw InputError(fmt::format("-o {}: numbered frames need --every SECONDS", output));
      frames_.push_back(*name);
    } else if (is_film(output)) {
      if (!arguments.every)
        throw InputError(fmt::format("-o {}: a film needs --every SECONDS, the time between its frames", output));
      check_output(output, scene);
      films_.emplace_back(output);
    } else {
      fields_.emplace_back(output);
    }
  }
  if (arguments.every && frames_.empty() && films_.empty() &&
      arguments.history.empty()) {  // then --every can only be meant for these
    if (fields_.empty()) throw InputError("--every needs something to write: --history FILE.csv or -o frame-%04d.png");
    std::erase_if(fields_, [&](const std::filesystem::path& path) {
      if (has_ending(path, ".html")) return false;
      frames_.push_back({(path.parent_path() / path.stem()).string() + "-", 4, path.extension()});
      return true;
    });
  }
  for (const FrameName& name : frames_) {
    if (is_film(name.numbered(0)) || has_ending(name.numbered(0), ".html"))
      throw InputError(fmt::format("-o {}: only fields and pictures are numbered", name.numbered(0)));
    check_output(name.numbered(0), scene);
  }
  for (const auto& path : fields_) check_output(path, scene);
  const std::filesystem::path history = arguments.history;
  if (history.empty()) return;

  if (!has_ending(history, ".csv") && graph_path_.empty()) {
    throw InputError(
        fmt::format("--history {}: the name must end in .csv, or in .png or .svg for a graph", history.string()));
  }
  if (!graph_path_.empty() && scene.probes.empty())
    throw InputError(fmt::format("--history {}: a graph is of probes, and the scene has none", history.string()));
  if (std::ranges::count(fields_, resolved(history), resolved) > 0) {
    throw InputError(fmt::format("--history and -o both name {}; give each its own file", history.string()));
  }
  has_graph_ = has_graph_ || !graph_path_.empty();
  check_writable(history);
  check_spares_inputs(history, scene);
}

void Recorder::check_output(const std::filesystem::path& path, const Scene& scene) {
  if (!check_result_path(path, scene)) return;
  has_pictures_ = true;
  has_graph_ = has_graph_ || (!scene.probes.empty() && (has_ending(path, ".html") || scene.view.curves));
}

void Recorder::name_columns(const Simulation& simulation, std::vector<std::string>& warnings) {
  if (!history_path_.empty()) columns_ = history_names(simulation.field().readings(), warnings);
}

void Recorder::save(const Simulation& simulation, const std::filesystem::path& path, const RunSummary& summary) {
  const Field field = simulation.field();
  save_result(moment_of(simulation, field, summary.readings, curves_), summary, path);
  if (has_ending(path, ".npy")) saved_field_ = path;
}

void Recorder::record(const Simulation& simulation, std::optional<std::int64_t> frame) {
  const Field field = simulation.field();
  if (has_graph_) curves_.record(simulation.time(), probes_of(field));
  const bool takes_frame = frame && !(frames_.empty() && films_.empty());
  const bool needs_readings = (takes_frame && has_pictures_) || !history_path_.empty();
  const RunSummary now{needs_readings ? field.readings() : Readings{}};
  if (takes_frame) {
    for (const FrameName& name : frames_) save(simulation, name.numbered(*frame), now);
    for (FilmWriter& film : films_) film.add(moment_of(simulation, field, now.readings, curves_));
  }
  if (history_path_.empty()) return;
  std::vector<double> row{simulation.time()};
  for (const auto& probe : now.readings.probes) row.push_back(probe.value);
  for (const auto& flow : now.readings.heat_flows) row.push_back(flow.value.watts);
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

void Recorder::finish(const Simulation& simulation, const RunSummary& summary) {
  std::vector<std::string> failures;
  const auto attempt = [&](const auto& write) {
    try {
      write();
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
  };
  if (!first_row_.empty()) attempt([&] { history().commit(); });
  for (const auto& path : fields_) attempt([&] { save(simulation, path, summary); });
  for (FilmWriter& film : films_) attempt([&] { film.finish(); });
  if (!graph_path_.empty())
    attempt([&] { save_sheet(sheet_of(simulation.scene(), simulation.scene().view.degrees, curves_), graph_path_); });
  if (!failures.empty()) throw RunError(fmt::format("{}", fmt::join(failures, "; ")));
}

}  // namespace hearth::cli
