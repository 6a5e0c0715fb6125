#pragma once

#include <cuda_pipeline_primitives.h>

#include "kernels/fused/job.hpp"
#include "kernels/stencil.hpp"

namespace hearth::fused {

/// How a block shares out the steps of a pass.
template <int Warps, int ChunkRows, int ChunksAhead, int Blocks>
struct Shape {
  static constexpr int warps = Warps;
  static constexpr int threads = Warps * warp_lanes;
  static constexpr int levels = depth / Warps;       // steps that each warp takes
  static constexpr int chunk_rows = ChunkRows;       // rows between two barriers
  static constexpr int chunks_ahead = ChunksAhead;   // fetched before they are needed, to hide the memory's latency
  static constexpr int period = levels / ChunkRows;  // chunks after which a warp's registers have the same roles
  static constexpr int blocks = Blocks;              // that must fit in a multiprocessor's registers
  static_assert(Warps * period * ChunkRows == depth && depth + ChunkRows <= step_margin_rows);
};

/// `Count` values that move in one instruction.
template <class T, int Count>
struct alignas(Count * sizeof(T)) Packet {
  T value[Count];
};

/// Carries a strip through a ring in shared memory, a chunk of rows at a time. A chunk is fetched from global memory,
/// rewritten in place by each warp in turn, and stored. Places along the strip are called slots, since the row in a
/// slot falls by one with each step taken.
template <class Real, class Shape, int LaneCells, bool WithKinds>
class Conveyor {
  static constexpr int row_cells = warp_lanes * LaneCells;
  static constexpr int chunks = Shape::chunks_ahead + Shape::warps + 1;
  /// Kinds are not rewritten, so a later warp finds its own some slots back.
  static constexpr int kind_chunks = WithKinds ? chunks + (Shape::warps - 1) * Shape::period : 1;
  static constexpr int packet_cells = 16 / sizeof(Real);

 public:
  struct Ring {
    alignas(16) Real temperature[chunks][Shape::chunk_rows][row_cells];
    alignas(16) KindId kind[kind_chunks][Shape::chunk_rows][WithKinds ? row_cells : 1];
  };

  __device__ Conveyor(const StepArrays<Real>& arrays, const Job& job, int steps, Ring& ring)
      : ring_(ring),
        now_(arrays.now + arrays.layout.at(job.first_column - depth + lane() * packet_cells, job.first_row - steps)),
        next_(arrays.next + arrays.layout.at(job.first_column + lane() * packet_cells, job.first_row - 2 * steps)),
        kind_(arrays.kind + arrays.layout.at(job.first_column - depth + lane() * 8, job.first_row - steps)),
        pitch_(int(arrays.layout.pitch)),
        columns_(WithKinds ? min(useful_columns(LaneCells), arrays.layout.columns - job.first_column)
                           : useful_columns(LaneCells)),
        slots_(job.rows + 2 * steps),
        steps_(steps) {}

  [[nodiscard]] __device__ int chunk_count() const { return (slots_ + Shape::chunk_rows - 1) / Shape::chunk_rows; }
  [[nodiscard]] __device__ int warp() const { return warp_; }

  /// Starts a chunk on its way. On cards before sm_80 the copy is an ordinary one.
  __device__ __forceinline__ void fetch(int chunk) const {
    if (chunk < chunk_count()) {
      for_own_rows(warp_, [&](int row) {
        const Index start = Index{chunk * Shape::chunk_rows + row} * pitch_;
        fetch_row(temperatures(chunk, row), now_ + start);
        if constexpr (WithKinds) fetch_row(kinds(chunk, row), kind_ + start);
      });
    }
    __pipeline_commit();
  }

  /// Writes the finished part of a chunk. Lanes take consecutive packets, which the warps' own layout would not give.
  __device__ __forceinline__ void store(int chunk) const {
    using Cells = Packet<Real, packet_cells>;
    for_own_rows(Shape::warps - 1 - warp_, [&](int row) {
      const int slot = chunk * Shape::chunk_rows + row;
      if (slot < 2 * steps_ || slot >= slots_) return;
      const Real* from = temperatures(chunk, row) + depth + lane() * packet_cells;
      Real* to = next_ + Index{slot} * pitch_;
      HEARTH_UNROLL
      for (int x = 0; x < useful_columns(LaneCells); x += warp_lanes * packet_cells) {
        // The last packet may reach into the ring and the margin, whose cells never change.
        if (x + lane() * packet_cells < columns_)
          *reinterpret_cast<Cells*>(to + x) = *reinterpret_cast<const Cells*>(from + x);
      }
    });
  }

  __device__ __forceinline__ void read(int chunk, int row, Real (&cells)[LaneCells]) const {
    copy_lane(cells, temperatures(chunk, row) + lane() * LaneCells);
  }
  __device__ __forceinline__ void read_kinds(int chunk, int row, KindId (&cells)[LaneCells]) const {
    copy_lane(cells, kinds(chunk - warp_ * Shape::period, row) + lane() * LaneCells);
  }
  __device__ __forceinline__ void write(int chunk, int row, const Real (&cells)[LaneCells]) const {
    copy_lane(temperatures(chunk, row) + lane() * LaneCells, cells);
  }

 private:
  __device__ static int lane() { return int(threadIdx.x % warp_lanes); }

  __device__ Real* temperatures(int chunk, int row) const { return ring_.temperature[unsigned(chunk) % chunks][row]; }
  __device__ KindId* kinds(int chunk, int row) const { return ring_.kind[unsigned(chunk) % kind_chunks][row]; }

  template <class Visit>
  __device__ __forceinline__ static void for_own_rows(int first, Visit visit) {
    HEARTH_UNROLL
    for (int row = 0; row < Shape::chunk_rows; row += Shape::warps) {
      if (Shape::warps <= Shape::chunk_rows || first < Shape::chunk_rows) visit(row + first);
    }
  }

  template <class T>
  __device__ __forceinline__ static void fetch_row(T* to, const T* from) {
    constexpr int cells = 16 / sizeof(T);
    HEARTH_UNROLL
    for (int x = 0; x < row_cells; x += warp_lanes * cells) {
      if (x + lane() * cells < row_cells) __pipeline_memcpy_async(to + x + lane() * cells, from + x, 16);
    }
  }

  /// In the widest packets that divide a lane's cells.
  template <class T>
  __device__ __forceinline__ static void copy_lane(T* to, const T* from) {
    constexpr int cells = LaneCells % 4 == 0 && sizeof(T) <= 4 ? 4 : 2;
    HEARTH_UNROLL
    for (int x = 0; x < LaneCells; x += cells) {
      *reinterpret_cast<Packet<T, cells>*>(to + x) = *reinterpret_cast<const Packet<T, cells>*>(from + x);
    }
  }

  Ring& ring_;
  // These three point at this lane's first packet of slot 0.
  const Real* now_;
  Real* next_;
  const KindId* kind_;
  int pitch_;
  int columns_;
  int slots_;
  int steps_;
  // Taken from lane 0, which tells the compiler that the whole warp branches alike.
  int warp_ = __shfl_sync(all_lanes, int(threadIdx.x / warp_lanes), 0);
};

}  // namespace hearth::fused
