#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scene/document.hpp"
#include "scene/materials.hpp"
#include "scene/schema.hpp"
#include "scene/text.hpp"
#include "scene/write.hpp"

namespace hearth {
namespace {

using Steps = std::span<const std::string>;

struct Setting {
  std::vector<std::string> steps;
  std::string value;
};

/// Splits the key at its dots and ends it at the first "=". Quotes protect a name that holds either.
Setting split(std::string_view text) {
  Setting setting{.steps{""}};
  bool in_quotes = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      in_quotes = !in_quotes;
    } else if (text[i] == '.' && !in_quotes) {
      setting.steps.emplace_back();
    } else if (text[i] == '=' && !in_quotes) {
      setting.value = text.substr(i + 1);
      if (i > 0 && text[i - 1] == ' ') {  // "key = value", as in a file
        setting.steps.back().erase(setting.steps.back().find_last_not_of(' ') + 1);
        setting.value.erase(0, setting.value.find_first_not_of(' '));
      }
      constexpr std::size_t deepest = 8;
      if (setting.steps.size() > deepest) throw InputError("no key has that many parts");
      return setting;
    } else {
      setting.steps.back() += text[i];
    }
  }
  throw InputError("must be KEY=VALUE, as in region.heater.power=80");
}

/// A table whose one entry, "value", is the text read as TOML or, failing that, as a number or a string.
toml::table value_of(const std::string& text) {
  try {
    toml::table parsed = parse_document("value = " + text, "--set");
    if (parsed.size() == 1) return parsed;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is a string, then
  }
  if (const auto number = to_number(text)) return toml::table{{"value", *number}};  // bc prints .5, and seq -w 010
  return toml::table{{"value", text}};
}

/// The entries with that name or, if there are none, the one with that index.
std::vector<std::size_t> matches(const toml::array& list, const std::string& step) {
  std::vector<std::size_t> found;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const auto* name = toml::node_view<const toml::node>(list[i])["name"].as_string();
    if (name && name->get() == step) found.push_back(i);
    if (name) names.emplace_back(name->get());
  }
  if (!found.empty()) return found;

  std::size_t index = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
  const bool is_index = error == std::errc() && end == step.data() + step.size();
  if (is_index && index < list.size()) return {index};
  if (is_index || names.empty()) {
    throw InputError(fmt::format("there is no entry \"{}\" in this list of {}, counted from 0", step, list.size()));
  }
  throw InputError(fmt::format("no entry is named \"{}\"; {}", step, suggestion(step, names)));
}

void assign(toml::node& parent, Steps steps, const toml::node& value) {
  const std::string& step = steps.front();
  const Steps rest = steps.subspan(1);
  if (auto* table = parent.as_table()) {
    if (rest.empty()) {
      table->insert_or_assign(step, value);
    } else {
      assign(table->insert(step, toml::table()).first->second, rest, value);
    }
  } else if (auto* list = parent.as_array()) {
    for (const std::size_t index : matches(*list, step)) {
      if (rest.empty()) {
        list->replace(list->cbegin() + index, value);
      } else {
        assign((*list)[index], rest, value);
      }
    }
  } else {
    throw InputError(fmt::format("the key before \"{}\" holds a single value, with nothing inside it", step));
  }
}

bool is_list(std::string_view top_key) {
  const auto is_vector = []<class Item>(const Item& /*member*/) {
    return requires(Item list) { list.emplace_back(); };
  };
  const Scene scene;
  return std::ranges::any_of(keys_of(scene),
                             [&](const KeySpec& key) { return key.name == top_key && key.visit(is_vector); });
}

bool uses_material(const toml::table& document, const std::string& name) {
  const auto names_it = [&](toml::node_view<const toml::node> table) {
    return same_name(table["material"].value_or(""), name);
  };
  const auto* regions = document["region"].as_array();
  return names_it(document["domain"]) ||
         (regions && std::any_of(regions->begin(), regions->end(), [&](const toml::node& region) {
            return names_it(toml::node_view<const toml::node>(region));
          }));
}

/// Makes `name` the file's own spelling of a material, first copying it from the library if need be, so that one
/// property can be set alone. False if the material is new.
bool adopt_material(toml::table& document, std::string& name) {
  auto* materials = document.insert("materials", toml::table()).first->second.as_table();
  if (!materials) return false;
  for (const auto& [own_name, properties] : *materials) {
    if (!same_name(own_name.str(), name)) continue;
    name = own_name.str();
    return true;
  }
  for (const LibraryMaterial& entry : material_library()) {
    if (!same_name(entry.name, name)) continue;
    materials->insert(name, toml::parse(to_toml(entry.material)));
    return true;
  }
  return false;
}

/// Turns a material's one conductivity into a table by direction, so that one direction can be set alone.
void split_conductivity(toml::table& document, const std::string& name) {
  auto material = document["materials"][name];
  if (const auto k = material["conductivity"]; k && !k.is_table()) {
    toml::table by_direction;
    for (const char* axis : {"x", "y"}) by_direction.insert(axis, k);
    if (document["domain"]["size"][2]) by_direction.insert("z", k);
    material.as_table()->insert_or_assign("conductivity", std::move(by_direction));
  }
}

}  // namespace

void apply_settings(toml::table& document, std::span<const std::string> settings) {
  std::vector<std::string> new_materials;
  for (const std::string& text : settings) {
    try {
      auto [steps, value] = split(text);
      const bool is_inner = steps.size() > 1;
      if (is_inner && steps[0] == "materials" && !adopt_material(document, steps[1])) new_materials.push_back(steps[1]);
      if (steps.size() > 3 && steps[0] == "materials" && steps[2] == "conductivity")
        split_conductivity(document, steps[1]);
      if (is_inner && is_list(steps[0])) document.insert(steps[0], toml::array());  // so that a scene with none says so
      assign(document, steps, *value_of(value).get("value"));
    } catch (const InputError& error) {
      throw InputError(fmt::format("--set {}: {}", excerpt(text), error.what()));
    }
  }
  // Otherwise a misspelt name would change nothing, in silence.
  for (const std::string& name : new_materials) {
    if (uses_material(document, name)) continue;
    std::vector<std::string_view> names;
    for (const LibraryMaterial& material : material_library()) names.push_back(material.name);
    if (const auto* materials = document["materials"].as_table()) {
      for (const auto& [own_name, properties] : *materials) {
        if (own_name != name) names.push_back(own_name.str());
      }
    }
    throw InputError(
        fmt::format("--set materials.{}: the scene uses no such material; {}", name, suggestion(name, names)));
  }
}

}  // namespace hearth
