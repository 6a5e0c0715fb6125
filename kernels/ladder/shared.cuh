#pragma once

#include <cstddef>

#include "kernels/stencil.hpp"

namespace hearth::kernels {

/// Constant memory answers a whole warp at once when its threads ask for the same entry, as they do within one
/// material. It holds only 64 KiB, so a larger palette stays in global memory.
inline constexpr int constant_kinds = 1024;
template <class Real>
__constant__ Coefficients<Real> constant_palette[constant_kinds];

/// A block's cells and one more on each side.
template <class Real>
std::size_t tile_bytes(dim3 block) {
  return std::size_t{block.x + 2} * (block.y + 2) * (sizeof(Real) + sizeof(KindId));
}

/// Rung 2: a block copies its tile to shared memory once, and each cell finds its neighbours there.
template <class Real, bool PaletteIsConstant>
__global__ void step_shared(StepArrays<Real> arrays) {
  extern __shared__ double tile[];  // its size is given at the launch
  const Layout& layout = arrays.layout;
  const int width = int(blockDim.x) + 2;
  const int cells = width * (int(blockDim.y) + 2);
  auto* temperature = reinterpret_cast<Real*>(tile);
  auto* kind = reinterpret_cast<KindId*>(temperature + cells);

  const int left = int(blockIdx.x * blockDim.x);
  const int bottom = int(blockIdx.y * blockDim.y);
  for (int n = int(threadIdx.y * blockDim.x + threadIdx.x); n < cells; n += int(blockDim.x * blockDim.y)) {
    const int x = left - 1 + n % width;
    const int y = bottom - 1 + n / width;
    if (x > layout.columns || y > layout.rows) continue;
    temperature[n] = arrays.now[layout.at(x, y)];
    kind[n] = arrays.kind[layout.at(x, y)];
  }
  __syncthreads();  // every thread must get here, so those without a cell leave only afterwards

  const int x = left + int(threadIdx.x);
  const int y = bottom + int(threadIdx.y);
  if (x >= layout.columns || y >= layout.rows) return;
  const int n = int(threadIdx.y + 1) * width + int(threadIdx.x + 1);
  const Coefficients<Real>* palette = PaletteIsConstant ? constant_palette<Real> : arrays.palette;
  arrays.next[layout.at(x, y)] =
      stepped(cross_at(temperature, n, width), look_up(cross_at(kind, n, width), palette), arrays.plate_loss);
}

}  // namespace hearth::kernels
