#pragma once

#include "kernels/fused/conveyor.cuh"
#include "kernels/fused/levels.cuh"

// Rung 4. The warps of a block form a pipeline in time: each takes a chunk of rows from the warp before it, advances
// it by a few steps in registers, and hands it on through shared memory.

namespace hearth::fused {

template <class Real, class Shape>
union SharedMemory {
  typename Conveyor<Real, Shape, wide_lane, false>::Ring wide;
  typename Conveyor<Real, Shape, narrow_lane, false>::Ring narrow;
  typename Conveyor<Real, Shape, narrow_lane, true>::Ring mixed;
};

template <class Shape, class Real, class Levels, class Ring>
__device__ __forceinline__ void run_job(const StepArrays<Real>& arrays, const Job& job, int steps, Levels levels,
                                        Ring& ring) {
  const Conveyor<Real, Shape, Levels::lane_cells, Levels::reads_kinds> conveyor(arrays, job, steps, ring);
  const int chunks = conveyor.chunk_count();
  // Each step costs two rows to start, so a later warp has nothing to do with the first chunks. In a pass of fewer
  // steps, the last warps have nothing to do at all.
  const int steps_before = conveyor.warp() * Shape::levels;
  const int first_chunk = steps_before < steps ? 2 * steps_before / Shape::chunk_rows : chunks;
  constexpr int period = Levels::reads_kinds ? Shape::period : 1;

  HEARTH_UNROLL
  for (int chunk = 0; chunk < Shape::chunks_ahead; ++chunk) conveyor.fetch(chunk);
  for (int first_turn = 0; first_turn < chunks + Shape::warps; first_turn += period) {
    HEARTH_UNROLL
    for (int n = 0; n < period; ++n) {
      const int turn = first_turn + n;
      __pipeline_wait_prior(Shape::chunks_ahead - 1);
      __syncthreads();
      conveyor.fetch(turn + Shape::chunks_ahead);
      conveyor.store(turn - Shape::warps);

      const int chunk = turn - conveyor.warp();
      if (chunk < first_chunk || chunk >= chunks) continue;
      HEARTH_UNROLL
      for (int row = 0; row < Shape::chunk_rows; ++row) {
        alignas(16) Real cells[Levels::lane_cells];
        conveyor.read(chunk, row, cells);
        if constexpr (Levels::reads_kinds) {
          alignas(8) KindId kinds[Levels::lane_cells];
          conveyor.read_kinds(chunk, row, kinds);
          levels.advance(cells, kinds, n * Shape::chunk_rows + row);
        } else {
          levels.advance(cells);
        }
        conveyor.write(chunk, row, cells);
      }
    }
  }
}

/// `steps` is a multiple of Shape::levels, up to `depth`. With Lossy, all jobs must be mixed.
template <class Real, class Shape, bool Lossy>
__global__ void __launch_bounds__(Shape::threads, Shape::blocks)
    step_fused(const __grid_constant__ StepArrays<Real> arrays, const Job* jobs, int steps) {
  extern __shared__ float4 shared_memory[];
  auto& shared = *reinterpret_cast<SharedMemory<Real, Shape>*>(shared_memory);
#if __CUDA_ARCH__ >= 900
  // This launch may have begun while the pass before it was ending.
  cudaGridDependencySynchronize();
#endif
  const Job job = jobs[blockIdx.x];
  if (Lossy || job.path == Path::mixed) {
    return run_job<Shape>(arrays, job, steps, MixedLevels<Real, Shape::levels, Lossy>(arrays), shared.mixed);
  }
  const Real rate = uniform_rate(arrays.palette[job.kind]);
  if (job.path == Path::wide) {
    run_job<Shape>(arrays, job, steps, UniformLevels<Real, wide_lane, Shape::levels>(rate), shared.wide);
  } else {
    run_job<Shape>(arrays, job, steps, UniformLevels<Real, narrow_lane, Shape::levels>(rate), shared.narrow);
  }
}

}  // namespace hearth::fused
