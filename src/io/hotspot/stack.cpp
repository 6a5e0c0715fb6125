#include "io/hotspot/stack.hpp"

#include <fmt/core.h>

#include <set>

#include "io/hotspot/blocks.hpp"
#include "io/hotspot/lines.hpp"
#include "scene/limits.hpp"

namespace hearth {
namespace {

namespace fs = std::filesystem;

/// Moves to a line that must be there, and must hold one value.
void next_value(Lines& line, std::string_view meaning) {
  if (!line.next()) line.fail(fmt::format("the file ends before {}", meaning));
  if (line.words().size() > 1) line.fail(fmt::format("{} must stand alone on its line", meaning));
}

double next_positive(Lines& line, std::string_view meaning) {
  next_value(line, meaning);
  return line.positive(0, meaning);
}

bool next_answer(Lines& line, std::string_view meaning) {
  next_value(line, meaning);
  const std::string answer = lower_case(line.words()[0]);
  if (answer != "y" && answer != "n") line.fail(fmt::format("{} must be Y or N, not \"{}\"", meaning, excerpt(answer)));
  return answer == "y";
}

std::map<std::string, Sheet> read_materials(const fs::path& path) {
  const std::string text = read_text_file(path);
  std::map<std::string, Sheet> materials;
  for (Lines line(text, path); line.next();) {
    Sheet& material = materials[lower_case(line.words()[0])];
    next_value(line, "the material's type");
    const std::string type = lower_case(line.words()[0]);
    if (type != "solid" && type != "fluid")
      line.fail(fmt::format("a material's name is followed by solid or fluid, not \"{}\"", excerpt(type)));
    material.conductivity = next_positive(line, "the conductivity");
    material.heat_capacity = next_positive(line, "the heat capacity");
    if (type == "fluid") next_positive(line, "the viscosity");
  }
  return materials;
}

void take_material(const Lines& line, std::string_view name, const Package& package, Sheet& sheet) {
  const auto found = package.materials.find(lower_case(name));
  if (found == package.materials.end()) {
    std::vector<std::string_view> names;
    names.reserve(package.materials.size());
    for (const auto& [known, material] : package.materials) names.push_back(known);
    line.fail(fmt::format("\"{}\" is no number, and no known material; {}", excerpt(name),
                          names.empty() ? "give HotSpot's file of them with --materials" : suggestion(name, names)));
  }
  sheet = {sheet.thickness, found->second.conductivity, found->second.heat_capacity};
}

/// Calls `visit(line, key, value)` for each setting. The key is without its dash.
template <class Visit>
void for_each_setting(const std::string& text, const fs::path& path, Visit visit) {
  int count = 0;
  for (Lines line(text, path); line.next(); ++count) {
    const auto& words = line.words();
    if (words.size() != 2 || !words[0].starts_with('-')) line.fail("a line of a config is `-name value`");
    if (words[1] != "(null)") visit(line, lower_case(words[0].substr(1)), words[1]);
  }
  if (count == 0) throw InputError(path.string() + ": there is no setting; each is a line `-name value`");
}

}  // namespace

Package read_package(const fs::path& config, const fs::path& materials) {
  Package package;
  if (!materials.empty()) package.materials = read_materials(materials);
  if (config.empty()) return package;
  package.chip = {0.00015, 100, 1.75e6};
  package.initial = 333.15;
  package.interval = 3.333e-6;

  const std::map<std::string, Sheet*> sheets{{"chip", &package.chip},
                                             {"interface", &package.interface},
                                             {"spreader", &package.spreader},
                                             {"sink", &package.sink}};
  std::map<std::string, double*> numbers{{"s_spreader", &package.spreader_side},
                                         {"s_sink", &package.sink_side},
                                         {"r_convec", &package.convection_resistance},
                                         {"c_convec", &package.convection_capacity},
                                         {"ambient", &package.ambient},
                                         {"init_temp", &package.initial},
                                         {"sampling_intvl", &package.interval}};
  for (const auto& [name, sheet] : sheets) {
    numbers.insert(
        {{"t_" + name, &sheet->thickness}, {"k_" + name, &sheet->conductivity}, {"p_" + name, &sheet->heat_capacity}});
  }
  const std::set<std::string> not_modelled{"model_secondary", "package_model_used", "leakage_used",
                                           "use_microfluidic_cooling"};
  const std::string text = read_text_file(config);
  for_each_setting(text, config, [&](const Lines& line, const std::string& key, std::string_view value) {
    if (numbers.contains(key)) *numbers[key] = line.positive(1, key);
    if (not_modelled.contains(key) && line.number(1, key) != 0) {
      line.fail(
          fmt::format("-{} asks for a model that Hearth does not import. Set it to 0, and add that to the scene", key));
    }
    if (constexpr double coldest_likely = 150;
        (key == "ambient" || key == "init_temp") && *numbers[key] < coldest_likely) {
      package.notes.push_back(fmt::format("The config's -{} is {} K, which looks like °C.", key, value));
    }
    if (key == "init_file")
      package.notes.emplace_back("The config's -init_file is not read: all starts at its -init_temp.");
    if (key == "grid_layer_file") package.layer_file = value;
    if (key == "materials_file" && materials.empty()) package.materials = read_materials(config.parent_path() / value);
  });
  // A material overrides the numbers, wherever they stand.
  for_each_setting(text, config, [&](const Lines& line, const std::string& key, std::string_view value) {
    for (const auto& [name, sheet] : sheets) {
      if (key == "material_" + name) take_material(line, value, package, *sheet);
    }
  });
  return package;
}

std::vector<StackLayer> read_layers(const fs::path& path, const Package& package) {
  const std::string text = read_text_file(path);
  std::vector<StackLayer> layers;
  std::size_t blocks = 0;
  for (Lines line(text, path); line.next();) {
    if (line.words().size() > 1 || to_number(line.words()[0]) != double(layers.size())) {
      line.fail(fmt::format("layer {} must start here, with that number alone on a line", layers.size()));
    }
    StackLayer& layer = layers.emplace_back(StackLayer{fmt::format("layer {}", layers.size())});
    layer.conducts_sideways = next_answer(line, "whether heat flows sideways");
    layer.is_powered = next_answer(line, "whether it gives power");
    next_value(line, "the heat capacity or the material");
    if (to_number(line.words()[0])) {
      layer.sheet.heat_capacity = line.positive(0, "the heat capacity");
      layer.sheet.conductivity = tidy(1 / next_positive(line, "the resistivity"));
    } else {
      take_material(line, line.words()[0], package, layer.sheet);
    }
    layer.sheet.thickness = next_positive(line, "the thickness");
    next_value(line, "the floorplan");
    const fs::path floorplan = path.parent_path() / line.words()[0];
    if (same_name(floorplan.extension().string(), ".csv"))
      line.fail("this is a layer of microchannels, which Hearth does not import");
    try {
      layer.blocks = parse_floorplan(read_text_file(floorplan), floorplan);
    } catch (const InputError& error) {
      line.fail(error.what());
    }
    blocks += layer.blocks.size();
    if (blocks > limits::entries) line.fail(fmt::format("this is over the limit of {} blocks", limits::entries));
  }
  if (layers.empty())
    throw InputError(path.string() + ": there is no layer; each takes seven lines, from its number to its floorplan");
  return layers;
}

std::vector<Block> powered_blocks(const std::vector<StackLayer>& layers) {
  std::vector<Block> blocks;
  for (const StackLayer& layer : layers) {
    if (layer.is_powered) blocks.insert(blocks.end(), layer.blocks.begin(), layer.blocks.end());
  }
  return blocks;
}

}  // namespace hearth
