#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "scene/built_in.hpp"
#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"

namespace hearth::cli {

int scenes(const std::optional<std::string>& name) {
  const std::vector<std::string> names = built_in_scenes();
  if (name) {
    const auto text = built_in_text(*name);
    if (!text) {
      const std::vector<std::string_view> choices(names.begin(), names.end());
      throw InputError(fmt::format("there is no built-in scene \"{}\"; {}", *name, suggestion(*name, choices)));
    }
    fmt::print("{}", *text);
    return 0;
  }
  std::size_t width = 0;
  for (const std::string& each : names) width = std::max(width, each.size());
  for (const std::string& each : names)
    fmt::print("{:{}}  {}\n", each, width, parse_scene(*built_in_text(each), each).title);
  return 0;
}

}  // namespace hearth::cli
