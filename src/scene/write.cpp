#include "scene/write.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "scene/schema.hpp"
#include "scene/text.hpp"

// toml++ would sort the keys and print 0.1 as 0.10000000000000001. fmt prints the shortest digits that read back
// exactly.

namespace hearth {
namespace {

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      out += {'\\', c};
    } else if (c == '\n') {
      out += "\\n";
    } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7F) {
      out += fmt::format("\\u{:04X}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out + '"';
}

std::string as_key(std::string_view name) {
  const auto is_bare = [](unsigned char c) { return c < 0x80 && (std::isalnum(c) || c == '_' || c == '-'); };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? std::string(name) : in_quotes(name);
}

/// A list of pairs, on one line if it is short and otherwise wrapped.
template <class Pairs>
std::string pair_list(const Pairs& pairs) {
  constexpr std::size_t width = 96;
  std::vector<std::string> lines(1);
  for (const auto& [first, second] : pairs) {
    const std::string item = fmt::format("[{}, {}]", first, second);
    if (lines.back().size() + item.size() > width) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : ", ") + item;
  }
  return lines.size() == 1 ? fmt::format("[{}]", lines[0]) : fmt::format("[\n  {},\n]", fmt::join(lines, ",\n  "));
}

std::string spelled(bool boolean) { return boolean ? "true" : "false"; }
std::string spelled(int number) { return std::to_string(number); }
std::string spelled(double number) { return fmt::format("{}", number); }
std::string spelled(const std::string& text) { return in_quotes(text); }
std::string spelled(Enumerated auto choice) { return in_quotes(name_of(choice)); }
std::string spelled(const Interval& interval) { return fmt::format("[{}, {}]", interval.low, interval.high); }
std::string spelled(const Point& point) { return fmt::format("[{}, {}]", point.x, point.y); }
std::string spelled(const Rect& rect) { return fmt::format("[{}, {}, {}, {}]", rect.x0, rect.y0, rect.x1, rect.y1); }
std::string spelled(const std::vector<double>& levels) {
  return levels.empty() ? "true" : fmt::format("[{}]", fmt::join(levels, ", "));
}
std::string spelled(const std::vector<Point>& points) { return pair_list(points); }

std::string spelled(const Property& property) { return to_toml(property.value(), {}); }

std::string spelled(const Conductivity& k) {
  if (k.is_isotropic()) return spelled(k.x);
  return fmt::format("{{ x = {}, y = {}{} }}", spelled(k.x), spelled(k.y), k.z ? ", z = " + spelled(*k.z) : "");
}

std::string spelled(const MeltingRange& range) {
  return range.from == range.to ? spelled(range.from) : spelled(Interval{range.from, range.to});
}

std::string spelled(const std::variant<double, Steady>& until) {
  return std::holds_alternative<Steady>(until) ? in_quotes("steady") : spelled(std::get<double>(until));
}

std::string spelled(const NumberList& list) {
  std::vector<double> numbers;
  numbers.reserve(list.numbers.size());
  for (const double* number : list.numbers) numbers.push_back(*number);
  return fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string spelled(std::vector<std::string> names) {
  for (std::string& name : names) name = in_quotes(name);
  return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string spelled(const std::vector<Side>& sides) {
  std::vector<std::string> names(sides.size());
  std::ranges::transform(sides, names.begin(), [](Side side) { return spelled(side); });
  return names.size() == 1 ? names[0] : fmt::format("[{}]", fmt::join(names, ", "));
}

std::string relative_to(const std::filesystem::path& folder, const std::filesystem::path& path) {
  if (folder == "/") return resolved(path);
  return resolved(path).lexically_proximate(resolved(folder)).generic_string();
}

struct Writer {
  std::filesystem::path folder;
  std::vector<Side> all_sides;
  std::vector<std::string> lines;

  void put_keys(const SharedRegion& region) { put_keys(*region); }
  void put_keys(const HasKeys auto& item) { put_all(keys_of(item)); }
  void put_all(const KeyTable& keys) {
    for (const KeySpec& key : keys) {
      key.visit([&]<class Item>(const Item& member) {
        if (key.presence != Presence::optional || member != Item{}) this->put(key.name, member);
      });
    }
  }

  void put_section(std::string_view heading, const auto& item) {
    lines.push_back(fmt::format("\n[{}]", heading));
    put_keys(item);
  }

  template <class Item>
  void put(std::string_view key, const Item& item) {
    if constexpr (requires { spelled(item); }) {
      lines.push_back(fmt::format("{} = {}", key, spelled(item)));
    } else if constexpr (HasKeys<Item>) {
      put_section(key, item);
    } else {
      for (const auto& entry : item) put_section(fmt::format("[{}]", key), entry);
    }
  }
  template <class Item>
  void put(std::string_view key, const std::optional<Item>& item) {
    if (item) put(key, *item);
  }
  void put(std::string_view key, const std::map<std::string, Material>& materials) {
    for (const auto& [name, material] : materials) put_section(fmt::format("{}.{}", key, as_key(name)), material);
  }
  void put(std::string_view key, const std::filesystem::path& path) { put(key, relative_to(folder, path)); }
  void put(std::string_view key, const std::vector<Side>& sides) {
    lines.push_back(fmt::format("{} = {}", key, sides == all_sides ? in_quotes("all") : spelled(sides)));
  }
  void put(std::string_view key, const Value& value) {
    lines.push_back(fmt::format("{} = {}", key, to_toml(value, folder)));
  }
  void put(std::string_view key, const Velocity& velocity) {
    lines.push_back(fmt::format("{} = [{}, {}]", key, to_toml(velocity.u, folder), to_toml(velocity.v, folder)));
  }
  void put(std::string_view key, const std::vector<Flank>& flanks) {
    for (const Flank& flank : flanks) put_section(fmt::format("[junction.{}]", key), flank);
  }
  void put(std::string_view key, const Faces& faces) {
    Writer inner{folder};
    inner.put_keys(faces);
    lines.push_back(fmt::format("{} = {{ {} }}", key, fmt::join(inner.lines, ", ")));
  }
};

}  // namespace

std::string to_toml(const Value& value, const std::filesystem::path& folder) {
  const Table* table = value.table();
  if (table == nullptr) return value.formula().empty() ? spelled(value.at(0)) : in_quotes(value.formula());
  if (table->file.empty() && !table->repeat) return pair_list(table->points);
  std::string keys = table->file.empty() ? "points = " + pair_list(table->points)
                                         : "file = " + in_quotes(relative_to(folder, table->file));
  if (!table->column.empty()) keys += ", column = " + in_quotes(table->column);
  if (table->repeat) keys += ", repeat = " + spelled(*table->repeat);
  return "{ " + keys + " }";
}

std::string to_toml(const Material& material) {
  Writer writer;
  writer.put_keys(material);
  return fmt::format("{}", fmt::join(writer.lines, "\n"));
}

std::string to_toml(const Scene& scene, const std::filesystem::path& folder) {
  Writer writer{folder, scene.domain.sides()};
  writer.put("format", scene_format);
  writer.put_keys(scene);
  return fmt::format("{}\n", fmt::join(writer.lines, "\n"));
}

}  // namespace hearth
