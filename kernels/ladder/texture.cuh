#pragma once

#include <type_traits>

#include "kernels/stencil.hpp"

namespace hearth::kernels {

/// Textures hold no doubles, so one travels as two ints.
template <class Real>
using Texel = std::conditional_t<std::is_same_v<Real, double>, int2, float>;

/// A texture must start on a 512-byte boundary. Every fourth row does, and the ring needs one row below the grid.
inline constexpr int texture_margin_rows = 4;

template <class Real>
__device__ Real fetch(cudaTextureObject_t field, int x, int y) {
  const auto texel = tex2D<Texel<Real>>(field, float(x), float(y + texture_margin_rows));
  if constexpr (std::is_same_v<Real, double>) {
    return __hiloint2double(texel.y, texel.x);
  } else {
    return texel;
  }
}

/// Rung 3: temperatures come by column and row through the texture unit, which does the addressing.
template <class Real>
__global__ void step_texture(StepArrays<Real> arrays, cudaTextureObject_t now) {
  const Layout& layout = arrays.layout;
  const int x = int(blockIdx.x * blockDim.x + threadIdx.x);
  const int y = int(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= layout.columns || y >= layout.rows) return;

  // Column -1 lies at the end of the row below.
  const Real west = x > 0 ? fetch<Real>(now, x - 1, y) : fetch<Real>(now, int(layout.pitch) - 1, y - 1);
  const Cross<Real> around{fetch<Real>(now, x, y), west, fetch<Real>(now, x + 1, y), fetch<Real>(now, x, y - 1),
                           fetch<Real>(now, x, y + 1)};
  const Index i = layout.at(x, y);
  arrays.next[i] = stepped(around, look_up(cross_at(arrays.kind, i, layout.pitch), arrays.palette), arrays.plate_loss);
}

}  // namespace hearth::kernels
