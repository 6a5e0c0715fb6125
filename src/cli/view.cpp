#include <fmt/core.h>

#include "cli/commands.hpp"
#include "viewer/viewer.hpp"

namespace hearth::cli {
namespace {

/// The command that solves the same scene with no window.
std::string run_command(const SceneArguments& arguments, const Scene& scene) {
  std::string command = "hearth run " + shell_word(arguments.source);
  for (const std::string& setting : arguments.settings) command += " --set " + shell_word(setting);
  if (arguments.cells) command += " --cells " + *arguments.cells;
  return command + (scene.run.until ? "" : " --until steady") + " -o field.png";
}

}  // namespace

int view(const ViewArguments& arguments) {
  const std::string& source = arguments.scene.source;
  std::vector<std::string> warnings;
  const Scene scene = arguments.scene.load(warnings);
  print_warnings(warnings);
  const bool is_file = std::filesystem::is_regular_file(source);
  try {
    run_viewer(scene, is_file ? source : "", {arguments.scene.options(Precision::fp32), !arguments.no_interop});
  } catch (const NoDisplayError& error) {
    throw RunError(fmt::format("{}\nTo solve the scene without a window:\n  {}", error.what(),
                               run_command(arguments.scene, scene)));
  }
  return 0;
}

}  // namespace hearth::cli
