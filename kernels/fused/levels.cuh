#pragma once

#include "kernels/fused/job.hpp"
#include "kernels/fused/lanes.cuh"
#include "kernels/stencil.hpp"

// A warp walks up a strip and holds a few time levels of it in registers, each one row behind the last. A row goes in
// at the first level, and out comes the row `Count` below it, `Count` steps older. Both classes are stepped() of
// stencil.hpp, rearranged so that no sum or difference is formed twice.

namespace hearth::fused {

/// Four operations a cell, where the plain stencil takes five: the sum of a cell's north and east neighbours is, one
/// row later, the sum of the west and south neighbours of the cell to its north-east.
template <class Real, int Cells, int Count>
class UniformLevels {
 public:
  static constexpr int lane_cells = Cells;
  static constexpr bool reads_kinds = false;

  __device__ explicit UniformLevels(Real rate) : rate_(rate) {}

  __device__ __forceinline__ void advance(Real (&row)[Cells]) {
    HEARTH_UNROLL
    for (int level = 0; level < Count; ++level) {
      Real(&centre)[Cells] = centre_[level];
      const Real east_lane = from_east_lane(centre[0]);
      Real west_and_south = from_west_lane(pair_[level][Cells - 1]);
      HEARTH_UNROLL
      for (int x = 0; x < Cells; ++x) {
        const Real north_and_east = row[x] + (x + 1 < Cells ? centre[x + 1] : east_lane);
        const Real next = fma(rate_, fma(Real(-4), centre[x], north_and_east + west_and_south), centre[x]);
        west_and_south = pair_[level][x];
        pair_[level][x] = north_and_east;
        centre[x] = row[x];
        row[x] = next;
      }
    }
  }

 private:
  Real rate_;
  Real centre_[Count][Cells] = {};
  Real pair_[Count][Cells] = {};
};

/// The flow through a face leaves one cell and enters the next. A row's coefficients are looked up once, and stay in
/// registers until the last level has used them. With Lossy, heat also leaves through the plate's faces.
template <class Real, int Count, bool Lossy>
class MixedLevels {
 public:
  static constexpr int lane_cells = narrow_lane;
  static constexpr bool reads_kinds = true;

  __device__ explicit MixedLevels(const StepArrays<Real>& arrays)
      : palette_(arrays.palette), loss_(arrays.plate_loss) {}

  /// `phase` counts rows modulo Count. It must be known at compile time, since it chooses among registers.
  __device__ __forceinline__ void advance(Real (&row)[lane_cells], const KindId (&kinds)[lane_cells], int phase) {
    look_up(kinds, links_[phase]);
    HEARTH_UNROLL
    for (int level = 0; level < Count; ++level) {
      const Links& links = links_[(phase - level + Count) % Count];
      Real slope[lane_cells];
      const Real east_lane = from_east_lane(row[0]);
      HEARTH_UNROLL
      for (int x = 0; x < lane_cells; ++x) slope[x] = (x + 1 < lane_cells ? row[x + 1] : east_lane) - row[x];
      const Real last_flow = shared_product(links.east[last], slope[last]);
      const Real to_west_lane = from_west_lane(last_flow);

      HEARTH_UNROLL
      for (int x = 0; x < lane_cells; ++x) {
        Real& below = below_[level][x];
        Real& inflow = inflow_[level][x];
        const Real rise = row[x] - below;
        const Real next = fma(links.gain_below[x], fma(links.south[x], rise, inflow), below);
        inflow = fma(-links.south[x], rise, links.source[x]);
        inflow = x == last ? inflow + last_flow : fma(links.east[x], slope[x], inflow);
        if (Lossy) inflow = fma(-loss_, row[x], inflow);
        inflow = x == 0 ? inflow - to_west_lane : fma(-links.east[x - 1], slope[x - 1], inflow);
        below = row[x];
        row[x] = next;
      }
    }
  }

 private:
  static constexpr int last = lane_cells - 1;

  /// What it takes to finish the row below and to begin this one.
  struct Links {
    Real east[lane_cells];
    Real south[lane_cells];
    Real source[lane_cells];
    Real gain_below[lane_cells];
  };

  __device__ __forceinline__ void look_up(const KindId (&kinds)[lane_cells], Links& links) {
    Coefficients<Real> cell[lane_cells];
    HEARTH_UNROLL
    for (int x = 0; x < lane_cells; ++x) cell[x] = palette_[kinds[x]];
    const Real east_lane = from_east_lane(cell[0].resistance_x);
    HEARTH_UNROLL
    for (int x = 0; x < lane_cells; ++x) {
      links.east[x] =
          quick_reciprocal(cell[x].resistance_x + (x + 1 < lane_cells ? cell[x + 1].resistance_x : east_lane));
      links.south[x] = quick_reciprocal(cell[x].resistance_y + last_resistance_y_[x]);
      links.source[x] = cell[x].source;
      links.gain_below[x] = last_gain_[x];
      last_resistance_y_[x] = cell[x].resistance_y;
      last_gain_[x] = cell[x].gain;
    }
  }

  const Coefficients<Real>* palette_;
  Real loss_;
  Links links_[Count] = {};
  Real last_resistance_y_[lane_cells] = {};
  Real last_gain_[lane_cells] = {};
  Real below_[Count][lane_cells] = {};
  Real inflow_[Count][lane_cells] = {};  // of the row below: all but what comes through its north face
};

}  // namespace hearth::fused
