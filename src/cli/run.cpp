#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/driver.hpp"
#include "cli/interrupts.hpp"
#include "cli/recorder.hpp"
#include "measure/junction.hpp"
#include "report/report.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"

namespace hearth::cli {
namespace {

/// Puts --until into the scene, and checks that the run has an end.
void resolve_end_time(const RunArguments& arguments, RunSettings& run) {
  if (arguments.until && same_name(*arguments.until, "steady")) {
    run.until = Steady{};
  } else if (const auto& text = arguments.until) {
    const auto seconds = to_number(*text);
    if (!seconds) {
      throw InputError(fmt::format("--until {}: must be a number of seconds, as in 3600, or \"steady\"{}", *text,
                                   decimal_comma_hint(*text)));
    }
    run.until = *seconds;
  }
  if (arguments.per_decade && !arguments.every && arguments.history.empty()) {
    throw InputError("--per-decade needs something to write: --history FILE.csv, or frames with --every");
  }
  if (arguments.steps) {
    run.until.reset();
  } else if (!run.until) {
    throw InputError(arguments.scene.source + " has no run.until; add --until SECONDS, --until steady or --steps N");
  } else if (const double* until = std::get_if<double>(&*run.until); until && *until < run.start) {
    throw InputError(
        fmt::format("{}: until = {} is before run.start = {}; it is a reading of the clock, not a duration",
                    arguments.scene.source, *until, run.start));
  } else if (!until && (arguments.every || !arguments.history.empty())) {
    throw InputError("a steady solve has no time for --history or --every; add --until SECONDS");
  }
}

/// Puts --mean-from into the scene, and checks that there is a time to average over.
void resolve_mean(const RunArguments& arguments, Scene& scene) {
  RunSettings& run = scene.run;
  const double* until = run.until ? std::get_if<double>(&*run.until) : nullptr;
  if (arguments.mean_from) {
    if (run.until && !until) throw InputError("a steady solve has no time for --mean-from; add --until SECONDS");
    run.mean_from = arguments.mean_from;
    validate(scene);
  }
  if (run.mean_from && until && *run.mean_from >= *until) {
    throw InputError(fmt::format("the mean is to begin at {} s, but the run ends at {} s", *run.mean_from, *until));
  }
}

void explain_resuming(const RunArguments& arguments, const Simulation& simulation, const Recorder& recorder) {
  const bool steady = simulation.scene().run.is_steady();
  const bool saved = !recorder.saved_field().empty();
  const std::string field = saved ? resolved(recorder.saved_field()).string() : "FIELD.npy";
  std::string flags = "--set " + shell_word("domain.initial=" + field);
  if (!steady) flags += fmt::format(" --set run.start={}", simulation.time());
  const std::vector<bool> are_on = simulation.field().thermostats_on();
  for (std::size_t n = 0; n < are_on.size(); ++n) {
    flags += fmt::format(" --set thermostat.{}.starts={}", n, are_on[n] ? "on" : "off");
  }
  print_message(fmt::format("Interrupted {}. {}",
                            steady ? "before the steady state" : fmt::format("at t = {} s", simulation.time()),
                            saved ? "To resume, add to the same command:"
                                  : "No field was saved. With -o FIELD.npy, a run can resume by adding:"));
  print_message("  " + flags);
  if (arguments.steps) {
    print_message(fmt::format("and change --steps to the {} that are left.", *arguments.steps - simulation.steps()));
  }
  if (simulation.readings().mean) print_message("Its mean over time will begin again from there.");
  if (simulation.scene().run.peaks && !steady) print_message("Its peaks and energies will begin again from there.");
  if (!arguments.history.empty()) print_message("Give --history another name, or the rows so far will be replaced.");
}

/// A run on one grid. Its outputs take their places only in conclude().
struct Run {
  Run(const RunArguments& arguments, Scene scene, const Options& options, std::vector<std::string> warnings)
      : recorder(arguments, scene), simulation(set_up(std::move(scene), options)) {
    std::ranges::move(warnings_before_run(simulation), std::back_inserter(warnings));
    simulation.carry_smoke(recorder.has_pictures() && simulation.scene().view.trace == Trace::smoke);
    recorder.name_columns(simulation, warnings);
    summary.warnings = std::move(warnings);
    exit_on_interrupt(false);
  }

  static Simulation set_up(Scene scene, const Options& options) {
    exit_on_interrupt(true);  // not before, since the recorder writes a trial file for each output
    return {std::move(scene), options};
  }

  void solve(const RunArguments& arguments) {
    drive(arguments, simulation, recorder, summary);
    summary.readings = simulation.readings();
  }

  void warn(const std::vector<std::string>& warnings) {
    print_warnings(warnings);
    std::ranges::copy(warnings, std::back_inserter(summary.warnings));
  }

  void conclude(const RunArguments& arguments) {
    warn(warnings_after_run(summary.readings));
    // The report comes first, in case the disk is full. fputs does not throw, so the files are written if it fails.
    std::fputs((arguments.json ? json_report(simulation, summary) : table_report(simulation, summary)).c_str(), stdout);
    recorder.finish(simulation, summary);
    std::fflush(stdout);
  }

  Recorder recorder;
  Simulation simulation;
  RunSummary summary;
};

/// Repeats the run on ever finer grids. Whatever ends that, the finest grid that was finished is reported and saved.
int run_until_settled(const RunArguments& arguments, double share, Scene scene, const Options& options,
                      const std::vector<std::string>& warnings) {
  GridStudy study(scene, share);
  if (study.next_cells() != scene.domain.cells) {
    print_message(
        fmt::format("Starting from cells = {}, so that the drawing's edges come onto the grid.", study.next_cells()));
  }
  std::unique_ptr<Run> finest;
  std::string failure;
  exit_on_interrupt(false);
  while (!finest || (!study.is_settled() && interrupt_status() == 0)) {
    try {
      scene.domain.cells = study.next_cells();
      auto next = std::make_unique<Run>(arguments, scene, options, warnings);
      next->solve(arguments);
      if (next->summary.interrupted && finest) break;
      finest = std::move(next);
    } catch (const std::exception& error) {
      if (!finest) throw;
      failure = dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : error.what();
      break;
    }
    never_exit_on_interrupt();
    study.add(scene, finest->summary.readings);
    if (const auto left = study.uncertainty()) {
      print_message(fmt::format("cells = {}: the readings are within {:.2g}%.", scene.domain.cells, 100 * *left));
    }
  }

  finest->summary.grid_error = study.error();
  finest->summary.interrupted = !study.is_settled() && failure.empty();
  print_warnings(finest->summary.warnings);
  finest->warn(study.doubts());
  finest->conclude(arguments);
  if (study.is_settled()) return 0;
  const std::string outcome = fmt::format("the readings have not settled to {:g}%, and the report is of cells = {}",
                                          100 * share, finest->simulation.scene().domain.cells);
  if (!failure.empty()) throw RunError(outcome + ": " + failure);
  print_message("Interrupted: " + outcome + ".");
  return interrupt_status();
}

}  // namespace

int run(const RunArguments& arguments) {
  exit_on_interrupt(true);
  catch_interrupts();
  std::vector<std::string> warnings;
  Scene scene = arguments.scene.load(warnings);
  resolve_end_time(arguments, scene.run);
  resolve_mean(arguments, scene);
  if (arguments.peaks && scene.run.is_steady())
    throw InputError("a steady solve has no time for --peaks; add --until SECONDS");
  scene.run.peaks = scene.run.peaks || arguments.peaks;
  if (scene.junction) check_junction(scene);
  if (scene.junction && !scene.run.is_steady()) {
    warnings.emplace_back("a junction's figures come only with --until steady");
  }
  const Options options = arguments.scene.options(Precision::fp64);
  if (arguments.converge) return run_until_settled(arguments, *arguments.converge, std::move(scene), options, warnings);

  exit_on_interrupt(false);
  Run only(arguments, std::move(scene), options, std::move(warnings));
  print_warnings(only.summary.warnings);
  only.solve(arguments);
  only.conclude(arguments);
  if (!only.summary.interrupted) return 0;
  explain_resuming(arguments, only.simulation, only.recorder);
  return interrupt_status();
}

}  // namespace hearth::cli
