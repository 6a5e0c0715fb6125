#include "io/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/hotspot/scenes.hpp"
#include "io/python_import.hpp"
#include "raster/model.hpp"
#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "scene/mask.hpp"
#include "scene/materials.hpp"
#include "scene/resolution.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"
#include "scene/write.hpp"

namespace hearth {
namespace {

PowerTrace read_trace(const std::vector<Block>& blocks, const ImportOptions& options) {
  if (options.power.empty()) return {};
  PowerTrace trace = parse_power_trace(read_text_file(options.power), options.power, blocks);
  if (options.whole_trace && trace.rows > limits::points) {
    throw InputError(fmt::format("{}: {} rows are over the limit of {} for --whole-trace; shorten it, or take its mean",
                                 options.power.string(), trace.rows, limits::points));
  }
  return trace;
}

Imported import_chip(const std::filesystem::path& path, bool is_a_stack, const ImportOptions& options) {
  if (options.picture_width) throw InputError("--width goes with a picture; a floorplan gives its own size");
  if (options.invert || options.foil) throw InputError("--invert and --foil go with a picture, not with a floorplan");
  std::vector<Block> blocks = is_a_stack ? std::vector<Block>() : parse_floorplan(read_text_file(path), path);
  if (!is_a_stack && !options.package) {
    if (!options.materials.empty()) throw InputError("--materials goes with --package, or with a .lcf");
    return sheet_scene(blocks, read_trace(blocks, options), options);
  }
  const Package package = read_package(options.package.value_or(""), options.materials);
  if (!is_a_stack && !package.layer_file.empty()) {
    throw InputError(fmt::format("{} has its layers in {}, so import that in place of the floorplan",
                                 options.package->string(), package.layer_file.string()));
  }
  std::vector<StackLayer> layers{{"chip", package.chip, true, true, blocks}};
  for (Block& block : blocks) block.material.reset();
  layers.push_back({"interface", package.interface, true, false, blocks});
  if (is_a_stack) layers = read_layers(path, package);
  if (std::ranges::none_of(layers, &StackLayer::is_powered)) throw InputError(path.string() + ": no layer gives power");
  return package_scene(layers, package, read_trace(powered_blocks(layers), options), options);
}

/// A board and the foil on it conduct side by side, and store heat together.
Material board_with_foil(double share) {
  const Material copper = find_material({}, "copper");
  const Material board = find_material({}, "fr4");
  const auto blend = [&](auto of) { return round_to_digits(of(board) + share * (of(copper) - of(board)), 5); };
  const double density = blend([](const Material& one) { return one.density->typical(); });
  const double capacity =
      blend([](const Material& one) { return one.density->typical() * one.specific_heat->typical(); });
  return {blend([](const Material& one) { return one.conductivity.x.typical(); }), density,
          round_to_digits(capacity / density, 5)};
}

/// A circuit board with the picture as its copper: a scene that runs as it is, for the user to correct.
Imported import_picture(const std::filesystem::path& path, const ImportOptions& options) {
  constexpr double board_thickness = 1.6;
  if (!options.power.empty()) throw InputError("a power trace goes with a floorplan, not with a picture");
  if (options.package || !options.materials.empty())
    throw InputError("--package and --materials go with a floorplan, not with a picture");
  if (options.foil > 1000 * board_thickness) throw InputError("--foil is in micrometres, and the whole board has 1600");
  const Image image = read_image(path, options.invert);
  const Mask& mask = *image.mask;
  const auto covered = std::ranges::count(mask.dark, 1);
  if (covered == 0) {
    throw InputError(fmt::format("{} has no {}, opaque pixel, and those make the shape{}", path.string(),
                                 options.invert ? "light" : "dark",
                                 options.invert ? " with --invert" : "; --invert takes the light ones"));
  }
  const std::string copper = options.foil ? "board with foil" : "copper";
  Scene scene{.domain = {.unit = Unit::mm,
                         .width = options.picture_width.value_or(100),
                         .thickness = board_thickness,
                         .material = "fr4",
                         .faces = Faces{20, 20}},
              .regions = {Region{"picture", image, Body{.material = copper, .power = 1.0}}},
              .run = {.until = Steady{}}};
  if (options.foil) scene.materials[copper] = board_with_foil(*options.foil / 1000 / board_thickness);
  constexpr double most_cells = 2048;  // along the longer side
  const double scale = std::min(1.0, most_cells / std::max(mask.width, mask.height));
  const auto cells = [&](int pixels) { return std::max(1, static_cast<int>(std::lround(pixels * scale))); };
  set_resolution(scene, cells(mask.width), cells(mask.height));
  validate(scene);
  scene.description = fmt::format(
      "The {} pixels are {} that gives 1 W, {} a board of FR4, {:g} mm wide and 1.6 mm thick, that loses 20 W/m²K "
      "through "
      "its faces to 20 °C.",
      options.invert ? "light" : "dark",
      options.foil ? fmt::format("{:g} µm of copper foil", *options.foil) : "solid copper", options.foil ? "on" : "in",
      scene.domain.width);
  Imported imported{scene, {scene.description}};
  if (!options.foil) {
    imported.notes.emplace_back(
        "Solid copper is the default, and fills the board's whole thickness. With --foil it is 35 µm on the board, and "
        "spreads 45 times less heat.");
  }
  if (!options.invert && 2 * covered > std::ssize(mask.dark)) {
    imported.notes.emplace_back("Most of the picture is dark. If its light pixels are the copper, add --invert.");
  }
  return imported;
}

/// Refuses now what would be refused on opening.
void check_opens(const Scene& scene, const std::filesystem::path& path) {
  try {
    if (scene.domain.is_fitted()) {
      require_room_for_mesh(scene);
    } else {
      const Model model(scene);
    }
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("cannot import the {} blocks of {}: {}", scene.regions.size(), path.string(), error.what()));
  }
  if (to_toml(scene).size() > limits::file_bytes) {
    throw InputError(fmt::format(
        "cannot import {}: its scene would be over the limit of {} MiB; shorten the trace, or take its mean",
        path.string(), limits::file_bytes >> 20));
  }
}

}  // namespace

Imported import_file(const std::filesystem::path& path, const ImportOptions& options) {
  if (is_imported_by_python(path)) {
    if (!options.power.empty() || options.interval || options.picture_width || options.package ||
        !options.materials.empty() || options.invert || options.foil) {
      throw InputError(
          "--power, --interval, --package, --materials, --invert, --foil and --width go with a floorplan or a picture, "
          "not with a drawing or a board");
    }
    return import_with_python(path, options.python_flags);
  }
  if (!options.python_flags.empty())
    throw InputError(options.python_flags.front() + " goes with a DXF drawing or a board");
  const std::string ending = lower_case(path.extension().string());
  if (ending != ".flp" && ending != ".lcf" && ending != ".png") {
    throw InputError(
        fmt::format("cannot import {}: it must be a HotSpot floorplan (.flp) or stack (.lcf), a picture (.png), a "
                    "drawing (.dxf), or a board's folder, .zip or .gbrjob{}",
                    path.string(), ending == ".ptrace" ? "; a trace goes with its floorplan, by --power" : ""));
  }
  Imported imported = ending == ".png" ? import_picture(path, options) : import_chip(path, ending == ".lcf", options);
  const std::string name = path.stem();
  imported.scene.title = name.substr(0, utf8_length(name));
  if (ending != ".png") check_opens(imported.scene, path);
  return imported;
}

}  // namespace hearth
