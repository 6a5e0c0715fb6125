#pragma once

#include "kernels/quantities.hpp"

namespace hearth::kernels {

/// The host cannot take the address of a device function. It reads one from this table with cudaMemcpyFromSymbol.
template <class Real>
__device__ QuantityFunctions<Real> quantity_table[quantity_count] = {HEARTH_QUANTITIES(HEARTH_QUANTITY_FUNCTION)};

/// Where the pixels go, and which cells each stands for.
struct Canvas {
  float* pixels;
  Picture picture;
  int lanes;  // threads that share one pixel: a power of two, at most a warp
};

inline constexpr int present_threads = 128;
/// A kernel that calls through a pointer gets the registers of the hungriest function, and so too few threads to hide
/// the memory's latency. Asking for room for this many blocks makes those functions spill instead.
inline constexpr int present_blocks = 8;

/// Writes a picture, as a rule straight into OpenGL's pixel buffer. `quantity` is a pointer from the table above.
template <class Real, class Function>
__global__ void __launch_bounds__(present_threads, present_blocks)
    present(const __grid_constant__ Cells<Real> cells, Layout layout, Function quantity, Canvas canvas) {
  const Picture& picture = canvas.picture;
  const int thread = int(blockIdx.x * blockDim.x + threadIdx.x);
  const int x = thread / canvas.lanes;
  const int lane = thread % canvas.lanes;
  for (int y = int(blockIdx.y); y < picture.height; y += int(gridDim.y)) {
    Spread spread;
    if (x < picture.width) {
      const Patch square = Patch::of_pixel(x, y, picture, layout);
      spread = quantity(cells, {square.left + lane, square.right, square.bottom, square.top, canvas.lanes});
    }
    for (int distance = canvas.lanes / 2; distance > 0; distance /= 2) {
      const auto other = [&](float value) { return __shfl_xor_sync(all_lanes, value, distance); };
      spread =
          spread + Spread{{other(spread.range.low), other(spread.range.high)}, other(spread.sum), other(spread.count)};
    }
    if (x < picture.width && lane == 0) canvas.pixels[Index{y} * picture.width + x] = spread.most_striking();
  }
}

}  // namespace hearth::kernels
