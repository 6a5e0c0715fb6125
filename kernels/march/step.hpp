#pragma once

#include "kernels/march/patterns.hpp"

// A thread takes a pack and marches it through a few layers (Micikevicius 2009, "3D finite difference computation on
// GPUs using CUDA"). It loads the whole column first, so that it waits for device memory once. The
// neighbours within a layer belong to other threads' columns, and so come from the cache.

namespace hearth::march {

/// Divides a grid into marches, which lie side by side in lines.
template <class Real, int Length>
struct Marches {
  static constexpr int width = Pack<Real>::width;

  struct alignas(Length * sizeof(PatternId)) PatternIds {
    PatternId in_layer[Length];
  };
  struct March {
    Index first;  // cell
    int layers;
    Index number;
  };

  Layout layout;
  int across = (layout.columns + width - 1) / width;
  int layers = layout.layers();
  int lines = layout.rows_in_a_layer() * ((layers + Length - 1) / Length);

  [[nodiscard]] HEARTH_HD March at(int pack, int line) const {
    const int z = line / layout.rows_in_a_layer() * Length;
    return {layout.at(pack * width, line % layout.rows_in_a_layer()) + z * layout.toward(frontward),
            smaller(Length, layers - z), Index{line} * across + pack};
  }
};

template <class Real, int Length>
struct FindPatterns {
  Marches<Real, Length> marches;
  Patterns patterns;
  const KindId* kind;
  typename Marches<Real, Length>::PatternIds* ids;

  HEARTH_HD void operator()(int pack, int line) const {
    const auto [first, layers, number] = marches.at(pack, line);
    for (int z = 0; z < layers; ++z)
      ids[number].in_layer[z] = patterns.find_or_add(kind + first + z * marches.layout.toward(frontward));
  }
};

template <class Real, int Length>
struct Step {
  static constexpr int width = Pack<Real>::width;

  Marches<Real, Length> marches;
  const typename Marches<Real, Length>::PatternIds* ids;
  const PackWeights<Real>* table;
  const KindId* kind;
  const Cube<Real>* cubes;
  const Real* now;
  Real* next;

  HEARTH_HD void operator()(int pack, int line) const {
    const auto [first, layers, number] = marches.at(pack, line);
    const Index layer = marches.layout.toward(frontward);
    const auto patterns = ids[number];
    Pack<Real> column[Length + 2];  // with the layers behind and before
    HEARTH_UNROLL
    for (int z = -1; z <= Length; ++z) column[z + 1] = load(first + smaller(z, layers) * layer);

    unsigned not_in_table = 0;  // a bit for each layer
    HEARTH_UNROLL
    for (int z = 0; z < Length; ++z) {
      if (z >= layers) break;
      step_pack(first + z * layer, pack, column + z + 1, table[patterns.in_layer[z]]);
      not_in_table |= unsigned(patterns.in_layer[z] == 0) << z;
    }
    if (not_in_table == 0) return;
    HEARTH_KEEP_LOOP
    for (int n = 0; n < layers * width; ++n) {
      if ((not_in_table >> (n / width) & 1U) != 0) step_without_table(first + n / width * layer + n % width);
    }
  }

  /// `own` points into the march's column.
  HEARTH_HD void step_pack(Index i, int pack, const Pack<Real>* own, const PackWeights<Real>& weights) const {
    const Pack<Real> below = load(i - marches.layout.pitch);
    const Pack<Real> above = load(i + marches.layout.pitch);
    // The ring's cells have no weight, and fetching them would cost two more sectors for each row.
    const Real left = pack > 0 ? now[i - 1] : 0;
    const Real right = pack + 1 < marches.across ? now[i + width] : 0;
    Pack<Real> result;
    HEARTH_UNROLL
    for (int n = 0; n < width; ++n) {
      const Weights<Real> of_cell = weights.at[n];
      result.at[n] = of_cell.stepped(
          own->at[n], {n > 0 ? own->at[larger(n - 1, 0)] : left, n + 1 < width ? own->at[(n + 1) % width] : right,
                       below.at[n], above.at[n], own[-1].at[n], own[1].at[n]});
    }
    *reinterpret_cast<Pack<Real>*>(next + i) = result;
  }

  [[nodiscard]] HEARTH_HD Pack<Real> load(Index i) const { return *reinterpret_cast<const Pack<Real>*>(now + i); }

  HEARTH_HD void step_without_table(Index i) const {
    Real beyond[directions_in_depth];
    HEARTH_UNROLL
    for (int direction = 0; direction < directions_in_depth; ++direction)
      beyond[direction] = now[i + marches.layout.toward(direction)];
    next[i] = weights_of(kind + i, marches.layout, cubes).stepped(now[i], beyond);
  }
};

}  // namespace hearth::march
