#pragma once

#include <filesystem>

#include "scene/shape.hpp"

namespace hearth {

/// A PNG of any colour type as a shape that covers the domain. Throws InputError if it cannot be read or is too large.
Image read_image(const std::filesystem::path& path, bool invert = false);

}  // namespace hearth
