#pragma once

#include "scene/scene.hpp"

namespace hearth {

/// Throws InputError, with the key and what would be right, if the scene is unphysical, contradicts itself or passes a
/// limit. It opens no file.
void validate(const Scene& scene);

/// The same for one region that is to join a valid scene, at a cost that does not grow with the scene.
void validate(const Scene& scene, const Region& region);

}  // namespace hearth
