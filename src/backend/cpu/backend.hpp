#pragma once

#include <memory>

#include "backend/backend.hpp"

namespace hearth::cpu {

/// Throws InputError, before allocating, if the grid does not fit in memory.
std::unique_ptr<Backend> make_backend(const Grid& grid, Precision precision);
/// For a fitted grid.
std::unique_ptr<Backend> make_mesh_backend();

}  // namespace hearth::cpu
