#pragma once

#include <cmath>

#include "kernels/exchange.hpp"
#include "kernels/formula.hpp"

// Properties that follow the temperature, and values that follow the place. Nothing here knows of a grid.
//
// Heat is stored as enthalpy,  H(T) = ∫ ρc dT + ρL · liquid share,  so that no step can jump over a peak of c
// (Voller and Cross 1981). Within a material it flows down Kirchhoff's potential,  Θ(T) = ∫ k dT.

namespace hearth {

/// From `from` up to the next piece's, ρc and k are straight lines. A law's first piece reaches down from there
/// instead.
struct LawPiece {
  double from = 0;
  double enthalpy = 0;  // this and the other values are at `from`
  double capacity = 0;
  double capacity_slope = 0;
  double potential[3] = {};  // these three are for each Axis
  double conductivity[3] = {};
  double conductivity_slope[3] = {};

  [[nodiscard]] HEARTH_HD double capacity_at(double t) const { return capacity + capacity_slope * (t - from); }
  [[nodiscard]] HEARTH_HD double enthalpy_at(double t) const {
    return enthalpy + (t - from) * capacity_at((from + t) / 2);
  }
  [[nodiscard]] HEARTH_HD double conductivity_at(double t, Axis axis) const {
    return conductivity[axis] + conductivity_slope[axis] * (t - from);
  }
  [[nodiscard]] HEARTH_HD double potential_at(double t, Axis axis) const {
    return potential[axis] + (t - from) * conductivity_at((from + t) / 2, axis);
  }
};

/// The rise d that stores this heat:  heat = capacity · d + slope · d² / 2.
template <class Real>
HEARTH_HD Real rise_by(Real heat, Real capacity, Real slope) {
  return 2 * heat / (capacity + std::sqrt(capacity * capacity + 2 * slope * heat));
}

/// In metres.
struct Location {
  double x = 0;
  double y = 0;
  double z = 0;
  [[nodiscard]] HEARTH_HD double operator[](int axis) const { return axis == along_x ? x : axis == along_y ? y : z; }
};

/// The tables that a Law and a Load's formula refer to. It owns nothing.
struct Laws {
  const LawPiece* pieces = nullptr;
  const formula::RegisterInstruction* code = nullptr;
  int clock = 0;          // the load that holds the time, if a formula names it
  double per_metre = 1;   // of the scene's unit
  bool are_used = false;  // whether the model's heat balance needs any of this

  /// The piece in which one of its rising members has this value.
  template <double LawPiece::* Member = &LawPiece::from>
  [[nodiscard]] HEARTH_HD const LawPiece* find(const Law& law, double value) const {
    const LawPiece* piece = pieces + law.first;
    for (int count = law.count; count > 1; count -= count / 2)
      piece += piece[count / 2].*Member <= value ? count / 2 : 0;
    return piece;
  }

  /// The mean of k between two temperatures, which is ΔΘ / ΔT.
  [[nodiscard]] HEARTH_HD double conductivity(const Kind& body, Axis axis, double a, double b) const {
    if (body.law.count == 0) return 1 / body.resistivity[axis];
    const double low = smaller(a, b);
    const double high = larger(a, b);
    const LawPiece* top = find(body.law, high);
    if (top->from <= low || top == pieces + body.law.first) return top->conductivity_at((low + high) / 2, axis);
    const LawPiece* bottom = find(body.law, low);
    // In three parts, so that nothing cancels when the two are close.
    const double joint = bottom[1].from;
    return ((joint - low) * bottom->conductivity_at((low + joint) / 2, axis) +
            (top->potential[axis] - bottom[1].potential[axis]) +
            (high - top->from) * top->conductivity_at((top->from + high) / 2, axis)) /
           (high - low);
  }

  // Per volume.

  [[nodiscard]] HEARTH_HD double capacity(const Kind& body, double temperature) const {
    return body.law.count == 0 ? body.capacity : find(body.law, temperature)->capacity_at(temperature);
  }
  [[nodiscard]] HEARTH_HD double enthalpy(const Kind& body, double temperature) const {
    return body.law.count == 0 ? body.capacity * temperature : find(body.law, temperature)->enthalpy_at(temperature);
  }
  /// For a kind with a law.
  [[nodiscard]] HEARTH_HD double temperature_for(const Kind& body, double enthalpy) const {
    const LawPiece* piece = find<&LawPiece::enthalpy>(body.law, enthalpy);
    return piece->from + rise_by(enthalpy - piece->enthalpy, piece->capacity, piece->capacity_slope);
  }

  [[nodiscard]] HEARTH_HD double value(const Load& load, const double* loads, Location at,
                                       double temperature = 0) const {
    if (load.formula == 0) return load.at(loads);
    return load.at(loads) * formula::run(code + load.formula, {loads[clock], at.x * per_metre, at.y * per_metre,
                                                               at.z * per_metre, temperature});
  }
  /// What a picture or a saved field holds for surroundings.
  [[nodiscard]] HEARTH_HD double shown(const Kind& outside, const double* loads, Location at) const {
    return outside.has_temperature ? value(outside.temperature, loads, at) : NAN;
  }

  /// Per volume. A source that rises with T gets a conductance too, which keeps the equations positive definite. Their
  /// iteration then converges unless the source runs away.
  [[nodiscard]] HEARTH_HD Exchange local_power(const Kind& body, const double* loads, Location at,
                                               double temperature) const {
    if (body.local_power.formula == 0) return {};
    const double power = value(body.local_power, loads, at, temperature);
    return {power, std::fabs(value(body.local_power, loads, at, temperature + nudge) - power) / nudge};
  }

  /// As surface_exchange(), for any surroundings.
  [[nodiscard]] HEARTH_HD Exchange from_surroundings(const Kind& outside, double area, const double* loads, Location at,
                                                     double centre, double resistance) const {
    const double temperature = value(outside.temperature, loads, at);
    if (outside.role == Role::held) return Exchange{temperature - centre, 1} * (1 / resistance);
    const Film<double> film{area, 0, temperature, value(outside.flux, loads, at),
                            outside.emissivity * stefan_boltzmann};
    return through_film(film, outside.h, loads, at, centre, resistance);
  }

  /// Per volume.
  [[nodiscard]] HEARTH_HD Exchange from_plate(const Plate& plate, const double* loads, Location at,
                                              double temperature) const {
    if (plate.per_thickness == 0) return {};
    const Film<double> film{plate.per_thickness, 0, value(plate.ambient, loads, at), 0,
                            plate.emissivity * stefan_boltzmann};
    return through_film(film, plate.h, loads, at, temperature, 0);
  }

  /// If h follows the surface's temperature, Newton's method replaces h · (ambient − T) by its tangent. The inflow is
  /// NaN where h is negative.
  [[nodiscard]] HEARTH_NOINLINE HEARTH_HD Exchange through_film(Film<double> film, const Load& h, const double* loads,
                                                                Location at, double centre, double resistance) const {
    film.h = larger(0.0, h.at(loads));
    if (h.formula == 0) return film_exchange(centre, resistance, film);
    const double flux = film.flux;
    Exchange exchange;
    double surface = centre;
    for (int iteration = 0; iteration < 100; ++iteration) {
      const double here = value(h, loads, at, surface);
      if (!(here >= 0)) return {NAN, 1};
      const double excess = surface - film.ambient;
      const double away = std::copysign(nudge, excess);
      film.h = larger(here, (value(h, loads, at, surface + away) * (excess + away) - here * excess) / away);
      film.flux = flux + (film.h - here) * excess;
      exchange = film_exchange(centre, resistance, film);
      const double change = centre + exchange.inflow * resistance - surface;
      surface += change;
      if (std::fabs(change) <= 1e-12 * (std::fabs(surface) + kelvin_at_zero)) break;
    }
    return exchange;
  }

  static constexpr double nudge = 1.0 / 1024;  // in kelvin, for slopes
};

}  // namespace hearth
