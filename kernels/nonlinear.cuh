#pragma once

#include "kernels/fused/lanes.cuh"
#include "kernels/stencil.hpp"

// The explicit step of materials that follow the temperature, on equal squares:
//
//   H(T') = H(T) + Δt / side² · (Σ_faces flow + source − loss · T)
//
// Within a material a face's flow is the difference of Kirchhoff's potential Θ, which takes no division. Between two
// materials, and from surroundings, it is that of stencil.hpp.
//
// A block takes several steps on a tile in shared memory, with a halo of one cell for each. A thread has a few
// cells of one column. It keeps the plain ones in registers: those that lie among its own kind, and in one piece of
// that kind's law. The block lists all others and shares them out afresh, or whole warps would wait for one lane.

namespace hearth::nonlinear {

/// A LawPiece in the field's precision. Values are at `anchor`, the end that is nearer to 0 °C.
template <class Real>
struct alignas(16) Piece {
  Real low, high, anchor, potential;
  Real conductivity, half_conductivity_slope, capacity, capacity_slope;

  [[nodiscard]] __device__ bool holds(Real t) const { return t >= low && t <= high; }
  [[nodiscard]] __device__ Real capacity_at(Real t) const { return capacity + capacity_slope * (t - anchor); }
  [[nodiscard]] __device__ Real conductivity_at(Real t) const {
    return conductivity + 2 * half_conductivity_slope * (t - anchor);
  }
  [[nodiscard]] __device__ Real potential_at(Real t) const {
    return potential + (t - anchor) * (conductivity + half_conductivity_slope * (t - anchor));
  }
};

/// Every kind has a law here. That of a constant material, or of surroundings, is one piece.
template <class Real>
struct alignas(16) KindLaw {
  int first;
  int count;
  int material;  // -1 for surroundings, which never warm
  Real source;
};

template <class Real>
struct Inputs {
  const KindLaw<Real>* kinds;
  const Piece<Real>* pieces;
  Real gain;  // Δt / side²
  int steps;
};

template <class Real>
struct TileShape {
  static constexpr int depth = 4;
  static constexpr int up = sizeof(Real) == 4 ? 10 : 6;  // cells in a thread
  static constexpr int threads = 256;
  static constexpr int resident_blocks = sizeof(Real) == 4 ? 4 : 2;
  static constexpr int columns = 64;
  static constexpr int rows = threads / columns * up;
  static constexpr int own_columns = columns - 2 * depth;
  static constexpr int own_rows = rows - 2 * depth;
};

__device__ inline float approximate_root(float value) {
  float result = 0;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(value));
  return result;
}
__device__ inline double approximate_root(double value) { return sqrt(value); }

/// As rise_by() in laws.hpp.
template <class Real>
__device__ __forceinline__ Real warmed(const Piece<Real>& piece, Real t, Real twice_the_heat) {
  const Real capacity = piece.capacity_at(t);
  const Real root = approximate_root(capacity * capacity + piece.capacity_slope * twice_the_heat);
  return t + twice_the_heat * fused::approximate_reciprocal(capacity + root);
}

template <class Real>
struct TileMemory {
  using Shape = TileShape<Real>;
  static constexpr int cells = Shape::columns * Shape::rows;

  struct Listed {
    unsigned cell : 12;
    unsigned piece : 20;
  };

  Real potential[2][cells];    // steps read one and write the other
  Real temperature[2][cells];  // only of cells that are not plain
  Listed listed[cells];
  KindId kind[cells];
  int listed_count;
};

template <class Real>
__device__ int find_piece(const Inputs<Real>& inputs, const KindLaw<Real>& law, Real temperature) {
  int found = law.first;
  for (int count = law.count; count > 1; count -= count / 2) {
    found += inputs.pieces[found + count / 2].low <= temperature ? count / 2 : 0;
  }
  return found;
}

/// Steps any cell of the body, though not on the tile's edge, from the arrays `from`. Returns the piece that it is
/// then in.
template <class Real>
__device__ __forceinline__ int step_cell(const Inputs<Real>& inputs, Real plate_loss, TileMemory<Real>& shared,
                                         int from, int at, int index) {
  const KindId kind = shared.kind[at];
  const KindLaw<Real> law = inputs.kinds[kind];
  Piece<Real> piece = inputs.pieces[index];
  Real temperature = shared.temperature[from][at];
  Real inflow = law.source - plate_loss * temperature;
  unsigned borders = 0;
  const auto beyond = [&](int direction) {
    return at + step_x(direction) + step_y(direction) * TileShape<Real>::columns;
  };
  HEARTH_UNROLL
  for (int direction = 0; direction < directions; ++direction) {
    const bool is_alike = shared.kind[beyond(direction)] == kind;
    if (is_alike) inflow += shared.potential[from][beyond(direction)] - shared.potential[from][at];
    borders |= is_alike ? 0 : 1U << direction;
  }
  for (; borders != 0; borders &= borders - 1) {
    const int other = beyond(__ffs(int(borders)) - 1);
    const KindLaw<Real> its_law = inputs.kinds[shared.kind[other]];
    if (its_law.material == law.material) {
      inflow += shared.potential[from][other] - shared.potential[from][at];
      continue;
    }
    const Real its_temperature = shared.temperature[from][other];
    const Real k = inputs.pieces[find_piece(inputs, its_law, its_temperature)].conductivity_at(its_temperature);
    const Real resistances =
        fused::approximate_reciprocal(k) + fused::approximate_reciprocal(piece.conductivity_at(temperature));
    inflow += 2 * (its_temperature - temperature) * fused::approximate_reciprocal(resistances);
  }

  // A law's first and last piece are endless.
  Real heat = inputs.gain * inflow;
  for (;;) {
    const Real end = heat > 0 ? piece.high : piece.low;
    const Real room = (end - temperature) * piece.capacity_at((end + temperature) / 2);
    if (!(fabs(room) < fabs(heat))) break;
    piece = inputs.pieces[index += heat > 0 ? 1 : -1];
    heat -= room;
    temperature = end;
  }
  temperature = warmed(piece, temperature, 2 * heat);
  temperature = temperature > piece.high ? piece.high : temperature < piece.low ? piece.low : temperature;
  shared.temperature[1 - from][at] = temperature;
  shared.potential[1 - from][at] = piece.potential_at(temperature);
  return index;
}

template <class Real>
class Tile {
  using Shape = TileShape<Real>;
  static constexpr int up = Shape::up;
  static constexpr int columns = Shape::columns;

 public:
  /// Past the ring it reads cells that the ring cuts off, and that are never stored.
  __device__ Tile(const StepArrays<Real>& arrays, const Inputs<Real>& inputs, TileMemory<Real>& shared)
      : arrays_(arrays), inputs_(inputs), shared_(shared) {
    const Layout& layout = arrays.layout;
    const KindId own_corner = arrays.kind[layout.at(left() + Shape::depth, bottom() + Shape::depth)];
    const int lowest = min(bottom() + first_row(), layout.rows);
    const KindId* kind = arrays.kind + layout.at(left() + column(), lowest);
    const Real* now = arrays.now + layout.at(left() + column(), lowest);
    unsigned differences = 0;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {  // the margin is deeper than this reaches
      differences |= (shared.kind[cell(y)] = kind[y * int(layout.pitch)]) ^ own_corner;
      temperature_[y] = now[y * int(layout.pitch)];
    }
    if (threadIdx.x == 0) shared.listed_count = 0;
    find_plain_cells(__syncthreads_or(int(differences)) != 0);
    if (plain_ != all_cells) list_other_cells();
    __syncthreads();
    for (int n = int(threadIdx.x); n < shared.listed_count; n += Shape::threads) {
      const int at = shared.listed[n].cell;
      const int piece = find_piece(inputs, inputs.kinds[shared.kind[at]], shared.temperature[0][at]);
      shared.listed[n].piece = piece;
      shared.potential[0][at] = inputs.pieces[piece].potential_at(shared.temperature[0][at]);
    }
  }

  __device__ __forceinline__ void step(int from) {
    __syncthreads();
    if (plain_ != 0) step_plain_cells(from);
    for (unsigned cells = strayed_; cells != 0; cells &= cells - 1) {
      const int at = cell(__ffs(int(cells)) - 1);
      step_cell(inputs_, arrays_.plate_loss, shared_, from, at,
                find_piece(inputs_, inputs_.kinds[shared_.kind[at]], shared_.temperature[from][at]));
    }
    for (int n = int(threadIdx.x); n < shared_.listed_count; n += Shape::threads) {
      auto& listed = shared_.listed[n];
      if (!is_on_edge(listed.cell))
        listed.piece = step_cell(inputs_, arrays_.plate_loss, shared_, from, listed.cell, listed.piece);
    }
  }

  /// Surroundings are stored too, as they were.
  __device__ __forceinline__ void store(int from) {
    __syncthreads();
    const Layout& layout = arrays_.layout;
    if (column() < Shape::depth || column() >= min(columns - Shape::depth, layout.columns - left())) return;
    const int begin = Shape::depth - first_row();
    const int end = min(Shape::rows - Shape::depth, layout.rows - bottom()) - first_row();
    Real* next = arrays_.next + layout.at(left() + column(), bottom() + first_row());
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      if (!is_plain(y)) temperature_[y] = shared_.temperature[from][cell(y)];
      if (y >= begin && y < end) next[y * int(layout.pitch)] = temperature_[y];
    }
  }

 private:
  static constexpr unsigned all_cells = (1U << up) - 1;

  __device__ static int left() { return int(blockIdx.x) * Shape::own_columns - Shape::depth; }
  __device__ static int bottom() { return int(blockIdx.y) * Shape::own_rows - Shape::depth; }
  __device__ static int column() { return int(threadIdx.x % columns); }
  __device__ static int first_row() { return int(threadIdx.x / columns) * up; }
  __device__ static int cell(int y) { return (first_row() + y) * columns + column(); }
  __device__ static bool is_on_edge(unsigned at) {
    return (at + 1) % columns < 2 || at - columns >= (Shape::rows - 2) * columns;
  }
  [[nodiscard]] __device__ bool is_plain(int y) const { return (plain_ >> y & 1U) != 0; }

  /// On the tile's edge, whose results are never used, a cell stands in for its missing neighbour.
  __device__ static int beyond(int y, int direction) {
    if (direction == west) return cell(y) - (column() > 0 ? 1 : 0);
    if (direction == east) return cell(y) + (column() < columns - 1 ? 1 : 0);
    if (direction == south) return cell(y) - (y > 0 || first_row() > 0 ? columns : 0);
    return cell(y) + (y < up - 1 || first_row() < Shape::rows - up ? columns : 0);
  }

  __device__ __forceinline__ void find_plain_cells(bool is_mixed) {
    const KindId kind = shared_.kind[cell(up / 2)];
    const KindLaw<Real> law = inputs_.kinds[kind];
    piece_ = inputs_.pieces[find_piece(inputs_, law, temperature_[up / 2])];
    source_ = law.source;
    plain_ = law.material >= 0 ? held_by_piece(temperature_) : 0;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) shared_.potential[0][cell(y)] = piece_.potential_at(temperature_[y]);
    if (!is_mixed) return;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      unsigned differences = shared_.kind[cell(y)] ^ kind;
      HEARTH_UNROLL
      for (int direction = 0; direction < directions; ++direction)
        differences |= shared_.kind[beyond(y, direction)] ^ kind;
      if (differences != 0) plain_ &= ~(1U << y);
    }
  }

  __device__ __forceinline__ void list_other_cells() {
    unsigned others = 0;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      if (is_plain(y)) continue;
      shared_.temperature[0][cell(y)] = shared_.temperature[1][cell(y)] = temperature_[y];
      if (inputs_.kinds[shared_.kind[cell(y)]].material >= 0) others |= 1U << y;
    }
    for (int n = atomicAdd(&shared_.listed_count, __popc(others)); others != 0; others &= others - 1) {
      shared_.listed[n++] = {unsigned(cell(__ffs(int(others)) - 1)), 0};
    }
  }

  /// A bit for each.
  [[nodiscard]] __device__ __forceinline__ unsigned held_by_piece(const Real (&temperatures)[up]) const {
    unsigned held = 0;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) held |= piece_.holds(temperatures[y]) ? 1U << y : 0;
    return held;
  }

  __device__ __forceinline__ void step_plain_cells(int from) {
    const Real* now = shared_.potential[from];
    Real stepped[up];
    Real centre = now[cell(0)];
    Real below = now[beyond(0, south)];
    const Real gain = 2 * inputs_.gain;
    const Real source = gain * source_;
    const Real loss = gain * arrays_.plate_loss;
    bool all_stay = true;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      const Real above = now[beyond(y, north)];
      const Real flow = fma(Real(-4), centre, (above + below) + (now[beyond(y, west)] + now[beyond(y, east)]));
      stepped[y] = warmed(piece_, temperature_[y], fma(gain, flow, fma(-loss, temperature_[y], source)));
      all_stay &= piece_.holds(stepped[y]);
      below = centre;
      centre = above;
    }
    if (const unsigned leaving = all_stay ? 0 : plain_ & ~held_by_piece(stepped); leaving != 0) {
      HEARTH_UNROLL
      for (int y = 0; y < up; ++y) {
        if ((leaving >> y & 1U) == 0) continue;
        shared_.temperature[from][cell(y)] = temperature_[y];
        if (!is_on_edge(cell(y))) strayed_ |= 1U << y;
      }
      plain_ &= ~leaving;
    }
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      temperature_[y] = stepped[y];
      if (is_plain(y)) shared_.potential[1 - from][cell(y)] = piece_.potential_at(stepped[y]);
    }
  }

  const StepArrays<Real>& arrays_;
  const Inputs<Real>& inputs_;
  TileMemory<Real>& shared_;
  Real temperature_[up];  // these three are of the plain cells
  Piece<Real> piece_;
  Real source_;
  unsigned plain_;        // a bit for each cell
  unsigned strayed_ = 0;  // the same, for those that were plain and have left their piece
};

/// Takes up to `TileShape::depth` steps.
template <class Real>
__global__ void __launch_bounds__(TileShape<Real>::threads, TileShape<Real>::resident_blocks)
    step_nonlinear(const __grid_constant__ StepArrays<Real> arrays, const __grid_constant__ Inputs<Real> inputs) {
  extern __shared__ __align__(16) unsigned char memory[];
  fused::wait_for_previous_launch();
  Tile<Real> tile(arrays, inputs, *reinterpret_cast<TileMemory<Real>*>(memory));
  for (int step = 0; step < inputs.steps; ++step) tile.step(step % 2);
  tile.store(inputs.steps % 2);
}

}  // namespace hearth::nonlinear
