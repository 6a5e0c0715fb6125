#pragma once

#include <string_view>

#include "scene/scene.hpp"

namespace hearth {

/// A benchmark scene with cells of one millimetre, or a room of 4 m. docs/performance.md describes the recipes: plain,
/// painted, layered, pulsed, radiating, nonlinear, materials, strokes, wires, cracks, random, room and block, which is
/// as deep as it is wide.
Scene bench_scene(std::string_view recipe, int columns, int rows);

}  // namespace hearth
