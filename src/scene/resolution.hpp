#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hearth {

/// Sets the number of cells across. With `rows` the height changes to suit. Throws InputError if the grid would pass a
/// limit or leave a probe outside, and then changes nothing.
void set_resolution(Scene& scene, int columns, std::optional<int> rows = {});

/// Where the grid changes the problem that was drawn: a top edge that moves, a layer that comes out thicker or
/// thinner. Simulation::warnings() has those that need the cells themselves.
std::vector<std::string> grid_warnings(const Scene& scene);

}  // namespace hearth
