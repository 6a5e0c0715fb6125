#pragma once

#include "scene/scene.hpp"

namespace hearth {

/// The topmost region under a point. A stroke or a thin rectangle is also hit from as far as `reach`.
std::optional<std::size_t> region_at(const Scene& scene, Point3 point, double reach);

}  // namespace hearth
