#pragma once

#include <cmath>

#include "kernels/laws.hpp"
#include "kernels/layout.hpp"

// The heat balance of one cell by finite volumes (Patankar 1980, chapter 4), in double precision:
//
//   ρc V dT/dt = Σ_faces A (T_beyond − T) / R  +  V (q + loss (T_ambient − T))
//
// R is the resistance per area in series from this cell's centre to what lies beyond the face. The solvers, the probes
// and the heat flows all use these functions. Explicit steps take a surface's exchange in the field's precision.

namespace hearth {

/// One face of a cell of the body, with the kinds on its two sides.
struct Face {
  Cell cell;
  int direction;
  const Kind& body;
  const Kind& beyond;
  double eddy_share = 0;  // of the heat that a fluid passes to a wall; see flow/wall_law.hpp
  double eddy_share_beyond = 0;

  [[nodiscard]] HEARTH_HD bool lies_within_a_material() const {
    return beyond.is_body() && beyond.material == body.material;
  }
};

/// A cell of fluid while the clock is fast-forwarded.
struct FrozenCell {
  double temperature = 0;  // when the flow was frozen
  double carried = 0;      // the watts that the flow brought then
  double outflow = 0;      // W/K, out of the domain
};

/// What a scene with flow adds to its cells. Each array is null where it is not in use.
struct FlowCells {
  const float* speed = nullptr;
  const float* eddy_share = nullptr;
  const float* smoke = nullptr;
  const float* stream_function = nullptr;
  float lines_per_stream_function = 0;
  const FrozenCell* frozen = nullptr;
  double stirring = 0;  // W/K between frozen cells. It acts only on their changes, and so makes them warm as one
  bool operator==(const FlowCells&) const = default;
};

/// What the balance needs besides kinds and temperatures. Its functions take properties for constant, values for the
/// same everywhere, and cells to have four faces; VaryingConduction in varying.hpp has them for any model.
struct Conduction {
  static constexpr bool follows_laws = false;
  static constexpr int most_faces = directions;

  Metric metric;
  Plate plate;
  const double* loads = nullptr;
  Laws laws;

  [[nodiscard]] HEARTH_HD Location centre_of(Cell cell) const {
    const auto [x, y, z] = metric.in_its_layer(cell);
    return {(x + 0.5) * metric.spacing[along_x], (y + 0.5) * metric.spacing[along_y],
            (z + 0.5) * metric.spacing[along_z]};
  }
  [[nodiscard]] HEARTH_HD double shown(const Kind& outside, Cell cell) const {
    if (laws.are_used && outside.temperature.formula != 0) return laws.shown(outside, loads, centre_of(cell));
    return outside.has_temperature ? outside.temperature.at(loads) : NAN;
  }

  /// Per area, from a cell's centre to a face, and through the cell's part of any contact there.
  [[nodiscard]] HEARTH_HD double resistance(const Kind& body, Cell cell, int direction, double eddy_share = 0) const {
    const Axis axis = axis_of(direction);
    return metric.half_width(cell, axis) * body.resistivity[axis] * (1 - eddy_share) + body.contact[direction];
  }
  [[nodiscard]] HEARTH_HD double resistance(const Face& face, double /*centre*/ = 0, double /*beyond*/ = 0) const {
    return resistance(face.body, face.cell, face.direction, face.eddy_share);
  }
  /// The most that a face can conduct, which it does if it is held.
  [[nodiscard]] HEARTH_HD double held_conductance(const Kind& body, Cell cell, int direction) const {
    return metric.area(cell, direction) / resistance(body, cell, direction);
  }

  /// Of a cell at `centre` °C. The temperature `beyond` counts only if that is body too.
  [[nodiscard]] HEARTH_HD Exchange exchange_per_area(const Face& face, double centre, double beyond) const {
    const Role role = face.beyond.role;
    if (role == Role::insulated) return {};
    if (role != Role::body) {
      return surface_exchange(centre, resistance(face), face.beyond, axis_of(face.direction), loads);
    }
    const double other =
        resistance(face.beyond, face.cell.beyond(face.direction), opposite(face.direction), face.eddy_share_beyond);
    const double conductance = 1 / (resistance(face) + other);
    return {conductance * (beyond - centre), conductance};
  }
  [[nodiscard]] HEARTH_HD double held_temperature(const Face& face) const { return face.beyond.temperature.at(loads); }
  /// Besides the kind's `power`.
  [[nodiscard]] HEARTH_HD Exchange exchange_per_volume(const Kind& /*body*/, Cell /*cell*/, double temperature) const {
    return Exchange{plate.ambient.at(loads) - temperature, 1} * plate.loss;
  }
};

/// The same with six faces. It is a type of its own so that planar grids do not pay for them.
struct ConductionInDepth : Conduction {
  static constexpr int most_faces = directions_in_depth;
};

/// A grid of cells with all that is needed to balance one. It owns nothing.
template <class Real, class Physics = Conduction>
struct Cells : Physics {
  using Physics::exchange_per_area;
  using Physics::loads;
  using Physics::metric;

  const Real* temperature = nullptr;
  const KindId* kind = nullptr;
  const Kind* palette = nullptr;
  Index pitch = 0;
  Index origin = 0;                 // the index of cell (0, 0), if the arrays hold only a part of the grid
  const Source* sources = nullptr;  // if any
  FlowCells flow;

  [[nodiscard]] HEARTH_HD bool has_depth() const { return Physics::most_faces > directions && metric.has_depth(); }
  [[nodiscard]] HEARTH_HD int faces() const { return has_depth() ? directions_in_depth : directions; }
  [[nodiscard]] HEARTH_HD Index at(Cell cell) const {
    return origin + (Physics::most_faces > directions ? metric.row_of(cell) : cell.y) * pitch + cell.x;
  }
  [[nodiscard]] HEARTH_HD const Kind& kind_at(Cell cell) const { return palette[kind[at(cell)]]; }
  [[nodiscard]] HEARTH_HD double temperature_at(Cell cell) const { return temperature[at(cell)]; }

  [[nodiscard]] HEARTH_HD bool is_unknown(Cell cell) const { return kind_at(cell).is_body(); }

  // These are for cells of the body.

  [[nodiscard]] HEARTH_HD Face face(Cell cell, int direction) const {
    Face side{cell, direction, kind_at(cell), kind_at(cell.beyond(direction))};
    if (flow.eddy_share != nullptr && !side.lies_within_a_material()) {
      side.eddy_share = flow.eddy_share[at(cell)];
      side.eddy_share_beyond = flow.eddy_share[at(cell.beyond(direction))];
    }
    return side;
  }
  [[nodiscard]] HEARTH_HD Exchange through_area(Cell cell, int direction) const {
    return exchange_per_area(face(cell, direction), temperature_at(cell), temperature_at(cell.beyond(direction)));
  }
  [[nodiscard]] HEARTH_HD Exchange through(Cell cell, int direction) const {
    return through_area(cell, direction) * metric.area(cell, direction);
  }
  /// Calls `visit(face, exchange)`. Most cells lie among their own kind, where the compiler can drop every other case.
  template <class Visit>
  HEARTH_HD void for_each_face(Cell cell, Visit visit) const {
    const Kind& own = kind_at(cell);
    const auto visit_face = [&](const Face& side) {
      const Cell other = cell.beyond(side.direction);
      Exchange passed =
          exchange_per_area(side, temperature_at(cell), temperature_at(other)) * metric.area(cell, side.direction);
      if (is_frozen(cell) && side.lies_within_a_material()) {
        passed.inflow += flow.stirring * (change_since_frozen(other) - change_since_frozen(cell));
        passed.conductance += flow.stirring;
      }
      visit(side, passed);
    };
    const auto visit_unrolled = [&](auto face_toward) {
      HEARTH_UNROLL
      for (int direction = 0; direction < Physics::most_faces; ++direction) {
        if (direction < faces()) visit_face(face_toward(direction));
      }
    };
    if (own.is_body() && lies_among_its_kind(cell)) {
      visit_unrolled([&](int direction) { return Face{cell, direction, own, own}; });
    } else if constexpr (Physics::follows_laws) {
      HEARTH_KEEP_LOOP
      for (int direction = 0; direction < faces(); ++direction) visit_face(face(cell, direction));
    } else {
      visit_unrolled([&](int direction) { return face(cell, direction); });
    }
  }
  [[nodiscard]] HEARTH_HD bool lies_among_its_kind(Cell cell) const {
    const KindId* id = kind + at(cell);
    const Index layer = metric.layer_rows * pitch;
    const int in_depth = has_depth() ? (id[-layer] ^ *id) | (id[layer] ^ *id) : 0;
    return ((id[-1] ^ *id) | (id[1] ^ *id) | (id[-pitch] ^ *id) | (id[pitch] ^ *id) | in_depth) == 0;
  }
  [[nodiscard]] HEARTH_HD bool is_frozen(Cell cell) const { return flow.frozen != nullptr && kind_at(cell).is_fluid(); }
  [[nodiscard]] HEARTH_HD double change_since_frozen(Cell cell) const {
    return temperature_at(cell) - flow.frozen[at(cell)].temperature;
  }
  [[nodiscard]] HEARTH_HD double capacity(Cell cell) const { return kind_at(cell).capacity * metric.volume(cell); }
  /// These three measure enthalpy in kelvin: as a multiple of capacity(), which is typical of the cell.
  [[nodiscard]] HEARTH_HD double heat(Cell cell, double at) const {
    return has_law(cell) ? this->laws.enthalpy(kind_at(cell), at) / kind_at(cell).capacity : at;
  }
  [[nodiscard]] HEARTH_HD double heat_slope(Cell cell, double at) const {
    return has_law(cell) ? this->laws.capacity(kind_at(cell), at) / kind_at(cell).capacity : 1;
  }
  [[nodiscard]] HEARTH_HD double temperature_for(Cell cell, double heat) const {
    return has_law(cell) ? this->laws.temperature_for(kind_at(cell), heat * kind_at(cell).capacity) : heat;
  }
  [[nodiscard]] HEARTH_HD bool has_law(Cell cell) const {
    return Physics::follows_laws && kind_at(cell).law.count > 0 && kind_at(cell).capacity > 0;
  }
  [[nodiscard]] HEARTH_HD double power(Cell cell) const { return kind_at(cell).power.at(loads) * metric.volume(cell); }
  /// From the plate's faces, from a formula, from any Source, and from a frozen flow.
  [[nodiscard]] HEARTH_HD Exchange through_volume(Cell cell) const {
    const double own = temperature_at(cell);
    Source source = sources != nullptr ? sources[at(cell)] : Source{};
    if (is_frozen(cell)) {
      const FrozenCell& frozen = flow.frozen[at(cell)];
      source = {source.power + frozen.carried + frozen.outflow * frozen.temperature,
                source.conductance + frozen.outflow};
    }
    return this->exchange_per_volume(kind_at(cell), cell, own) * metric.volume(cell) +
           Exchange{source.power - source.conductance * own, source.conductance};
  }
  [[nodiscard]] HEARTH_HD double net_inflow(Cell cell) const {
    double sum = power(cell) + through_volume(cell).inflow;
    for_each_face(cell, [&](const Face& /*face*/, Exchange exchange) { sum += exchange.inflow; });
    return sum;
  }
  [[nodiscard]] HEARTH_HD Inflows inflows(Cell cell) const {
    Inflows sum;
    sum.add_outside({power(cell), 0});
    sum.add_outside(through_volume(cell));
    for_each_face(cell, [&](const Face& face, Exchange exchange) {
      face.beyond.is_body() ? sum.add_link(exchange) : sum.add_outside(exchange);
    });
    return sum;
  }
  /// In W/m²: the mean of the two faces across the axis.
  [[nodiscard]] HEARTH_HD double flux(Cell cell, Axis axis) const {
    const int low = 2 * axis;
    return (through_area(cell, low).inflow - through_area(cell, opposite(low)).inflow) / 2;
  }
};

}  // namespace hearth
