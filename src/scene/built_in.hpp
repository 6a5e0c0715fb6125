#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hearth {

/// The names of the files in scenes/, without ".toml", in alphabetical order. load_scene() takes them.
std::vector<std::string> built_in_scenes();

std::optional<std::string_view> built_in_text(const std::string& name);

}  // namespace hearth
