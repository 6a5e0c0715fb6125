#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hearth {

/// Throws InputError unless the domain's grid is within the limits.
void check_grid_size(const Domain& domain);

/// Whether the point is in the domain as it was drawn or as the grid covers it, edges included.
bool contains(const Domain& domain, Point3 point);

/// Sets the number of cells across. With `rows` the height changes to suit. Probes that this leaves outside are
/// dropped, each with a warning in the result. Throws InputError past a limit, and then changes nothing.
std::vector<std::string> set_resolution(Scene& scene, int columns, std::optional<int> rows = {});

/// To end a warning of what the uniform grid changes. Empty if the scene cannot have a fitted one.
std::string fitted_grid_advice(const Scene& scene);

/// Where the grid changes the problem that was drawn: a top or front edge that moves, a layer that comes out thicker or
/// thinner. Simulation::warnings() has those that need the cells themselves.
std::vector<std::string> grid_warnings(const Scene& scene);

}  // namespace hearth
