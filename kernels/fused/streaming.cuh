#pragma once

#include "kernels/fused/conveyor.cuh"
#include "kernels/fused/levels.cuh"

// Rung 5. The warps of a block form a pipeline in time: each takes a chunk of rows from the warp before it, advances
// it by a few steps in registers, and hands it on through shared memory.

namespace hearth::fused {

inline constexpr int pipeline_threads = pipeline_warps * warp_lanes;

/// So many blocks must fit in a multiprocessor's registers, which leaves 168 for a thread, or 255 in double precision.
template <class Real>
inline constexpr int pipelines_at_once = sizeof(Real) == 4 ? 3 : 2;

template <class Real>
union PipelineMemory {
  typename Conveyor<Real, wide_lane, false>::Ring wide;
  typename Conveyor<Real, narrow_lane, false>::Ring narrow;
  typename Conveyor<Real, narrow_lane, true>::Ring mixed;
};

template <class Real, class Levels>
using ConveyorFor = Conveyor<Real, Levels::lane_cells, Levels::reads_kinds>;

template <class Real, class Levels>
__device__ __forceinline__ void advance_chunk(const ConveyorFor<Real, Levels>& conveyor, Levels& levels) {
  // The compiler will not move a read of shared memory above a write. Uniform levels leave the registers to do it here.
  constexpr int ahead = Levels::reads_kinds ? 0 : 1;
  alignas(16) Real cells[chunk_rows][Levels::lane_cells];
  if (ahead > 0) conveyor.read(0, cells[0]);
  HEARTH_UNROLL
  for (int row = 0; row < chunk_rows; ++row) {
    if (row + ahead < chunk_rows) conveyor.read(row + ahead, cells[row + ahead]);
    if constexpr (Levels::reads_kinds) {
      alignas(8) KindId kinds[Levels::lane_cells];
      conveyor.read_kinds(row, kinds);
      levels.advance(cells[row], kinds, row);
    } else {
      levels.advance(cells[row]);
    }
    conveyor.write(row, cells[row]);
  }
}

template <class Real, class Levels, class Ring>
__device__ __forceinline__ void run_job(const StepArrays<Real>& arrays, const Job& job, int steps, Levels levels,
                                        Ring& ring) {
  ConveyorFor<Real, Levels> conveyor(arrays, job, steps, ring);
  const int chunks = conveyor.chunk_count();
  // Each step costs two rows to start, so a later warp has nothing to do with the first chunks. In a pass of fewer
  // steps, the last warps have nothing to do at all.
  const int steps_before = conveyor.warp() * warp_steps;
  const int first_chunk = steps_before < steps ? 2 * steps_before / chunk_rows : chunks;

  HEARTH_UNROLL
  for (int chunk = 0; chunk < chunks_ahead; ++chunk) conveyor.exchange();
  for (int turn = 0; turn < chunks + pipeline_warps; ++turn) {
    __pipeline_wait_prior(chunks_ahead - 1);
    __syncthreads();
    conveyor.exchange();
    const int chunk = turn - conveyor.warp();
    if (chunk >= first_chunk && chunk < chunks) advance_chunk<Real>(conveyor, levels);
    conveyor.next_chunk();
  }
}

/// `steps` is a multiple of `warp_steps`, up to `depth`. With Lossy, all jobs must be mixed.
template <class Real, bool Lossy>
__global__ void __launch_bounds__(pipeline_threads, pipelines_at_once<Real>)
    step_streaming(const __grid_constant__ StepArrays<Real> arrays, const Job* jobs, int steps) {
  extern __shared__ float4 shared_memory[];
  auto& shared = *reinterpret_cast<PipelineMemory<Real>*>(shared_memory);
  await_last_pass();
  const Job job = jobs[blockIdx.x];
  if (Lossy || job.path == Path::mixed) {
    return run_job(arrays, job, steps, MixedLevels<Real, warp_steps, Lossy>(arrays), shared.mixed);
  }
  const Real rate = uniform_rate(arrays.palette[job.kind]);
  if (job.path == Path::wide) {
    run_job(arrays, job, steps, UniformLevels<Real, wide_lane, warp_steps>(rate), shared.wide);
  } else {
    run_job(arrays, job, steps, UniformLevels<Real, narrow_lane, warp_steps>(rate), shared.narrow);
  }
}

}  // namespace hearth::fused
