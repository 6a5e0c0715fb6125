#pragma once

#include <filesystem>
#include <string>

#include "scene/scene.hpp"

namespace hearth {

/// Tidy TOML that reads back to an equal scene from a file in `folder`; for "/", from any.
/// io/save.hpp puts it on the disk.
std::string to_toml(const Scene& scene, const std::filesystem::path& folder = ".");
std::string to_toml(const Value& value, const std::filesystem::path& folder);
/// Its keys, one on each line.
std::string to_toml(const Material& material);

}  // namespace hearth
