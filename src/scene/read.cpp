#include "scene/read.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "scene/built_in.hpp"
#include "scene/document.hpp"
#include "scene/limits.hpp"
#include "scene/mask.hpp"
#include "scene/schema.hpp"
#include "scene/series/series.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"

// Fills a scene from the keys in schema.hpp. Whether the values make sense is for validate.cpp.

namespace hearth {
namespace {

using Names = std::vector<std::string_view>;

/// `names`, and then those of the keys.
Names names_in(const KeyTable& keys, Names names = {}) {
  for (const KeySpec& key : keys) names.push_back(key.name);
  return names;
}

/// Those of the keys that the table has.
Names present(const Entry& table, Names keys) {
  std::erase_if(keys, [&](std::string_view key) { return !table.table().contains(key); });
  return keys;
}

std::vector<Entry> one_or_many(const Entry& entry) {
  return entry.node().is_array() ? entry.items("a list", limits::entries) : std::vector{entry};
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

void check_format(const Entry& entry) {
  const int format = entry.whole_number();
  if (format < 1) entry.expected("1");
  if (format > scene_format) {
    entry.key().fail(fmt::format("format {} needs a newer Hearth; this one reads up to {}", format, scene_format));
  }
}

const Names shape_keys{"rect", "circle", "polygon", "stroke", "image"};
const Names body_keys = names_in(keys_of(Body{}));
const Names surface_keys = names_in(keys_of(Surface{}));

/// An empty shape of the kind that a region's keys call for.
Shape shape_in(const Entry& table) {
  const Names shapes = present(table, shape_keys);
  const bool is_placed_image = shapes == Names{"rect", "image"};
  if (shapes.empty()) table.key().fail(fmt::format("needs a shape, one of {}", fmt::join(shape_keys, ", ")));
  if (shapes.size() > 1 && !is_placed_image) {
    (table.key() / shapes[1]).fail(fmt::format("conflicts with {}: a region has one shape", shapes[0]));
  }
  const std::string_view kind = shapes.back();
  if (kind != "image" && table.find("invert")) (table.key() / "invert").fail("belongs to an image");
  if (kind == "stroke") return Stroke{};
  if (table.find("width")) (table.key() / "width").fail(fmt::format("belongs to a stroke; a {} takes none", kind));
  if (kind == "polygon") return Polygon{};
  if (kind == "circle") return Circle{};
  if (kind == "rect") return Rect{};
  return is_placed_image ? Image{.rect = Rect{}} : Image{};
}

std::variant<Body, Surface> fill_in(const Entry& table) {
  const Names of_body = present(table, body_keys);
  const Names of_surface = present(table, surface_keys);
  if (of_surface.empty()) return Body{};
  if (of_body.empty()) return Surface{};
  (table.key() / of_surface[0])
      .fail(fmt::format(
          "conflicts with {}: a region is either surroundings ({}) or part of the body ({}), so use two regions",
          of_body[0], fmt::join(surface_keys, ", "), fmt::join(body_keys, ", ")));
}

class Reader {
 public:
  Reader(const toml::table& document, const std::filesystem::path& file) : document_(document), file_(file) {}

  Scene scene() && {
    const Entry top(document_, {});
    // First, since a later format may well have keys that are unknown here.
    if (const auto format = top.find("format")) check_format(*format);
    read(top, scene_, {"format"});
    return std::move(scene_);
  }

  Value value(std::string_view key) && {
    Value value;
    read(*Entry(document_, {}).find(key), value);
    return value;
  }

 private:
  /// A key that the table lacks keeps its default.
  void read(const Entry& table, HasKeys auto& item, const Names& also_allowed = {}) {
    const KeyTable keys = keys_of(item);
    table.allow_only(names_in(keys, also_allowed));
    if constexpr (requires { item.origin; }) item.origin = origin(table);
    read_all(table, keys);
  }

  void read_all(const Entry& table, const KeyTable& keys) {
    for (const KeySpec& key : keys) {
      const auto entry = key.presence == Presence::required ? table.require(key.name, key.hint) : table.find(key.name);
      if (entry) key.visit([&](auto& member) { this->read(*entry, member); });
    }
  }

  template <class Item>
  void read(const Entry& entry, std::optional<Item>& item) {
    read(entry, item.emplace());
  }

  template <class Item>
  void read(const Entry& entry, std::vector<Item>& list) {
    const std::string form = fmt::format("a list, with each entry under [[{}]] in double brackets", entry.key().text);
    for (const Entry& table : entry.items(form, limits::entries)) read(table, list.emplace_back());
  }

  void read(const Entry& entry, std::map<std::string, Material>& materials) {
    for (const auto& [name, node] : entry.table()) read(*entry.find(name.str()), materials[std::string(name.str())]);
  }

  void read(const Entry& table, Domain& domain) {
    if (const auto initial = table.find("initial"); initial && !initial->node().is_number()) {
      const bool is_field = initial->node().is_string() && lower_case(initial->text()).ends_with(".npy");
      if (!is_field) initial->expected("a temperature or the path of a .npy field");
      read(*initial, domain.initial_field);
      domain.field_origin = origin(*initial);
    }
    if (const auto size = table.find("size"); size && size->has_three_numbers()) domain.depth.emplace();
    read(table, domain, {});
  }

  /// The domain has been read by now.
  void read(const Entry& table, Probe& probe) {
    if (scene_.domain.depth) probe.z.emplace();
    read(table, probe, {});
  }

  void read(const Entry& entry, Conductivity& conductivity) {
    if (!entry.node().is_table()) {
      const toml::array* list = entry.node().as_array();
      if (list != nullptr && !list->empty() && !list->front().is_array()) {
        entry.expected("a number, a formula in T, [[T, value], ...] or { x = 20, y = 0.3 }");
      }
      read(entry, conductivity.x);
      conductivity.y = conductivity.x;
      return;
    }
    if (scene_.domain.depth) read(entry.require("z", "0.3"), conductivity.z);
    read(entry, conductivity, {});
  }

  void read(const Entry& entry, Property& property) {
    if (entry.node().is_array()) {
      const auto points = read_pairs<TimePoint>(entry, "[T, value]");
      const auto falls = std::ranges::is_sorted_until(points, {}, &TimePoint::time);
      if (falls != points.end()) {
        entry.key().fail(
            fmt::format("a table's temperatures must rise, but {} follows {}", falls->time, falls[-1].time));
      }
    } else if (!entry.node().is_number() && !entry.node().is_string()) {
      entry.expected("a number, a formula in T or [[T, value], ...]");
    }
    Value value;
    read(entry, value);
    property = Property(value);
  }

  static void read(const Entry& entry, MeltingRange& range) {
    if (entry.node().is_array()) return read(entry, NumberList{{"from", "to"}, {&range.from, &range.to}});
    range.from = range.to = entry.number();
  }

  void read(const Entry& table, SharedRegion& shared) {
    static const Names every_key = names_in(keys_of(Region{.shape = Stroke{}}) + keys_of(Surface{}),
                                            {"rect", "circle", "polygon", "image", "invert"});
    table.allow_only(every_key);
    Region region{.shape = shape_in(table), .fill = fill_in(table)};
    read(table, region);
    if (auto* image = std::get_if<Image>(&region.shape)) {
      auto& mask = masks_[{image->path, image->invert}];
      if (!mask) mask = blame(table.key() / "image", [&] { return read_image(image->path, image->invert).mask; });
      image->mask = mask;
    }
    shared = std::move(region);
  }

  static void read(const Entry& entry, bool& boolean) { boolean = entry.boolean(); }
  static void read(const Entry& entry, int& number) { number = entry.whole_number(); }
  static void read(const Entry& entry, double& number) { number = entry.number(); }
  static void read(const Entry& entry, std::string& text) { text = entry.text(); }
  static void read(const Entry& entry, std::vector<Point>& points) { points = read_pairs<Point>(entry, "[x, y]"); }
  static void read(const Entry& entry, Interval& range) {
    read(entry, NumberList{{"low", "high"}, {&range.low, &range.high}});
  }

  static void read(const Entry& entry, std::optional<Rect>& rect) {
    read(entry, std::get<NumberList>(keys_of(rect.emplace()).front().member));
  }
  static void read(const Entry& entry, Point& angles) {
    read(entry, NumberList{{"azimuth", "elevation"}, {&angles.x, &angles.y}});
  }

  static void read(const Entry& entry, std::optional<std::vector<double>>& levels) {
    if (entry.node().is_boolean() && !entry.boolean()) return;
    levels.emplace();
    if (entry.node().is_boolean()) return;
    for (const Entry& item : entry.items("true, or a list of levels such as [10, 12.6]", limits::isotherms))
      levels->push_back(item.number());
  }

  static void read(const Entry& entry, std::vector<std::string>& names) {
    for (const Entry& item : one_or_many(entry)) names.push_back(item.text());
  }

  static void read(const Entry& entry, const NumberList& list) {
    const auto numbers = entry.numbers(list.names.size(), fmt::format("[{}]", fmt::join(list.names, ", ")));
    for (std::size_t i = 0; i < numbers.size(); ++i) *list.numbers[i] = numbers[i];
  }

  template <Enumerated Enum>
  static void read(const Entry& entry, Enum& choice) {
    choice = static_cast<Enum>(entry.choice(names_of(choice)));
  }

  static void read(const Entry& entry, Unit& unit) {
    const bool is_micrometre = entry.text() == "\u00B5m" || entry.text() == "\u03BCm";  // the micro sign, and Greek mu
    unit = is_micrometre ? Unit::um : static_cast<Unit>(entry.choice(names_of(unit)));
  }

  void read(const Entry& entry, Velocity& velocity) {
    const std::vector<Entry> parts = entry.items("[u, v], in m/s", limits::entries);
    if (parts.size() != 2) entry.expected("[u, v], in m/s");
    read(parts[0], velocity.u);
    read(parts[1], velocity.v);
  }

  void read(const Entry& entry, Value& value) {
    if (entry.node().is_number()) {
      value = entry.number();
    } else if (entry.node().is_string()) {
      value = blame(entry.key(), [&] { return Value::from_formula(entry.text()); });
    } else if (entry.node().is_array()) {
      const auto points = read_pairs<TimePoint>(entry, "[t, value]");
      value = blame(entry.key(), [&] { return Value::from_table(points); });
    } else if (entry.node().is_table()) {
      Table table = table_in(entry);
      value = blame(entry.key(), [&] { return Value(std::move(table)); });
    } else {
      entry.expected(R"(a number, a formula in quotes, [[t, value], ...] or { file = "loads.csv", column = "watts" })");
    }
  }

  Table table_in(const Entry& entry) {
    entry.allow_only({"points", "file", "column", "repeat"});
    Table table;
    if (const auto repeat = entry.find("repeat")) table.repeat = repeat->number();
    if (const auto points = entry.find("points")) {
      const Names others = present(entry, {"file", "column"});
      if (!others.empty()) (entry.key() / others[0]).fail("conflicts with points; a table is typed or from a file");
      table.points = read_pairs<TimePoint>(*points, "[t, value]");
      return table;
    }
    read(entry.require("file", "\"weather.csv\", or else points = [[0, 20], [60, 80]]"), table.file);
    if (const auto column = entry.find("column")) table.column = column->text();
    const auto reader =
        same_name(table.file.extension().string(), ".epw") ? series::read_weather : series::read_spreadsheet;
    table.points = blame(entry.key(), [&] { return reader(table.file, table.column); });
    return table;
  }

  static void read(const Entry& entry, std::variant<double, Steady>& until) {
    if (entry.node().is_number()) {
      until = entry.number();
    } else if (entry.node().is_string() && same_name(entry.text(), "steady")) {
      until = Steady{};
    } else {
      entry.expected("a number of seconds or \"steady\"");
    }
  }

  /// The domain has been read by now. An axis is not one of "all" sides.
  void read(const Entry& entry, std::vector<Side>& sides) {
    constexpr auto side_names = names_of(Side{});
    Names choices(side_names.begin(), side_names.end());
    choices.emplace_back("all");
    for (const Entry& item : one_or_many(entry)) {
      const std::size_t choice = item.choice(choices);
      if (choice == side_names.size()) {
        sides = scene_.domain.sides();
        if (scene_.domain.geometry == Geometry::axisymmetric) std::erase(sides, Side::left);
        return;
      }
      if (const auto side = static_cast<Side>(choice); std::ranges::count(sides, side) == 0) sides.push_back(side);
    }
  }

  /// The file must be one that can be read.
  void read(const Entry& entry, std::filesystem::path& path) {
    const std::filesystem::path written = entry.text();
    path = resolved(file_.parent_path() / written);
    try {
      open_to_read(path);
    } catch (const InputError& error) {
      entry.key().fail(error.what() +
                       std::string(written.is_relative() ? "; a path starts at the scene's folder" : ""));
    }
  }

  [[nodiscard]] Origin origin(const Entry& entry) const { return {place_of(document_, file_, entry.key().steps)}; }

  const toml::table& document_;
  const std::filesystem::path& file_;
  // Regions that use one picture alike share it.
  std::map<std::pair<std::filesystem::path, bool>, std::shared_ptr<const Mask>> masks_;
  Scene scene_;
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

Value parse_value(std::string_view toml, const std::filesystem::path& file) {
  const toml::table document = parse_document(fmt::format("table = {}", toml), "typed");
  return Reader(document, file).value("table");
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
                                 suggestion(source, Names(names.begin(), names.end()))));
  }
  if (const std::string ending = lower_case(path.extension().string());
      ending == ".flp" || ending == ".lcf" || ending == ".png") {
    throw InputError(
        fmt::format("{} is not a scene; make one from it with `hearth import FILE -o SCENE.toml`", source));
  }
  return parse_scene(read_text_file(path), path, settings);
}

}  // namespace hearth
