#include "scene/read.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "scene/built_in.hpp"
#include "scene/document.hpp"
#include "scene/limits.hpp"
#include "scene/mask.hpp"
#include "scene/names.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"

// This file knows the form of a scene: its keys and their types. Whether the values make sense is for validate.cpp.

namespace hearth {
namespace {

using Keys = std::vector<std::string_view>;

const Keys shape_keys{"rect", "circle", "polygon", "stroke", "image"};
const Keys body_keys{"material", "power", "power_density", "initial", "erase"};
const Keys surface_keys{"temperature", "ambient", "h", "resistance", "emissivity", "flux"};

Keys joined(std::initializer_list<Keys> lists) {
  Keys all;
  for (const Keys& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

/// Those of the keys that the table has.
Keys present(const Entry& table, Keys keys) {
  std::erase_if(keys, [&](std::string_view key) { return !table.table().contains(key); });
  return keys;
}

void read(const Entry& entry, double& number) { number = entry.number(); }
void read(const Entry& entry, bool& boolean) { boolean = entry.boolean(); }
void read(const Entry& entry, std::string& text) { text = entry.text(); }

void read(const Entry& entry, Unit& unit) {
  const bool is_micrometre = entry.text() == "\u00B5m" || entry.text() == "\u03BCm";  // the micro sign, and Greek mu
  unit = is_micrometre ? Unit::um : static_cast<Unit>(entry.choice(unit_names));
}

void read(const Entry& entry, Interval& interval) {
  const auto numbers = entry.numbers(2, "[low, high]");
  interval = {numbers[0], numbers[1]};
}

void read(const Entry& entry, Rect& rect) {
  const auto numbers = entry.numbers(4, "[x0, y0, x1, y1]");
  rect = {numbers[0], numbers[1], numbers[2], numbers[3]};
}

template <class Pair>
std::vector<Pair> read_pairs(const Entry& entry, std::string_view form) {
  std::vector<Pair> pairs;
  for (const Entry& item : entry.items(fmt::format("a list of points [{}, ...]", form), limits::points)) {
    const auto numbers = item.numbers(2, form);
    pairs.push_back({numbers[0], numbers[1]});
  }
  return pairs;
}

void read(const Entry& entry, Value& value) {
  if (entry.node().is_number()) {
    value = entry.number();
  } else if (entry.node().is_string()) {
    value = blame(entry.key(), [&] { return Value::from_formula(entry.text()); });
  } else if (entry.node().is_array()) {
    const auto points = read_pairs<TimePoint>(entry, "[t, value]");
    value = blame(entry.key(), [&] { return Value::from_table(points); });
  } else {
    entry.expected("a number, a formula in quotes or [[t, value], ...]");
  }
}

void read(const Entry& entry, Faces& faces) {
  entry.allow_only({"ambient", "h"});
  read(entry.require("ambient", "25"), faces.ambient);
  read(entry.require("h", "10"), faces.h);
}

void read(const Entry& entry, std::variant<double, Steady>& until) {
  if (entry.node().is_number()) {
    until = entry.number();
  } else if (entry.node().is_string() && same_name(entry.text(), "steady")) {
    until = Steady{};
  } else {
    entry.expected("a number of seconds or \"steady\"");
  }
}

template <class Item>
void read(const Entry& entry, std::optional<Item>& item) {
  read(entry, item.emplace());
}

/// Leaves `item` at its default if the table lacks the key.
template <class Item>
void read_key(const Entry& table, std::string_view key, Item& item) {
  if (const auto entry = table.find(key)) read(*entry, item);
}

std::vector<Side> read_sides(const Entry& entry) {
  static const Keys choices = joined({{side_names.begin(), side_names.end()}, {"all"}});
  std::vector<Side> sides;
  for (const Entry& item : entry.node().is_array() ? entry.items("a list", limits::entries) : std::vector{entry}) {
    const std::size_t choice = item.choice(choices);
    if (choice == side_names.size()) return {Side::left, Side::right, Side::bottom, Side::top};
    if (const auto side = static_cast<Side>(choice); std::ranges::count(sides, side) == 0) sides.push_back(side);
  }
  return sides;
}

Surface read_surface(const Entry& table) {
  Surface surface;
  read_key(table, "temperature", surface.temperature);
  read_key(table, "ambient", surface.ambient);
  read_key(table, "h", surface.h);
  read_key(table, "resistance", surface.resistance);
  read_key(table, "emissivity", surface.emissivity);
  read_key(table, "flux", surface.flux);
  return surface;
}

std::variant<Body, Surface> read_fill(const Entry& table) {
  const Keys of_body = present(table, body_keys);
  if (const Keys of_surface = present(table, surface_keys); !of_surface.empty()) {
    if (of_body.empty()) return read_surface(table);
    (table.key() / of_surface[0])
        .fail(fmt::format(
            "conflicts with {}: a region is either surroundings ({}) or part of the body ({}), so use two regions",
            of_body[0], fmt::join(surface_keys, ", "), fmt::join(body_keys, ", ")));
  }
  Body body;
  read_key(table, "material", body.material);
  read_key(table, "power", body.power);
  read_key(table, "power_density", body.power_density);
  read_key(table, "initial", body.initial);
  read_key(table, "erase", body.erase);
  return body;
}

RunSettings read_run(const Entry& table) {
  table.allow_only({"until", "start", "step"});
  RunSettings run;
  read_key(table, "until", run.until);
  read_key(table, "start", run.start);
  read_key(table, "step", run.step);
  return run;
}

ViewSettings read_view(const Entry& table) {
  table.allow_only({"colormap", "range", "speed"});
  ViewSettings view;
  read_key(table, "colormap", view.colormap);
  read_key(table, "range", view.range);
  read_key(table, "speed", view.speed);
  return view;
}

/// Reads the parts that need the file: for their origin, or for a path.
class Reader {
 public:
  Reader(const toml::table& document, const std::filesystem::path& file) : document_(document), file_(file) {}

  Scene scene() {
    const Entry top(document_, {});
    // First, since a later format may well have keys that are unknown here.
    if (const auto format = top.find("format")) check_format(*format);
    top.allow_only(
        {"format", "title", "description", "domain", "materials", "boundary", "region", "probe", "run", "view"});

    Scene scene;
    read_key(top, "title", scene.title);
    read_key(top, "description", scene.description);
    scene.domain = domain(top.require("domain", "{ size = [1, 1], cells = 200, material = \"copper\" }"));
    if (const auto materials = top.find("materials")) {
      for (const auto& [name, node] : materials->table()) {
        scene.materials.emplace(name.str(), material(*materials->find(name.str())));
      }
    }
    for (const Entry& table : tables(top, "boundary")) scene.boundaries.push_back(boundary(table));
    for (const Entry& table : tables(top, "region")) scene.regions.emplace_back(region(table));
    for (const Entry& table : tables(top, "probe")) scene.probes.push_back(probe(table));
    if (const auto run = top.find("run")) scene.run = read_run(*run);
    if (const auto view = top.find("view")) scene.view = read_view(*view);
    return scene;
  }

 private:
  static void check_format(const Entry& entry) {
    const int format = entry.whole_number();
    if (format < 1) entry.expected("1");
    if (format > scene_format) {
      entry.key().fail(fmt::format("format {} needs a newer Hearth; this one reads up to {}", format, scene_format));
    }
  }

  static std::vector<Entry> tables(const Entry& top, std::string_view key) {
    const auto list = top.find(key);
    if (!list) return {};
    return list->items(fmt::format("a list, with each entry under [[{}]] in double brackets", key), limits::entries);
  }

  [[nodiscard]] Origin origin(const Entry& entry) const { return {place_of(document_, file_, entry.key().steps)}; }

  /// The path of a file that can be read.
  [[nodiscard]] std::filesystem::path path(const Entry& entry) const {
    const std::filesystem::path written = entry.text();
    const std::filesystem::path path = resolved(file_.parent_path() / written);
    try {
      open_to_read(path);
    } catch (const InputError& error) {
      entry.key().fail(error.what() +
                       std::string(written.is_relative() ? "; a path starts at the scene's folder" : ""));
    }
    return path;
  }

  [[nodiscard]] Domain domain(const Entry& table) const {
    table.allow_only({"unit", "size", "cells", "thickness", "material", "initial", "faces"});
    const auto size = table.require("size", "[0.4, 0.2]").numbers(2, "[width, height]");
    Domain domain{.width = size[0], .height = size[1], .origin = origin(table)};
    domain.cells = table.require("cells", "200").whole_number();
    domain.material = table.require("material", "\"copper\"").text();
    read_key(table, "unit", domain.unit);
    read_key(table, "thickness", domain.thickness);
    read_key(table, "faces", domain.faces);

    const auto initial = table.find("initial");
    if (!initial) return domain;
    if (initial->node().is_number()) {
      domain.initial = initial->number();
    } else if (initial->node().is_string() && lower_case(initial->text()).ends_with(".npy")) {
      domain.initial_field = path(*initial);
      domain.field_origin = origin(*initial);
    } else {
      initial->expected("a temperature or the path of a .npy field");
    }
    return domain;
  }

  [[nodiscard]] Material material(const Entry& table) const {
    table.allow_only({"conductivity", "density", "specific_heat"});
    Material material{.conductivity = table.require("conductivity", "0.5").number(), .origin = origin(table)};
    read_key(table, "density", material.density);
    read_key(table, "specific_heat", material.specific_heat);
    return material;
  }

  [[nodiscard]] Boundary boundary(const Entry& table) const {
    table.allow_only(joined({{"name", "side", "span"}, surface_keys}));
    Boundary boundary{.sides = read_sides(table.require("side", "\"top\"")), .origin = origin(table)};
    read_key(table, "name", boundary.name);
    read_key(table, "span", boundary.span);
    boundary.surface = read_surface(table);
    return boundary;
  }

  Region region(const Entry& table) {
    static const Keys keys = joined({{"name"}, shape_keys, {"width"}, body_keys, surface_keys});
    table.allow_only(keys);
    Region region{.shape = shape(table), .fill = read_fill(table), .origin = origin(table)};
    read_key(table, "name", region.name);
    return region;
  }

  Shape shape(const Entry& table) {
    Keys shapes = present(table, shape_keys);
    if (shapes == Keys{"rect", "image"}) shapes = {"image"};
    if (shapes.empty()) table.key().fail(fmt::format("needs a shape, one of {}", fmt::join(shape_keys, ", ")));
    if (shapes.size() > 1)
      (table.key() / shapes[1]).fail(fmt::format("conflicts with {}: a region has one shape", shapes[0]));

    const std::string_view kind = shapes[0];
    const Entry entry = *table.find(kind);
    if (kind == "stroke") return Stroke{read_pairs<Point>(entry, "[x, y]"), table.require("width", "5").number()};
    if (table.find("width")) (table.key() / "width").fail(fmt::format("belongs to a stroke; a {} takes none", kind));
    if (kind == "polygon") return Polygon{read_pairs<Point>(entry, "[x, y]")};
    if (kind == "circle") {
      const auto numbers = entry.numbers(3, "[x, y, radius]");
      return Circle{{numbers[0], numbers[1]}, numbers[2]};
    }
    if (kind == "rect") {
      Rect rect;
      read(entry, rect);
      return rect;
    }
    const std::filesystem::path picture = path(entry);
    if (!images_.contains(picture)) images_[picture] = blame(entry.key(), [&] { return read_image(picture); });
    Image image = images_[picture];
    read_key(table, "rect", image.rect);
    return image;
  }

  [[nodiscard]] Probe probe(const Entry& table) const {
    table.allow_only({"name", "at"});
    const auto at = table.require("at", "[0.1, 0.2]").numbers(2, "[x, y]");
    return {table.require("name", "\"surface\"").text(), {at[0], at[1]}, origin(table)};
  }

  const toml::table& document_;
  const std::filesystem::path& file_;
  std::map<std::filesystem::path, Image> images_;  // regions that use one picture share it
};

}  // namespace

Scene parse_scene(std::string_view toml, const std::filesystem::path& file, std::span<const std::string> settings) {
  toml::table document = parse_document(toml, file);
  apply_settings(document, settings);
  try {
    Scene scene = Reader(document, file).scene();
    validate(scene);
    return scene;
  } catch (const KeyError& error) {
    throw InputError(fmt::format("{}: {}", place_of(document, file, error.steps), error.what()));
  }
}

Scene load_scene(const std::string& source, std::span<const std::string> settings) {
  const std::filesystem::path path = source;
  std::error_code ignored;  // reading the file gives the reason
  const auto status = std::filesystem::status(path, ignored);
  if (const auto text = built_in_text(source); text && !std::filesystem::is_regular_file(status)) {
    return parse_scene(*text, path, settings);
  }
  if (!std::filesystem::exists(status) && !path.has_extension() && !path.has_parent_path()) {
    std::vector<std::string> names = built_in_scenes();
    if (std::filesystem::exists(source + ".toml", ignored)) names.push_back(source + ".toml");
    throw InputError(fmt::format("there is no file or built-in scene \"{}\"; {}", source,
                                 suggestion(source, Keys(names.begin(), names.end()))));
  }
  if (const std::string ending = lower_case(path.extension().string()); ending == ".flp" || ending == ".png") {
    throw InputError(
        fmt::format("{} is not a scene; make one from it with `hearth import FILE -o SCENE.toml`", source));
  }
  return parse_scene(read_text_file(path), path, settings);
}

}  // namespace hearth
