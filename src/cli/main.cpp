#include <fmt/core.h>
#include <malloc.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <sstream>

#include "bench/bench.hpp"
#include "cli/commands.hpp"
#include "cli/handover.hpp"
#include "io/output_file.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

// The command line's grammar, and the one place where errors become exit statuses.

namespace hearth::cli {
namespace {

constexpr int run_failed = 1;
constexpr int input_wrong = 2;

CLI::Validator one_of(const std::vector<std::string_view>& choices) {
  return {[choices](const std::string& text) {
            if (std::ranges::count(choices, text) > 0) return std::string();
            return fmt::format("\"{}\" is unknown; {}", text, suggestion(text, choices));
          },
          ""};
}

std::string unless_positive(const std::string& text) {
  if (to_number(text) > 0) return "";
  return fmt::format("must be a number above 0, with no unit, not \"{}\"{}", text, decimal_comma_hint(text));
}

std::string unless_share(const std::string& text) {
  if (to_number(text) > 0 && to_number(text) < 1) return "";
  return fmt::format("must be between 0 and 1, as in 0.01 for 1%, not \"{}\"{}", text, decimal_comma_hint(text));
}

/// CLI11 by itself would read 010 as octal and let a huge number wrap.
std::int64_t step_count(const std::string& text) {
  const double number = to_number(text).value_or(-1);
  if (number < 0 || number > 1e15 || number != std::floor(number)) {
    throw InputError(fmt::format("--steps {}: must be a whole number from 0 to 1e15", text));
  }
  return static_cast<std::int64_t>(number);
}

void add_backend_option(CLI::App& command, std::string& backend) {
  command.add_option("--backend", backend, "Where to compute; auto takes the GPU if there is one")
      ->type_name("auto|cuda|cpu")
      ->check(one_of({"auto", "cuda", "cpu"}));
}

void add_scene_options(CLI::App& command, SceneArguments& arguments) {
  command.add_option("SCENE", arguments.source, "A scene file, or a name from `hearth scenes`")
      ->type_name("")
      ->required(arguments.source.empty());
  command
      .add_option("--set", arguments.settings, "Change a value of the scene, as in region.heater.power=80; repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--cells", arguments.cells, "Cells across; WxH also changes the height to suit")
      ->type_name("N|WxH");
  command.add_option("--slice", arguments.slice, "In three dimensions, the slice that is pictured, as in z=1.5")
      ->type_name("AXIS=PLACE");
  add_backend_option(command, arguments.backend);
  command.add_option("--precision", arguments.precision, "By default single for view and double for run")
      ->type_name("single|double")
      ->check(one_of({"single", "double"}));
  command
      .add_option("--kernel", arguments.kernel,
                  "For explicit steps. On the CPU: fused, global. On CUDA: " + kernel_names(cuda_kernels()))
      ->type_name("NAME");
  command
      .add_option("--block", arguments.block,
                  "The block of threads, on CUDA, of: " + kernel_names(cuda_kernels(), true))
      ->type_name("WxH");
}

CLI::App* add_view(CLI::App& app, ViewArguments& arguments) {
  CLI::App* command = app.add_subcommand("view", "Open the viewer; this is the default, on the scene \"rising-air\"");
  add_scene_options(*command, arguments.scene);
  command->add_flag("--no-interop", arguments.no_interop, "Copy each frame through the host, not from CUDA to OpenGL");
  return command;
}

CLI::App* add_run(CLI::App& app, RunArguments& arguments) {
  CLI::App* command = app.add_subcommand("run", "Solve a scene with no window, and report");
  CLI::Option* until = command->add_option("--until", arguments.until, "The clock's last reading, or the steady state")
                           ->type_name("SECONDS|steady");
  command
      ->add_option_function<std::string>(
          "--steps", [&](const std::string& text) { arguments.steps = step_count(text); },
          "Take this many steps instead")
      ->type_name("N")
      ->excludes(until);
  command
      ->add_option("-o,--output", arguments.outputs,
                   "Save the field (.npy .npz .csv .vti .vtr), a picture (.png .svg), a film (.gif .mp4) or a report "
                   "(.html); repeatable. %04d numbers frames")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command
      ->add_option("--history", arguments.history,
                   "Save probes and heat flows over time as .csv, or a graph as .png or .svg")
      ->type_name("FILE");
  command->add_option("--every", arguments.every, "The time between frames, and between rows of the history")
      ->type_name("SECONDS")
      ->check(unless_positive);
  command->add_option("--per-decade", arguments.per_decade, "Record at logarithmic times instead; --every is the first")
      ->type_name("N")
      ->check(CLI::Range(1, 1000))
      ->excludes("--steps");
  command->add_option("--mean-from", arguments.mean_from, "Also report a flow's readings as means from this time on")
      ->type_name("SECONDS");
  command->add_flag("--peaks", arguments.peaks, "Also report the run's highest temperatures, and each flow's energy");
  command->add_option("--converge", arguments.converge, "Refine the grid until readings move by less, as in 0.01")
      ->type_name("SHARE")
      ->check(unless_share)
      ->excludes("--steps");
  command->add_flag("--json", arguments.json, "Report in JSON instead of a table");
  add_scene_options(*command, arguments.scene);
  return command;
}

CLI::App* add_import(CLI::App& app, ImportArguments& arguments) {
  CLI::App* command = app.add_subcommand(
      "import", "Make a scene from a DXF drawing, a Gerber board, a HotSpot floorplan or stack, or a picture");
  ImportOptions& options = arguments.options;
  command->add_option("FILE", arguments.file, "A .dxf, .flp, .lcf or .png, or a board's folder, .zip or .gbrjob")
      ->type_name("")
      ->required();
  command->add_option("-o,--output", arguments.output, "The scene to write")->type_name("SCENE.toml")->required();
  CLI::Option* power = command->add_option("--power", options.power, "The floorplan's power trace; its mean is taken")
                           ->type_name("FILE.ptrace");
  command->add_flag("--whole-trace", options.whole_trace, "Follow the trace in time instead")->needs(power);
  command
      ->add_option("--interval", options.interval,
                   "The time for each row of the trace; by default the config's, or 0.01")
      ->type_name("SECONDS")
      ->check(unless_positive);
  command
      ->add_option_function<std::string>(
          "--package", [&options](const std::string& file) { options.package = file; },
          "Put the chip in HotSpot's package, in three dimensions: a config's, or else the example's")
      ->type_name("[FILE.config]")
      ->expected(0, 1);
  command
      ->add_option("--materials", options.materials, "HotSpot's file of the materials that a config or a stack names")
      ->type_name("FILE");
  command->add_flag("--invert", options.invert, "A picture's light pixels are the copper, in place of its dark ones");
  command->add_option("--foil", options.foil, "The copper is foil on the board, by default 35 µm thick, and not solid")
      ->type_name("[MICROMETRES]")
      ->expected(0, 1)
      ->default_str("35")
      ->check(unless_positive);
  command->add_option("--width", options.picture_width, "A picture's width; by default 100")
      ->type_name("MM")
      ->check(unless_positive);
  const auto for_python = [&](const std::string& flag, const char* form, const char* help) {
    const auto pass_on = [&options, flag](const std::vector<std::string>& values) {
      for (const std::string& value : values) options.python_flags.push_back(fmt::format("{}={}", flag, value));
    };
    command->add_option_function<std::vector<std::string>>(flag, pass_on, help)
        ->type_name(form)
        ->allow_extra_args(false);
  };
  for_python("--layer", "LAYER=MATERIAL",
             "What a drawing's layer is: a material, a conductivity, inside, outside, cavity or skip; repeatable");
  for_python("--layers", "FILE.csv", "The same as a table of two columns");
  for_python("--unit", "mm|cm|m|in|ft|um", "A drawing's unit, in place of the file's");
  for_python("--gap", "LENGTH", "The widest gap that is closed in a drawing; by default a thousandth of its size");
  for_python("--inside", "left|right|bottom|top", "The side of a drawing that faces the room");
  for_python("--part", "NAME=X,Y,W,H,WATTS[,bottom]",
             "A heated part on a board, by its centre and size in mm; repeatable");
  for_python("--tile", "MM", "The side of the squares over which a board's copper is averaged");
  return command;
}

CLI::App* add_bench(CLI::App& app, BenchOptions& options, std::string& backend) {
  CLI::App* command = app.add_subcommand("bench", "Measure this machine");
  add_backend_option(*command, backend);
  command->add_flag("--json", options.json, "Report in JSON instead of tables");
  command->add_option("--only", options.only, "Run only this part; repeatable")->type_name("NAME");
  command->add_flag("--quick", options.quick, "Use small grids and short runs");
  return command;
}

/// A flag whose value may be left out would take a file to import that follows it, so the file goes first.
void put_file_before_bare_flags(std::vector<std::string>& words) {
  for (std::size_t n = words.size(); n-- > 1;) {
    if ((words[n - 1] == "--package" || words[n - 1] == "--foil") &&
        (has_ending(words[n], ".flp") || has_ending(words[n], ".lcf") || has_ending(words[n], ".png"))) {
      std::swap(words[n - 1], words[n]);
    }
  }
}

/// The arguments in reverse, as CLI11 takes them, with "view" put in where no subcommand was named.
std::vector<std::string> with_default_command(CLI::App& app, std::vector<std::string> words) {
  if (!words.empty() && words[0] == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  std::vector<std::string> commands{"-h", "--help", "--version"};
  for (const CLI::App* command : app.get_subcommands({})) commands.push_back(command->get_name());
  if (words.empty() || std::ranges::count(commands, words[0]) == 0) {
    const auto is_flag = [](const std::string& word) { return word.starts_with('-'); };
    if (words.size() > 1 && !is_flag(words[0]) && !is_flag(words[1])) {
      const std::vector<std::string_view> choices(commands.begin() + 3, commands.end());
      throw InputError(fmt::format("\"{}\" is not a command; {}", words[0], suggestion(words[0], choices)));
    }
    words.insert(words.begin(), "view");
  }
  put_file_before_bare_flags(words);
  std::ranges::reverse(words);
  return words;
}

/// Wrong input is told in one line, so a line break in it is the user's. Other failures may add lines of advice.
int fail(int status, const std::string& message) {
  std::fflush(stdout);
  std::istringstream lines("error: " + message);
  if (status == input_wrong) {
    print_message(lines.str());
  } else {
    for (std::string line; std::getline(lines, line);) print_message(line);
  }
  return status;
}

int dispatch(const std::vector<std::string>& words) {
  CLI::App app("Hearth: a heat simulator, live or from a script", "hearth");
  app.set_version_flag("--version", "hearth " HEARTH_VERSION);
  app.require_subcommand(1);
  app.get_formatter()->column_width(32);

  ViewArguments view_arguments;
  RunArguments run_arguments;
  ImportArguments import_arguments;
  std::optional<std::string> scene_name;
  BenchOptions bench_options{};
  std::string bench_backend = "auto";
  const CLI::App* view_command = add_view(app, view_arguments);
  const CLI::App* run_command = add_run(app, run_arguments);
  const CLI::App* import_command = add_import(app, import_arguments);
  CLI::App* scenes_command = app.add_subcommand("scenes", "List the built-in scenes, or print one to start from");
  scenes_command->add_option("NAME", scene_name, "The scene to print")->type_name("");
  add_bench(app, bench_options, bench_backend);
  const CLI::App* doctor_command =
      app.add_subcommand("doctor", "Say what was found of CUDA and OpenGL, and what to do about the rest");

  try {
    app.parse(with_default_command(app, words));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    const bool meant_run = std::ranges::any_of(view_command->remaining(), [&](const std::string& word) {
      return word.starts_with('-') && run_command->get_option_no_throw(word.substr(0, word.find('='))) != nullptr;
    });
    print_message(std::string("error: ") + error.what());
    print_message(fmt::format("See `hearth {}--help`.{}", command,
                              meant_run ? " To solve with no window, use `hearth run`." : ""));
    return input_wrong;
  }

  if (view_command->parsed() || doctor_command->parsed()) hand_over_to_viewer(words);
  if (view_command->parsed()) return view(view_arguments);
  // A closed pipe must not end the program before it has written its files.
  if (run_command->parsed() || import_command->parsed()) std::signal(SIGPIPE, SIG_IGN);
  if (run_command->parsed()) return run(run_arguments);
  if (import_command->parsed()) return import_scene(import_arguments);
  if (scenes_command->parsed()) return scenes(scene_name);
  if (doctor_command->parsed()) return doctor();
  bench_options.backend = choose_backend(bench_backend);
  run_bench(bench_options);
  return 0;
}

}  // namespace
}  // namespace hearth::cli

int main(int argc, char** argv) {
  using namespace hearth;
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file over its quota fails like one on a full disk
  // Each edit of a fitted grid makes its lists anew. Memory that is kept need not be paged in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  try {
    cli::reserve_standard_streams();
    const int status = cli::dispatch({argv + 1, argv + argc});
    if (status == 0 && (std::fflush(stdout) != 0 || std::ferror(stdout))) {
      throw RunError("cannot write to standard output: its disk is full, or its reader has gone");
    }
    return status;
  } catch (const InputError& error) {
    return cli::fail(cli::input_wrong, error.what());
  } catch (const std::bad_alloc&) {
    return cli::fail(cli::run_failed, "out of memory; try fewer --cells, or --precision single");
  } catch (const std::exception& error) {
    return cli::fail(cli::run_failed, error.what());
  }
}
