#pragma once

#include <cuda_pipeline_primitives.h>

#include "kernels/fused/levels.cuh"

// Rung 4. Each block is one warp, which walks up a strip and takes several steps on the way. It waits for no other
// warp, so there is no barrier.

namespace hearth::fused {

/// As many time levels as a thread's 255 registers hold.
template <class Real>
inline constexpr int warp_depth = sizeof(Real) == 4 ? 8 : 4;

template <class Real>
inline constexpr int warp_columns = warp_lanes * narrow_lane - 2 * warp_depth<Real>;

/// Brings a lane its cells of each row in turn. Rows on their way wait in shared memory, since no register is free.
/// On cards before sm_80 the copy is an ordinary one.
template <class Real>
class Feed {
 public:
  static constexpr int rows_ahead = 4;  // hides the memory's latency

  struct Ring {
    Packet<Real, narrow_lane> temperature[feed_slots][warp_lanes];
    Packet<KindId, narrow_lane> kind[feed_slots][warp_lanes];
  };
  struct Row {
    Packet<Real, narrow_lane> temperature;
    Packet<KindId, narrow_lane> kind;
  };

  __device__ Feed(const StepArrays<Real>& arrays, Index first, Ring& ring)
      : temperature_(arrays.now + first), kind_(arrays.kind + first), pitch_(int(arrays.layout.pitch)), ring_(ring) {
    HEARTH_UNROLL
    for (int slot = 0; slot < rows_ahead; ++slot) fetch(slot);
  }

  /// `slot` counts rows modulo `feed_slots`.
  __device__ __forceinline__ Row take(int slot) {
    __pipeline_wait_prior(rows_ahead - 1);
    const Row row{ring_.temperature[slot][lane()], ring_.kind[slot][lane()]};
    fetch((slot + rows_ahead) % feed_slots);
    return row;
  }

 private:
  __device__ __forceinline__ void fetch(int slot) {
    HEARTH_UNROLL
    for (int x = 0; x < narrow_lane; x += 16 / sizeof(Real)) {
      __pipeline_memcpy_async(ring_.temperature[slot][lane()].value + x, temperature_ + x, 16);
    }
    __pipeline_memcpy_async(&ring_.kind[slot][lane()], kind_, sizeof(Row::kind));
    __pipeline_commit();
    temperature_ += pitch_;
    kind_ += pitch_;
  }

  const Real* temperature_;
  const KindId* kind_;
  int pitch_;
  Ring& ring_;
};

/// Takes `warp_depth` steps. The blocks lie in strips of `warp_columns` and bands of `band_rows`.
template <class Real, bool Lossy>
__global__ void __launch_bounds__(warp_lanes)
    step_warp(const __grid_constant__ StepArrays<Real> arrays, int band_rows) {
  constexpr int steps = warp_depth<Real>;
  static_assert(steps + feed_slots + Feed<Real>::rows_ahead <= step_margin_rows);
  __shared__ typename Feed<Real>::Ring ring;
  await_last_pass();

  // Each step spoils one more cell all round, so the warp reads that much more than it writes.
  const Layout& layout = arrays.layout;
  const int x = lane() * narrow_lane - steps;
  const int column = int(blockIdx.x) * warp_columns<Real> + x;
  const bool writes = x >= 0 && x < warp_columns<Real> && column < layout.columns;
  const int first_row = int(blockIdx.y) * band_rows;
  const int rows = min(band_rows, layout.rows - first_row);

  Feed<Real> feed(arrays, layout.at(column, first_row - steps), ring);
  MixedLevels<Real, steps, Lossy> levels(arrays);
  Real* next = arrays.next + layout.at(column, first_row - 2 * steps);
  for (int y = -2 * steps; y < rows; y += feed_slots) {
    HEARTH_UNROLL
    for (int slot = 0; slot < feed_slots; ++slot) {
      auto [cells, kinds] = feed.take(slot);
      levels.advance(cells.value, kinds.value, slot % steps);
      // The last packet may reach into the surroundings and the margin, whose cells never change.
      if (writes && y >= 0 && y + slot < rows) *reinterpret_cast<decltype(cells)*>(next) = cells;
      next += layout.pitch;
    }
  }
  __pipeline_wait_prior(0);
}

}  // namespace hearth::fused
