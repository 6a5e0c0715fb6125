#include "scene/built_in.hpp"

#include <filesystem>

#include "embedded/scenes.hpp"

namespace hearth {

std::vector<std::string> built_in_scenes() {
  std::vector<std::string> names;
  for (const auto& [file, text] : embedded::scenes()) names.push_back(std::filesystem::path(file).stem());
  return names;
}

std::optional<std::string_view> built_in_text(const std::string& name) {
  const auto found = embedded::scenes().find(name + ".toml");
  if (found == embedded::scenes().end()) return std::nullopt;
  return found->second;
}

}  // namespace hearth
