#pragma once

#include "kernels/cubes.hpp"
#include "measure/picture.hpp"

namespace hearth::cuda {

class Executor;

/// Queues the kernel that writes a picture into device memory.
template <class Real>
void present(const Executor& executor, const Cells<Real>& cells, const Layout& layout, const Picture& picture,
             float* pixels);

/// The same in three dimensions.
template <class Real>
void present(const Executor& executor, DrawCubes<Real> draw);

template <class Real>
Range range_of(const Executor& executor, const Cells<Real>& cells, const Layout& layout, int quantity);

}  // namespace hearth::cuda
