#pragma once

#include <cmath>
#include <cstdint>

#include "kernels/physics.hpp"

namespace hearth {

/// The temperature of one face of a surface.
struct FaceTemperature {
  static constexpr std::uint64_t no_face = UINT64_MAX;

  double value = 0;
  std::uint64_t face = no_face;  // in order of row, column and direction; of equal values the first counts

  HEARTH_HD static std::uint64_t number_of(Cell cell, int direction) {
    return std::uint64_t(cell.y) << 34 | std::uint64_t(cell.x) << 3 | std::uint64_t(direction);
  }
  [[nodiscard]] Cell cell() const { return {int(face >> 3 & INT32_MAX), int(face >> 34)}; }
  [[nodiscard]] int direction() const { return int(face & 7); }
};

/// Of faces between the body and surroundings.
struct FaceTotals {
  double watts = 0;         // into the body
  double inflow_watts = 0;  // through the faces where heat enters
  FaceTemperature coldest{HUGE_VAL};
  FaceTemperature hottest{-HUGE_VAL};
  int meets_other_held = 0;  // 1 if a held face touches one that is held at another temperature

  [[nodiscard]] FaceTotals operator+(const FaceTotals& other) const {
    const auto precedes = [](double sign, const FaceTemperature& a, const FaceTemperature& b) {
      return a.value == b.value ? a.face < b.face : sign * a.value < sign * b.value;
    };
    return {watts + other.watts, inflow_watts + other.inflow_watts,
            precedes(1, other.coldest, coldest) ? other.coldest : coldest,
            precedes(-1, other.hottest, hottest) ? other.hottest : hottest, meets_other_held | other.meets_other_held};
  }
};

/// Whether a face of this kind of cell is a surface. Kind 0 has no name, and exchanges nothing.
HEARTH_HD inline bool is_surface(const Kind* palette, int own, int beyond) {
  return beyond != own && beyond != 0 && palette[own].is_body() && !palette[beyond].is_body();
}

/// Whether the cell is body, and held at this face with no contact resistance between.
HEARTH_HD inline bool is_held(const Face& face) {
  return face.body.is_body() && face.beyond.role == Role::held && face.body.contact[face.direction] == 0;
}

/// By more than the rounding of two formulas that agree.
HEARTH_HD inline bool are_apart(double a, double b) {
  return std::fabs(a - b) > 1e-12 * (std::fabs(a) + kelvin_at_zero);
}

/// Four cells meet at each end of a face. Three of their faces may lead from the body to other surroundings.
template <class Real, class Physics>
HEARTH_HD bool meets_other_held(const Cells<Real, Physics>& cells, Cell cell, int direction) {
  if (!is_held(cells.face(cell, direction))) return false;
  const auto at_end = [&](int side) {
    const Location centre = cells.centre_of(cell);
    const Location far = cells.centre_of(cell.beyond(direction).beyond(side));
    const auto at_corner = [&](Cell outside) {
      const Load& held = cells.kind_at(outside).temperature;
      return Physics::follows_laws
                 ? cells.laws.value(held, cells.loads,
                                    {(centre.x + far.x) / 2, (centre.y + far.y) / 2, (centre.z + far.z) / 2})
                 : held.at(cells.loads);
    };
    const auto differs = [&](Cell of, int toward) {
      return is_held(cells.face(of, toward)) &&
             are_apart(at_corner(of.beyond(toward)), at_corner(cell.beyond(direction)));
    };
    const Cell beside = cell.beyond(side);
    return differs(cell, side) || differs(beside, direction) || differs(beside.beyond(direction), opposite(direction));
  };
  HEARTH_KEEP_LOOP
  for (int side = 0; side < cells.faces(); ++side) {
    if (axis_of(side) != axis_of(direction) && at_end(side)) return true;
  }
  return false;
}

/// For one face that is_surface(). The heat and temperature of one that radiates are left to its FaceSource.
template <class Real, class Physics>
HEARTH_HD FaceTotals totals_of_face(const Cells<Real, Physics>& cells, Cell cell, int direction) {
  const Face face = cells.face(cell, direction);
  const int meets = meets_other_held(cells, cell, direction) ? 1 : 0;
  if (face.body.is_transparent) return {.meets_other_held = meets};
  const double centre = cells.temperature_at(cell);
  const double flux = cells.exchange_per_area(face, centre, 0).inflow;
  const double watts = flux * cells.metric.area(cell, direction);
  const FaceTemperature surface{
      face.beyond.role == Role::held ? cells.held_temperature(face) : centre + flux * cells.resistance(face, centre, 0),
      FaceTemperature::number_of(cell, direction)};
  return {watts, larger(0.0, watts), surface, surface, meets};
}

}  // namespace hearth
