#pragma once

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cuda/atomic>

#include "kernels/face_totals.hpp"
#include "kernels/kind_totals.hpp"
#include "kernels/physics.hpp"

namespace hearth::kernels {

// For doubles these two are loops that retry, so they are worth avoiding.

template <class T>
__device__ void atomic_min(T& least, T value) {
  const ::cuda::atomic_ref<T, ::cuda::thread_scope_device> shared(least);
  if (value < shared.load(::cuda::memory_order_relaxed)) shared.fetch_min(value, ::cuda::memory_order_relaxed);
}

template <class T>
__device__ void atomic_max(T& greatest, T value) {
  const ::cuda::atomic_ref<T, ::cuda::thread_scope_device> shared(greatest);
  if (value > shared.load(::cuda::memory_order_relaxed)) shared.fetch_max(value, ::cuda::memory_order_relaxed);
}

__device__ inline void atomic_add(KindTotals& sum, const KindTotals& part) {
  atomic_min(sum.min, part.min);
  atomic_max(sum.max, part.max);
  atomicAdd(&sum.sum, part.sum);
  atomicAdd(&sum.below_ambient, part.below_ambient);
}

__device__ inline void atomic_add(VolumeTotals& sum, const VolumeTotals& part) {
  atomicAdd(&sum.plate_watts, part.plate_watts);
  atomicAdd(&sum.local_watts, part.local_watts);
  atomicAdd(&sum.inflow_watts, part.inflow_watts);
  atomicAdd(&sum.melted, part.melted);
}

/// Lanes that arrive together with the same kind combine first, since atomics on one address take turns.
template <class Totals>
__device__ void add_to_kind(Totals* totals, KindId kind, Totals part) {
  namespace groups = cooperative_groups;
  const groups::coalesced_group alike = groups::labeled_partition(groups::coalesced_threads(), int{kind});
  part = groups::reduce(alike, part, [](const Totals& a, const Totals& b) { return a + b; });
  if (alike.thread_rank() == 0) atomic_add(totals[kind], part);
}

/// Adds up some rows of one column, and touches `totals` only where the kind changes.
template <class Real, class Totals>
__device__ void total_column(const Cells<Real>& cells, int x, int first_row, int end_row, Totals* totals) {
  KindId kind = cells.kind[first_row * cells.pitch + x];
  Totals part;
  for (int y = first_row; y < end_row; ++y) {
    const Index i = y * cells.pitch + x;
    const Totals cell = Totals::of(cells, {x, y});
    if (cells.kind[i] != kind) {
      add_to_kind(totals, kind, part);
      kind = cells.kind[i];
      part = {};
    }
    part = part + cell;
  }
  add_to_kind(totals, kind, part);
}

/// An atomic cannot hold both a temperature and its face. So a first pass finds the sums and the extremes, and a second
/// pass finds the first face that has each extreme.
enum class FacePass : std::uint8_t { values, places };

/// Adds the surfaces of one cell.
template <class Real, class Physics>
__device__ void total_faces(const Cells<Real, Physics>& cells, Cell cell, FacePass pass, FaceTotals* totals) {
  const auto kind_of = [&](Cell of) { return cells.kind[cells.at(of)]; };
  unsigned surfaces = 0;
  HEARTH_UNROLL
  for (int direction = 0; direction < Physics::most_faces; ++direction) {
    if (direction < cells.faces() && is_surface(cells.palette, kind_of(cell), kind_of(cell.beyond(direction))))
      surfaces |= 1U << direction;
  }
  for (; surfaces != 0; surfaces &= surfaces - 1) {
    const int direction = __ffs(int(surfaces)) - 1;
    const FaceTotals face = totals_of_face(cells, cell, direction);
    FaceTotals& sum = totals[kind_of(cell.beyond(direction))];
    if (pass == FacePass::values) {
      atomicAdd(&sum.watts, face.watts);
      atomicAdd(&sum.inflow_watts, face.inflow_watts);
      atomic_min(sum.coldest.value, face.coldest.value);
      atomic_max(sum.hottest.value, face.hottest.value);
      atomic_max(sum.meets_other_held, face.meets_other_held);
    } else {
      if (face.coldest.value == sum.coldest.value) atomic_min(sum.coldest.face, face.coldest.face);
      if (face.hottest.value == sum.hottest.value) atomic_min(sum.hottest.face, face.hottest.face);
    }
  }
}

}  // namespace hearth::kernels
