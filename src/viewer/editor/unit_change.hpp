#pragma once

#include "scene/scene.hpp"

namespace hearth {

/// Gives every length in the new unit, so that the scene stays the same problem. Formulas in x, y and z are rewritten.
void convert_unit(Scene& scene, Unit unit);

}  // namespace hearth
