#pragma once

#include <cstdint>

#include "kernels/march/weights.hpp"

// A pack is a few cells side by side, and its pattern is their kinds and those of their neighbours. A scene has few
// patterns, so their weights go into a table that stays in the cache, and a pack needs only its pattern's number.

namespace hearth::march {

/// As much as one instruction loads.
template <class Real>
struct alignas(16) Pack {
  static constexpr int width = 16 / sizeof(Real);
  Real at[width];
};

template <class Real>
struct PackWeights {
  Weights<Real> at[Pack<Real>::width];
};

/// A slot of the table, or 0 for a pattern that found none.
using PatternId = std::uint16_t;

/// A hash table with linear probing. Each slot holds the kind of one pack's first cell, as an example of its pattern.
struct Patterns {
  static constexpr int most_slots = 1 << 16;
  static constexpr int most_probes = 16;

  Layout layout;
  int width;  // of a pack
  int slots;
  const KindId** examples;

  [[nodiscard]] HEARTH_HD PatternId find_or_add(const KindId* pack) const {
    std::uint32_t hash = 0;
    for_each_offset([&](Index offset) { hash = (hash ^ pack[offset]) * 0x9e3779b1 + (hash >> 15); });
    for (int probe = 0; probe < most_probes; ++probe) {
      const auto slot = PatternId(1 + (hash + probe) % (slots - 1));
      const KindId* example = set_if_null(examples[slot], pack);
      bool is_alike = true;
      for_each_offset([&](Index offset) { is_alike &= example[offset] == pack[offset]; });
      if (is_alike) return slot;
    }
    return 0;
  }

  /// From a pack's first cell to each cell of its pattern.
  template <class Visit>
  HEARTH_HD void for_each_offset(Visit visit) const {
    for (int n = -1; n <= width; ++n) visit(n);
    for (int direction = south; direction < directions_in_depth; ++direction) {
      for (int n = 0; n < width; ++n) visit(n + layout.toward(direction));
    }
  }
};

/// Fills one slot of the table of weights.
template <class Real>
struct TabulateWeights {
  Patterns patterns;
  const Cube<Real>* cubes;
  PackWeights<Real>* table;

  HEARTH_HD void operator()(int slot) const {
    const KindId* example = patterns.examples[slot];
    if (example == nullptr) return;
    for (int n = 0; n < patterns.width; ++n) table[slot].at[n] = weights_of(example + n, patterns.layout, cubes);
  }
};

}  // namespace hearth::march
