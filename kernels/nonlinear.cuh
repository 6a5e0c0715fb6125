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
// A block takes several steps on a tile in shared memory, with a halo of one cell for each. A thread keeps the
// temperatures of a few cells of one column in registers, and the piece of its law that each is in.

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
  static constexpr int up = sizeof(Real) == 4 ? 12 : 6;  // cells in a thread
  static constexpr int threads = 256;
  static constexpr int resident_blocks = sizeof(Real) == 4 ? 3 : 2;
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
__device__ __forceinline__ Real warmed(const Piece<Real>& piece, Real t, Real heat) {
  const Real capacity = piece.capacity_at(t);
  const Real root = approximate_root(capacity * capacity + 2 * piece.capacity_slope * heat);
  return t + 2 * heat * fused::approximate_reciprocal(capacity + root);
}

template <class Real>
struct State {
  Real temperature;
  int piece;
};

/// For a cell that leaves its piece. A law's first and last piece are endless.
template <class Real>
__device__ __noinline__ State<Real> cross_pieces(const Piece<Real>* pieces, State<Real> cell, Real heat) {
  for (const int toward = heat > 0 ? 1 : -1;; cell.piece += toward) {
    const Piece<Real> piece = pieces[cell.piece];
    const Real end = heat > 0 ? piece.high : piece.low;
    const Real room = (end - cell.temperature) * piece.capacity_at((end + cell.temperature) / 2);
    if (!(fabs(room) < fabs(heat))) {
      const Real t = warmed(piece, cell.temperature, heat);
      return {t > piece.high ? piece.high : t < piece.low ? piece.low : t, cell.piece};
    }
    heat -= room;
    cell.temperature = end;
  }
}

template <class Real>
class Tile {
  using Shape = TileShape<Real>;
  static constexpr int up = Shape::up;
  static constexpr int columns = Shape::columns;
  static constexpr int cells = columns * Shape::rows;

 public:
  struct Memory {
    Real arrays[3][cells];
    KindId kind[cells];
  };

  __device__ Tile(const StepArrays<Real>& arrays, const Inputs<Real>& inputs, Memory& shared)
      : arrays_(arrays), inputs_(inputs), shared_(shared) {}

  __device__ __forceinline__ void run() {
    const Layout& layout = arrays_.layout;
    const int x = left() + column();
    const KindId own_corner = arrays_.kind[layout.at(left() + Shape::depth, bottom() + Shape::depth)];
    const Index first = layout.at(x, bottom() + first_row());
    bool alike = true;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      const int row = bottom() + first_row() + y;
      const bool is_there = x >= -1 && x <= layout.columns && row >= -1 && row <= layout.rows;
      const KindId kind = is_there ? arrays_.kind[first + y * layout.pitch] : 0;
      temperature_[y] = is_there ? arrays_.now[first + y * layout.pitch] : 0;
      kind_at(cell(y)) = kind;
      alike = alike && kind == own_corner;
    }
    __syncthreads_and(alike) ? step_one_kind(inputs_.kinds[own_corner]) : step_mixed();

    if (column() < Shape::depth || column() >= columns - Shape::depth) return;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      const bool is_own = first_row() + y >= Shape::depth && first_row() + y < Shape::rows - Shape::depth;
      if (is_own && (in_body_ >> y & 1U) != 0) arrays_.next[first + y * layout.pitch] = temperature_[y];
    }
  }

 private:
  __device__ static int left() { return int(blockIdx.x) * Shape::own_columns - Shape::depth; }
  __device__ static int bottom() { return int(blockIdx.y) * Shape::own_rows - Shape::depth; }
  __device__ static int column() { return int(threadIdx.x % columns); }
  __device__ static int first_row() { return int(threadIdx.x / columns) * up; }
  __device__ static int cell(int y) { return (first_row() + y) * columns + column(); }
  __device__ static int offset(int direction) { return step_x(direction) + step_y(direction) * columns; }
  __device__ KindId& kind_at(int at) const { return shared_.kind[at]; }

  /// The cells of a column mostly share a piece, so the last one stays in registers.
  __device__ __forceinline__ void fetch(int piece) {
    if (piece != fetched_) piece_ = inputs_.pieces[piece];
    fetched_ = piece;
  }

  __device__ __forceinline__ void find_piece(int y, const KindLaw<Real>& law) {
    if (unsigned(fetched_ - law.first) >= unsigned(law.count) || !piece_.holds(temperature_[y])) {
      int found = law.first;
      for (int count = law.count; count > 1; count -= count / 2) {
        found += inputs_.pieces[found + count / 2].low <= temperature_[y] ? count / 2 : 0;
      }
      fetch(found);
    }
    piece_of_[y] = fetched_;
  }

  /// Leaves the cell's piece fetched.
  __device__ __forceinline__ void warm(int y, Real inflow) {
    fetch(piece_of_[y]);
    const Real heat = inputs_.gain * (inflow - arrays_.plate_loss * temperature_[y]);
    State<Real> next{warmed(piece_, temperature_[y], heat), piece_of_[y]};
    if (!piece_.holds(next.temperature)) {
      next = cross_pieces(inputs_.pieces, {temperature_[y], piece_of_[y]}, heat);
      fetch(piece_of_[y] = next.piece);
    }
    temperature_[y] = next.temperature;
  }

  /// Steps read one array of potentials and write another. On the tile's edge, whose results are never used, a cell
  /// stands in for its missing neighbour.
  __device__ __forceinline__ void step_one_kind(const KindLaw<Real> law) {
    if (law.material < 0) return;
    in_body_ = ~0U;
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      find_piece(y, law);
      shared_.arrays[0][cell(y)] = piece_.potential_at(temperature_[y]);
    }
    for (int step = 0; step < inputs_.steps; ++step) {
      const Real* now = shared_.arrays[step % 2] + cell(0);
      Real* next = shared_.arrays[1 - step % 2] + cell(0);
      __syncthreads();
      Real centre = now[0];
      Real south_flow = centre - now[first_row() > 0 ? -columns : 0];
      const int to_west = column() > 0 ? -1 : 0;
      const int to_east = column() < columns - 1 ? 1 : 0;
      HEARTH_UNROLL
      for (int y = 0; y < up; ++y) {
        const Real above = now[(y < up - 1 || first_row() < Shape::rows - up ? y + 1 : y) * columns];
        const Real north_flow = above - centre;
        warm(y, north_flow - south_flow + (now[y * columns + to_west] - centre) +
                    (now[y * columns + to_east] - centre) + law.source);
        next[y * columns] = piece_.potential_at(temperature_[y]);
        south_flow = north_flow;
        centre = above;
      }
    }
  }

  __device__ __forceinline__ void step_mixed() {
    Real* const potential = shared_.arrays[0];
    Real* const temperature = shared_.arrays[1];
    Real* const resistance = shared_.arrays[2];
    std::uint64_t joined = 0;  // four bits for each cell: whether a face lies within its material
    HEARTH_UNROLL
    for (int y = 0; y < up; ++y) {
      const KindId kind = kind_at(cell(y));
      const KindLaw<Real> law = inputs_.kinds[kind];
      find_piece(y, law);
      const int row = first_row() + y;
      if (law.material < 0 || column() == 0 || column() == columns - 1 || row == 0 || row == Shape::rows - 1) continue;
      in_body_ |= 1U << y;
      HEARTH_UNROLL
      for (int direction = 0; direction < directions; ++direction) {
        const KindId other = kind_at(cell(y) + offset(direction));
        if (other == kind || inputs_.kinds[other].material == law.material)
          joined |= 1ULL << (directions * y + direction);
      }
    }
    for (int step = 0; step < inputs_.steps; ++step) {
      HEARTH_UNROLL
      for (int y = 0; y < up; ++y) {
        fetch(piece_of_[y]);
        potential[cell(y)] = piece_.potential_at(temperature_[y]);
        temperature[cell(y)] = temperature_[y];
        resistance[cell(y)] = fused::approximate_reciprocal(2 * piece_.conductivity_at(temperature_[y]));
      }
      __syncthreads();
      HEARTH_UNROLL
      for (int y = 0; y < up; ++y) {
        if ((in_body_ >> y & 1U) == 0) continue;
        const int at = cell(y);
        const unsigned faces = unsigned(joined >> directions * y) & 15U;
        Real inflow = inputs_.kinds[kind_at(at)].source;
        HEARTH_UNROLL
        for (int direction = 0; direction < directions; ++direction) {
          if ((faces >> direction & 1U) != 0) inflow += potential[at + offset(direction)] - potential[at];
        }
        for (unsigned others = ~faces & 15U; others != 0; others &= others - 1) {
          const int other = at + offset(__ffs(int(others)) - 1);
          inflow += (temperature[other] - temperature_[y]) *
                    fused::approximate_reciprocal(resistance[at] + resistance[other]);
        }
        warm(y, inflow);
      }
      __syncthreads();
    }
  }

  const StepArrays<Real>& arrays_;
  const Inputs<Real>& inputs_;
  Memory& shared_;
  Real temperature_[up];
  int piece_of_[up];
  Piece<Real> piece_{};
  int fetched_ = -1;
  unsigned in_body_ = 0;  // a bit for each cell
};

/// Takes up to `TileShape::depth` steps.
template <class Real>
__global__ void __launch_bounds__(TileShape<Real>::threads, TileShape<Real>::resident_blocks)
    step_nonlinear(const __grid_constant__ StepArrays<Real> arrays, const __grid_constant__ Inputs<Real> inputs) {
  __shared__ typename Tile<Real>::Memory shared;
  fused::wait_for_previous_launch();
  Tile<Real>(arrays, inputs, shared).run();
}

}  // namespace hearth::nonlinear
