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

/// As much as one instruction loads.
template <class Real>
struct alignas(16) Pack {
  static constexpr int width = 16 / sizeof(Real);
  Real at[width];
};

template <class Real>
struct Weights {
  Pack<Real> toward[directions_in_depth];
  Pack<Real> source;
  Pack<Real> loss;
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

/// Up to `Together` layers that share their weights are loaded at once, so that a thread waits for memory less often.
template <class Real, int Together>
struct Step {
  static constexpr int width = Pack<Real>::width;
  static constexpr int prefetched = 6;  // layers ahead

  Marches marches;
  const KindId* kind;
  const Cube<Real>* cubes;
  const std::uint32_t* changes;
  const Real* now;
  Real* next;

  /// What a pack's step loads.
  struct Around {
    Pack<Real> before, below, above;
    Real left, right;
  };
  /// Where a march has come to.
  struct Place {
    Index i;
    Index end;
    Pack<Real> behind, own;
  };

  [[nodiscard]] HEARTH_HD Pack<Real> load(Index i) const { return *reinterpret_cast<const Pack<Real>*>(now + i); }

  /// Surroundings go into the source and the loss, so what the field holds for them is never used.
  [[nodiscard]] HEARTH_HD Weights<Real> weights_at(Index i) const {
    Weights<Real> weights{};
    HEARTH_UNROLL
    for (int n = 0; n < width; ++n) {
      const Cube<Real> own = cubes[kind[i + n]];
      weights.source.at[n] = own.gain * own.value;
      HEARTH_UNROLL
      for (int direction = 0; direction < directions_in_depth; ++direction) {
        const Cube<Real>& other = cubes[kind[i + n + marches.toward(direction)]];
        const Real weight =
            own.gain * fast_quotient(Real(1), own.resistance[direction] + other.resistance[opposite(direction)]);
        const Real outside = other.gain > 0 ? 0 : weight;
        weights.toward[direction].at[n] = weight - outside;
        weights.source.at[n] += outside * other.value;
        weights.loss.at[n] += outside;
      }
    }
    return weights;
  }

  HEARTH_HD static Pack<Real> stepped(const Place& place, const Around& around, const Weights<Real>& weights) {
    const Pack<Real>& own = place.own;
    Pack<Real> beyond[] = {{}, {}, around.below, around.above, place.behind, around.before};
    Pack<Real> result;
    HEARTH_UNROLL
    for (int n = 0; n < width; ++n) {
      beyond[0].at[n] = n > 0 ? own.at[larger(n - 1, 0)] : around.left;
      beyond[1].at[n] = n + 1 < width ? own.at[(n + 1) % width] : around.right;
      Real change = weights.source.at[n] - weights.loss.at[n] * own.at[n];
      HEARTH_UNROLL
      for (int direction = 0; direction < directions_in_depth; ++direction)
        change += weights.toward[direction].at[n] * (beyond[direction].at[n] - own.at[n]);
      result.at[n] = own.at[n] + change;
    }
    return result;
  }

  /// Returns `Count`.
  template <int Count>
  HEARTH_HD int step_layers(Place& place, const Weights<Real>& weights) const {
    const Index layer = marches.layer();
    const Index pitch = marches.layout.pitch;
    Around around[Count];
    HEARTH_UNROLL
    for (int n = 0; n < Count; ++n) {
      const Index i = place.i + n * layer;
      around[n] = {load(i + layer), load(i - pitch), load(i + pitch), now[i - 1], now[i + width]};
      if (i + prefetched * layer <= place.end) prefetch_to_cache(now + i + prefetched * layer);
    }
    HEARTH_UNROLL
    for (int n = 0; n < Count; ++n) {
      *reinterpret_cast<Pack<Real>*>(next + place.i) = stepped(place, around[n], weights);
      place = {place.i + layer, place.end, place.own, around[n].before};
    }
    return Count;
  }

  HEARTH_HD void operator()(int pack, int line) const {
    const auto [first, layers, number] = marches.at(pack, line);
    const Index layer = marches.layer();
    std::uint32_t bits = changes[number];
    Place place{first, first + layers * layer, load(first - layer), load(first)};
    for (int n = 1; n < smaller(int(prefetched), layers + 1); ++n) prefetch_to_cache(now + first + n * layer);
    Weights<Real> weights{};
    HEARTH_KEEP_LOOP
    while (place.i < place.end) {
      if ((bits & 1U) != 0) weights = weights_at(place.i);
      const bool are_alike = (bits & ((1U << Together) - 2)) == 0 && place.i + Together * layer <= place.end;
      bits >>= are_alike ? step_layers<Together>(place, weights) : step_layers<1>(place, weights);
    }
  }
};

}  // namespace hearth::march
