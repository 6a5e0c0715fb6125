#include <fmt/core.h>

#include "cli/commands.hpp"
#include "geometry/fitted_grid.hpp"
#include "io/save.hpp"
#include "scene/error.hpp"
#include "scene/resolution.hpp"
#include "scene/text.hpp"

namespace hearth::cli {

int import_scene(const ImportArguments& arguments) {
  if (!same_name(arguments.output.extension().string(), ".toml")) {
    throw InputError(fmt::format("-o {}: a scene's name must end in .toml", arguments.output.string()));
  }
  const auto [scene, notes, warnings] = import_file(arguments.file, arguments.options);
  save_scene(scene, arguments.output);
  print_warnings(warnings);
  print_warnings(grid_warnings(scene));
  for (const std::string& note : notes) print_message("note: " + note);
  fmt::print("Wrote {}: {} region{} on {} cells.\n", printable(arguments.output.string()), scene.regions.size(),
             scene.regions.size() == 1 ? "" : "s",
             (scene.domain.is_fitted() ? fitted_grid(scene) : Grid::of(scene.domain)).described());
  return 0;
}

}  // namespace hearth::cli
