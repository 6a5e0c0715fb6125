#pragma once

#include "kernels/physics.hpp"

// The heat balance of physics.hpp for any model: with the laws and formulas of laws.hpp. It is a type of its own so
// that other models do not pay for them.

namespace hearth {

struct VaryingConduction : Conduction {
  static constexpr bool follows_laws = true;
  static constexpr int most_faces = directions_in_depth;

  [[nodiscard]] HEARTH_HD Location middle_of(const Face& face) const {
    const Location centre = centre_of(face.cell);
    return {centre.x + step_x(face.direction) * metric.spacing[along_x] / 2,
            centre.y + step_y(face.direction) * metric.spacing[along_y] / 2,
            centre.z + step_z(face.direction) * metric.spacing[along_z] / 2};
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): Cells takes its physics as a template argument

  /// Within a material k is the mean between the two centres, and elsewhere the cell's own.
  [[nodiscard]] HEARTH_HD double resistance(const Face& face, double centre, double beyond) const {
    if (face.body.law.count == 0) return Conduction::resistance(face);
    const Axis axis = axis_of(face.direction);
    return metric.half_width(face.cell, axis) /
               laws.conductivity(face.body, axis, centre, is_continuous(face) ? beyond : centre) +
           face.body.contact[face.direction];
  }

  [[nodiscard]] HEARTH_HD Exchange exchange_per_area(const Face& face, double centre, double beyond) const {
    if (face.beyond.role == Role::insulated) return {};
    if (face.body.law.count > 0 && is_continuous(face)) {
      const Axis axis = axis_of(face.direction);
      return Exchange{beyond - centre, 1} * (laws.conductivity(face.body, axis, centre, beyond) / metric.spacing[axis]);
    }
    const double own = resistance(face, centre, beyond);
    if (!face.beyond.is_body()) return from_surroundings(face, centre, own);
    const Face back{face.cell.beyond(face.direction), opposite(face.direction), face.beyond, face.body,
                    face.eddy_share_beyond};
    return Exchange{beyond - centre, 1} * (1 / (own + resistance(back, beyond, centre)));
  }
  [[nodiscard]] HEARTH_HD Exchange from_surroundings(const Face& face, double centre, double resistance) const {
    return laws.from_surroundings(face.beyond, face.beyond.outline_share[axis_of(face.direction)], loads,
                                  middle_of(face), centre, resistance);
  }
  [[nodiscard]] HEARTH_HD double held_temperature(const Face& face) const {
    return laws.value(face.beyond.temperature, loads, middle_of(face));
  }

  [[nodiscard]] HEARTH_HD Exchange exchange_per_volume(const Kind& body, Cell cell, double temperature) const {
    if (plate.per_thickness == 0 && body.local_power.formula == 0) return {};
    const Location centre = centre_of(cell);
    return laws.from_plate(plate, loads, centre, temperature) + laws.local_power(body, loads, centre, temperature);
  }

  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

  [[nodiscard]] HEARTH_HD static bool is_continuous(const Face& face) {
    return face.lies_within_a_material() && face.body.contact[face.direction] == 0;
  }
};

/// Whether the plain Conduction is not enough.
HEARTH_HD inline bool needs_any_physics(const Conduction& given) {
  return given.laws.are_used || given.metric.has_depth();
}

template <class Real>
using VaryingCells = Cells<Real, VaryingConduction>;

template <class Physics, class Real>
HEARTH_HD Cells<Real, Physics> with_physics(const Cells<Real>& cells) {
  return {Physics{static_cast<const Conduction&>(cells)},
          cells.temperature,
          cells.kind,
          cells.palette,
          cells.pitch,
          cells.origin,
          cells.sources,
          cells.flow};
}

template <class Real>
HEARTH_HD VaryingCells<Real> varying(const Cells<Real>& cells) {
  return with_physics<VaryingConduction>(cells);
}

}  // namespace hearth
