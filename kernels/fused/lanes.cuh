#pragma once

#include "kernels/portable.hpp"

// In the fused kernels a warp holds a row in registers, a few neighbouring cells in each lane.

namespace hearth::fused {

/// `Count` values that move in one instruction.
template <class T, int Count>
struct alignas(Count * sizeof(T)) Packet {
  T value[Count];
};

__device__ inline int lane() { return int(threadIdx.x % warp_lanes); }

/// Taken from lane 0, which tells the compiler that the whole warp branches alike on it.
__device__ inline int warp_in_block() { return __shfl_sync(all_lanes, int(threadIdx.x / warp_lanes), 0); }

/// From sm_90 on, a launch may begin while the pass before it is ending.
__device__ inline void await_last_pass() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

template <class Real>
__device__ Real from_east_lane(Real value) {
  return __shfl_down_sync(all_lanes, value, 1);
}

template <class Real>
__device__ Real from_west_lane(Real value) {
  return __shfl_up_sync(all_lanes, value, 1);
}

/// One instruction, and right to the last bit or the one before. A true division would add a branch and a call.
__device__ inline float quick_reciprocal(float value) {
  float result = 0;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}

/// The instruction gives 20 bits, and three terms of the series for 1 / (1 - error) make them 60.
__device__ inline double quick_reciprocal(double value) {
  double result = 0;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(result) : "d"(value));
  const double error = fma(-value, result, 1.0);
  return fma(fma(error, error, error), result, result);
}

/// A product that is formed once. The compiler would repeat `a * b` inside each sum that uses it, and those
/// three-operand instructions wait for the register file.
__device__ inline float shared_product(float a, float b) { return __fmul_rn(a, b); }

/// In double precision the arithmetic binds instead, so the compiler may fuse.
__device__ inline double shared_product(double a, double b) { return a * b; }

}  // namespace hearth::fused
