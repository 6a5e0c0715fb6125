#pragma once

#include "kernels/stencil.hpp"

namespace hearth::kernels {

/// Rung 1, and the reference for all others: one thread for each cell, straight from global memory.
template <class Real>
__global__ void step_global(StepArrays<Real> arrays) {
  const int x = int(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = int(blockIdx.y * blockDim.y + threadIdx.y);
  // The grid of blocks is rounded up, so some threads have no cell.
  if (x < arrays.layout.columns && y < arrays.layout.rows) arrays.step_cell(x, y);
}

}  // namespace hearth::kernels
