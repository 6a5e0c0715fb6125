#pragma once

#include <cstdint>

#include "kernels/stencil.hpp"

// The explicit step of stencil.hpp on equal cubes:  T' = T + Σ_faces w (T_beyond − T) + source − loss · T.
//
// A thread takes a few cells that lie side by side, and marches them through the layers (Micikevicius 2009, "3D finite
// difference computation on GPUs using CUDA"). It keeps the layers behind and before them in registers, and also their
// weights, which it works out again only where the kinds change. So a step reads and writes little but temperatures.

namespace hearth::march {

/// What a kind comes to in one step.
template <class Real>
struct alignas(16) Cube {
  Real resistance[directions_in_depth];
  Real gain;   // as in Coefficients
  Real value;  // the body's source, or the temperature that surroundings would store
};

template <class Real>
Cube<Real> cube_of(const Kind& kind, const Conduction& grid, double time_step) {
  Cube<Real> cube{{},
                  coefficients_of<Real>(kind, grid, time_step).gain,
                  Real(kind.is_body() ? source_of(kind, grid) : stored_temperature(kind, grid))};
  for (int direction = 0; direction < directions_in_depth; ++direction) {
    cube.resistance[direction] = Real(face_resistance_of(kind, grid, direction));
  }
  return cube;
}

template <class Real>
struct Weights {
  Real toward[directions_in_depth];
  Real source;
  Real loss;
};

/// As much as one instruction loads.
template <class Real>
struct alignas(16) Pack {
  static constexpr int width = 16 / sizeof(Real);
  Real at[width];
};

/// The marches of a grid. Each has a pack of a row in up to 32 layers, and one bit for each of those.
struct Marches {
  Layout layout;
  int width = 0;
  int length = 0;  // in layers

  [[nodiscard]] HEARTH_HD int across() const { return (layout.columns + width - 1) / width; }
  [[nodiscard]] int lines() const { return layout.rows_in_a_layer() * ((layout.layers() + length - 1) / length); }
  [[nodiscard]] HEARTH_HD Index layer() const { return layout.layer_rows * layout.pitch; }
  [[nodiscard]] HEARTH_HD Index toward(int direction) const {
    return step_x(direction) + step_y(direction) * layout.pitch + step_z(direction) * layer();
  }

  struct Stretch {
    Index first;
    int layers;
    Index number;
  };
  [[nodiscard]] HEARTH_HD Stretch at(int pack, int line) const {
    const int z = line / layout.rows_in_a_layer() * length;
    return {layout.at(pack * width, line % layout.rows_in_a_layer()) + z * layer(),
            smaller(length, layout.layers() - z), Index{line} * across() + pack};
  }
};

/// Sets the bit of each layer in which a march needs new weights.
struct FindChanges {
  Marches marches;
  const KindId* kind;
  std::uint32_t* changes;

  HEARTH_HD void operator()(int pack, int line) const {
    const auto [first, layers, number] = marches.at(pack, line);
    const auto differs = [&](Index i) { return kind[i] != kind[i - marches.layer()]; };
    std::uint32_t bits = 1;
    for (int z = 1; z < layers; ++z) {
      bool any = false;
      for (Index i = first + z * marches.layer(), end = i + marches.width; i < end; ++i) {
        any |= differs(i);
        for (int direction = 0; direction < directions_in_depth; ++direction)
          any |= differs(i + marches.toward(direction));
      }
      bits |= std::uint32_t{any} << z;
    }
    changes[number] = bits;
  }
};

template <class Real>
struct Step {
  static constexpr int width = Pack<Real>::width;

  Marches marches;
  const KindId* kind;
  const Cube<Real>* cubes;
  const std::uint32_t* changes;
  const Real* now;
  Real* next;
  int prefetched;

  /// Surroundings go into the source and the loss, so what the field holds for them is never used.
  [[nodiscard]] HEARTH_HD Weights<Real> weights_at(Index i) const {
    const Cube<Real> own = cubes[kind[i]];
    Weights<Real> weights{{}, own.gain * own.value, 0};
    HEARTH_UNROLL
    for (int direction = 0; direction < directions_in_depth; ++direction) {
      const Cube<Real>& other = cubes[kind[i + marches.toward(direction)]];
      const Real weight =
          own.gain * fast_quotient(Real(1), own.resistance[direction] + other.resistance[opposite(direction)]);
      const Real outside = other.gain > 0 ? 0 : weight;
      weights.toward[direction] = weight - outside;
      weights.source += outside * other.value;
      weights.loss += outside;
    }
    return weights;
  }

  HEARTH_HD void operator()(int pack, int line) const {
    const auto [first, layers, number] = marches.at(pack, line);
    const auto load = [&](Index i) { return *reinterpret_cast<const Pack<Real>*>(now + i); };
    const Index layer = marches.layer();
    const Index pitch = marches.layout.pitch;
    std::uint32_t bits = changes[number];
    Pack<Real> behind = load(first - layer);
    Pack<Real> own = load(first);
    Weights<Real> weights[width] = {};
    HEARTH_KEEP_LOOP
    for (Index i = first, end = first + layers * layer; i < end; i += layer, bits >>= 1U) {
      if (prefetched > 0 && i + prefetched * layer <= end) prefetch_to_cache(now + i + prefetched * layer);
      if ((bits & 1U) != 0) {
        HEARTH_UNROLL
        for (int n = 0; n < width; ++n) weights[n] = weights_at(i + n);
      }
      const Pack<Real> before = load(i + layer);
      const Pack<Real> below = load(i - pitch);
      const Pack<Real> above = load(i + pitch);
      const Real left = now[i - 1];
      const Real right = now[i + width];
      Pack<Real> stepped;
      HEARTH_UNROLL
      for (int n = 0; n < width; ++n) {
        const Real t = own.at[n];
        const Real around[] = {n > 0 ? own.at[larger(n - 1, 0)] : left,
                               n + 1 < width ? own.at[(n + 1) % width] : right,
                               below.at[n],
                               above.at[n],
                               behind.at[n],
                               before.at[n]};
        Real change = weights[n].source - weights[n].loss * t;
        HEARTH_UNROLL
        for (int direction = 0; direction < directions_in_depth; ++direction)
          change += weights[n].toward[direction] * (around[direction] - t);
        stepped.at[n] = t + change;
      }
      *reinterpret_cast<Pack<Real>*>(next + i) = stepped;
      behind = own;
      own = before;
    }
  }
};

}  // namespace hearth::march
