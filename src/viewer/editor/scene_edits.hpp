#pragma once

#include <cstddef>
#include <string>

#include "scene/scene.hpp"

// Changes that touch several parts of a scene at once. They throw InputError for what cannot be done.

namespace hearth {

/// Leaves the side insulated.
void clear_side(Scene& scene, Side side);
/// Returns the boundary's index. One of the same name and kind is extended to the side, and keeps its values.
std::size_t cover_side(Scene& scene, Side side, const std::string& name, const Surface& surface);

/// Removes what an axisymmetric domain cannot have: a thickness, faces, conditions on the left, flow and radiation
/// between surfaces. Returns whether there was any.
bool set_domain(Scene& scene, const Domain& domain);
/// Also removes fans, openings and the velocities of edges. Returns whether there were any.
bool stop_flow(Scene& scene);

/// Contacts and thermostats follow a new name, unless something else still has the old one.
void replace_region(Scene& scene, std::size_t index, const Region& region);
void replace_boundary(Scene& scene, std::size_t index, const Boundary& boundary);
void replace_probe(Scene& scene, std::size_t index, const Probe& probe);
/// With a band round this temperature. Throws InputError if there is nothing to switch.
void add_thermostat(Scene& scene, const std::string& probe, double temperature);
/// Removes the contacts and thermostats that name something which is gone.
void remove_orphans(Scene& scene);

/// Returns the copy's name.
std::string copy_material(Scene& scene, const std::string& name);
void rename_material(Scene& scene, const std::string& name, const std::string& new_name);
void remove_material(Scene& scene, const std::string& name);

/// Gives a planar scene a third dimension, and drops what only a plane can have. A plate's faces become a boundary.
void add_depth(Scene& scene);
/// Leaves the planar scene that a cut at this depth shows.
void remove_depth(Scene& scene, double z);

}  // namespace hearth
