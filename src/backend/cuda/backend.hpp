#pragma once

#include <memory>

#include "backend/backend.hpp"

namespace hearth::cuda {

/// Only for a usable device(). Throws InputError, before allocating, if the grid does not fit in its memory.
std::unique_ptr<Backend> make_backend(const Grid& grid, Precision precision);
/// For a fitted grid.
std::unique_ptr<Backend> make_mesh_backend();

/// In seconds.
struct PresentingTimes {
  double through_pointer = 0;
  double inlined = 0;
};

/// For the benchmark: a square grid shown on a square of pixels.
PresentingTimes time_presenting(int side, int pixels);

}  // namespace hearth::cuda
