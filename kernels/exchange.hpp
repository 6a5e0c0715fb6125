#pragma once

#include <cmath>

#include "kernels/kind.hpp"

// What a surface takes from its surroundings.

namespace hearth {

inline constexpr double kelvin_at_zero = 273.15;
inline constexpr double stefan_boltzmann = 5.670374419e-8;

/// What passes through one face of a body cell.
template <class Real>
struct BasicExchange {
  Real inflow = 0;
  Real conductance = 0;  // how fast the inflow falls as the cell warms
  HEARTH_HD BasicExchange operator*(Real area) const { return {inflow * area, conductance * area}; }
  HEARTH_HD BasicExchange operator+(const BasicExchange& other) const {
    return {inflow + other.inflow, conductance + other.conductance};
  }
};
using Exchange = BasicExchange<double>;

/// All that one cell gains.
struct Inflows {
  Exchange outside;     // from anything but the rest of the body
  Exchange conducted;   // from that
  double entering = 0;  // the parts of `outside` that are gains

  HEARTH_HD void add_link(Exchange exchange) { conducted = conducted + exchange; }
  HEARTH_HD void add_outside(Exchange exchange) {
    outside = outside + exchange;
    entering += larger(exchange.inflow, 0.0);
  }
};

/// T⁴ in kelvin, made odd so that it still rises where an iteration strays below absolute zero.
template <class Real>
HEARTH_HD inline Real fourth_power(Real celsius) {
  const Real kelvin = celsius + Real(kelvin_at_zero);
  return kelvin * kelvin * kelvin * std::fabs(kelvin);
}

/// Exposed surroundings at one place and time.
template <class Real>
struct Film {
  Real area;  // the true area that a unit of the face stands for
  Real h;
  Real ambient;
  Real flux;
  Real radiance;  // εσ
};

/// Per area. Convection, radiation and flux act on the surface, which lies `resistance` from the centre. Newton's
/// method finds the inflow that both sides of the surface agree on; without radiation its first step is exact.
template <class Real>
HEARTH_HD inline BasicExchange<Real> film_exchange(Real centre, Real resistance, const Film<Real>& film) {
  // The error after a change is about its square, so these leave only rounding.
  constexpr Real last_change = sizeof(Real) == sizeof(float) ? 1e-4 : 1e-9;
  const auto [area, h, ambient, flux, radiance] = film;
  BasicExchange<Real> exchange;
  for (int iteration = 0; iteration < 100; ++iteration) {
    const Real surface = centre + exchange.inflow * resistance;
    const Real radiated = radiance == 0 ? 0 : radiance * (fourth_power(ambient) - fourth_power(surface));
    const Real offered = area * (h * (ambient - surface) + flux + radiated);
    // The floor keeps a slope to follow at absolute zero.
    const Real kelvin = larger(Real(1), std::fabs(surface + Real(kelvin_at_zero)));
    const Real slope = area * (h + 4 * radiance * kelvin * kelvin * kelvin);
    const Real share = 1 / (1 + slope * resistance);
    const Real change = (offered - exchange.inflow) * share;
    exchange = {exchange.inflow + change, slope * share};
    if (radiance == 0 || std::fabs(change) * resistance <= last_change * kelvin) break;
  }
  return exchange;
}

/// Per area, from held or exposed surroundings that have no formula in x, y or T.
template <class Real>
HEARTH_HD inline BasicExchange<Real> surface_exchange(Real centre, Real resistance, const Kind& outside, Axis axis,
                                                      const double* loads) {
  const auto temperature = Real(outside.temperature.at(loads));
  if (outside.role == Role::exposed) {
    // A stage of an implicit step may extrapolate a falling h past 0.
    return film_exchange<Real>(
        centre, resistance,
        {Real(outside.outline_share[axis]), larger(Real(0), Real(outside.h.at(loads))), temperature,
         Real(outside.flux.at(loads)), Real(outside.emissivity * stefan_boltzmann)});
  }
  const Real conductance = 1 / resistance;
  return {conductance * (temperature - centre), conductance};
}

}  // namespace hearth
