#pragma once

#include "kernels/stencil.hpp"

// The explicit step of stencil.hpp on equal cubes:  T' = T + Σ_faces w (T_beyond − T) + source − loss · T.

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

/// Of one cell. Surroundings go into the source and the loss, so what the field holds for them is never used.
template <class Real>
struct alignas(16) Weights {
  Real toward[directions_in_depth];
  Real source;
  Real loss;

  [[nodiscard]] HEARTH_HD Real stepped(Real own, const Real (&beyond)[directions_in_depth]) const {
    Real change = source - loss * own;
    HEARTH_UNROLL
    for (int direction = 0; direction < directions_in_depth; ++direction)
      change += toward[direction] * (beyond[direction] - own);
    return own + change;
  }
};

template <class Real>
HEARTH_HD Weights<Real> weights_of(const KindId* kind, const Layout& layout, const Cube<Real>* cubes) {
  const Cube<Real> own = cubes[*kind];
  Weights<Real> weights{.source = own.gain * own.value};
  HEARTH_UNROLL
  for (int direction = 0; direction < directions_in_depth; ++direction) {
    const Cube<Real>& other = cubes[kind[layout.toward(direction)]];
    const Real weight =
        own.gain * fast_quotient(Real(1), own.resistance[direction] + other.resistance[opposite(direction)]);
    const Real outside = other.gain > 0 ? 0 : weight;
    weights.toward[direction] = weight - outside;
    weights.source += outside * other.value;
    weights.loss += outside;
  }
  return weights;
}

}  // namespace hearth::march
