#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

#include "kernels/metric.hpp"

// A cell is a temperature and a KindId, which names a Kind in the palette. A kind holds properties of matter, in SI
// units. Sizes come from the Metric.

namespace hearth {

using KindId = std::uint16_t;

/// A number that may follow the clock: `scale` times one of the scene's loads. Load 0 is always 1.
struct Load {
  double scale = 0;
  int index = 0;
  int formula = 0;  // where the code of a further factor starts, which names x, y or T; see laws.hpp
  [[nodiscard]] HEARTH_HD double at(const double* loads) const { return scale * loads[index]; }
  [[nodiscard]] bool changes() const { return index != 0; }
  auto operator<=>(const Load&) const = default;
};

/// How a material follows the temperature: `count` of the pieces in laws.hpp. There are none if it does not.
struct Law {
  int first = 0;
  int count = 0;
  double melts_from = HUGE_VAL;
  double melts_over = 1;  // in kelvin

  [[nodiscard]] bool melts() const { return melts_from < HUGE_VAL; }
  [[nodiscard]] HEARTH_HD double liquid_share(double temperature) const {
    return smaller(1.0, larger(0.0, (temperature - melts_from) / melts_over));
  }
};

enum class Role : std::uint8_t {
  insulated,  // surroundings that exchange nothing; kind 0, so also every margin
  body,
  held,     // surroundings that fix the temperature of the surface
  exposed,  // surroundings with convection, radiation or a flux
};

struct Kind {
  Role role = Role::insulated;

  // The body.
  bool is_transparent = false;  // only in a scene with radiation between surfaces
  int material = 0;
  double resistivity[3] = {};                // 1 / k for each Axis
  double contact[directions_in_depth] = {};  // this side's part of each face's contact resistance, in m²K/W
  double capacity = 0;                       // J/m³K; 0 if the material has none
  Law law;                                   // if it has one, `resistivity` and `capacity` are only typical values
  Load initial;
  Load power;            // W/m³
  Load local_power;      // the same, if it has a formula
  double viscosity = 0;  // kinematic, in m²/s; 0 unless it flows
  double expansion = 0;

  // Surroundings.
  bool has_temperature = false;
  bool is_open = false;  // to fluid, though insulated
  Load temperature;      // held or ambient
  Load flux;
  Load h;
  double emissivity = 0;
  double outline_share[3] = {};  // for each Axis: the true area that a face stands for, over its own

  [[nodiscard]] HEARTH_HD bool is_body() const { return role == Role::body; }
  [[nodiscard]] HEARTH_HD bool is_fluid() const { return viscosity > 0; }
  [[nodiscard]] HEARTH_HD bool is_heated() const { return power.scale != 0 || local_power.scale != 0; }
  /// Whether surroundings draw the body towards a temperature.
  [[nodiscard]] bool ties() const { return role == Role::held || is_open || h.scale > 0 || emissivity > 0; }
};

/// The two faces of a thin plate, which all cells share.
struct Plate {
  double loss = 0;  // W/m³K: h over the thickness, if h is constant and the faces do not radiate
  Load ambient;
  Load h;
  double emissivity = 0;     // of both faces together
  double per_thickness = 0;  // 0 in a scene without such faces
};

/// What another piece of physics gives one cell:  power − conductance · T,  in watts.
struct Source {
  double power = 0;
  double conductance = 0;
};

/// A cell and its four neighbours.
template <class T>
struct Cross {
  T centre, west, east, south, north;
};

}  // namespace hearth
