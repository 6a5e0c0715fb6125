#pragma once

#include <limits>

#include "kernels/load_table.hpp"
#include "kernels/physics.hpp"

// The explicit step (forward Euler) on equal squares:  T' = T + Δt / C · (Σ_faces G (T_beyond − T) + source − loss T).
//
// All is per metre of thickness, where a square's conductance does not depend on its size. Every kind reduces to four
// numbers, and surroundings become ordinary cells that never warm, so a kernel needs no case for edges or held spots.

namespace hearth {

template <class Real>
struct alignas(4 * sizeof(Real)) Coefficients {
  Real resistance_x;  // from the centre to the west or east face
  Real gain;          // time step over heat capacity; 0 in surroundings, and only there
  Real resistance_y;
  Real source;
};

/// A fixed flux is a very hot ambient behind this resistance: the body's own temperature vanishes in rounding.
inline constexpr double flux_resistance = 0x1p60;

HEARTH_HD inline double side_of(const Conduction& grid) { return grid.metric.spacing[along_x]; }
HEARTH_HD inline bool convects(const Kind& kind, const Conduction& grid) {
  return kind.h.scale * side_of(grid) * flux_resistance > 1;
}

/// The temperature that a cell of surroundings stores, so that its neighbours can treat it as any other cell.
HEARTH_HD inline double stored_temperature(const Kind& kind, const Conduction& grid) {
  if (kind.role != Role::exposed) return kind.temperature.at(grid.loads);
  if (convects(kind, grid)) return kind.temperature.at(grid.loads) + kind.flux.at(grid.loads) / kind.h.scale;
  return kind.flux.at(grid.loads) * side_of(grid) * flux_resistance;
}

/// Neither 0 nor infinity, so that two cells of surroundings side by side make no NaN.
inline double resistance_of(const Kind& kind, const Conduction& grid, Axis axis) {
  if (kind.role == Role::body) return kind.resistivity[axis] / 2;
  if (kind.role == Role::held) return 1e-20;
  if (kind.role == Role::insulated) return 1e30;
  return (convects(kind, grid) ? 1 / (kind.h.scale * side_of(grid)) : flux_resistance) / kind.outline_share[axis];
}

HEARTH_HD inline double plate_loss_of(const Conduction& grid) {
  return grid.plate.loss * side_of(grid) * side_of(grid);
}

/// For a kind of the body.
HEARTH_HD inline double source_of(const Kind& kind, const Conduction& grid) {
  return side_of(grid) * side_of(grid) * kind.power.at(grid.loads) +
         plate_loss_of(grid) * grid.plate.ambient.at(grid.loads);
}

template <class Real>
Coefficients<Real> coefficients_of(const Kind& kind, const Conduction& grid, double time_step) {
  const bool warms = kind.is_body() && kind.capacity > 0;
  const double area = side_of(grid) * side_of(grid);
  return {.resistance_x = Real(resistance_of(kind, grid, along_x)),
          .gain = warms ? larger(Real(time_step / (kind.capacity * area)), std::numeric_limits<Real>::min()) : 0,
          .resistance_y = Real(resistance_of(kind, grid, along_y)),
          .source = Real(warms ? source_of(kind, grid) : 0)};
}

/// From a cell's centre through a face and any contact on it, in the units of resistance_of().
inline double face_resistance_of(const Kind& kind, const Conduction& grid, int direction) {
  const Axis axis = axis_of(direction);
  const double aspect = kind.role == Role::body ? grid.metric.spacing[axis] / side_of(grid) : 1;
  return aspect * resistance_of(kind, grid, axis) + kind.contact[direction] / side_of(grid);
}

/// A face's area over the cell's volume, relative to a square's. It multiplies the face's conductance.
inline double face_weight_of(const Conduction& grid, int column, int direction) {
  if (grid.metric.has_equal_squares()) return 1;
  return side_of(grid) * grid.metric.area({column, 0}, direction) / grid.metric.volume({column, 0});
}

/// Two half cells in series, which is the harmonic mean of their conductivities.
template <class Real>
HEARTH_HD inline Real conductance(Real resistance, Real other_resistance) {
  return 1 / (resistance + other_resistance);
}

/// One step of one cell. It is written in differences, so that a uniform field stays exactly as it is.
template <class Real>
HEARTH_HD inline Real stepped(const Cross<Real>& t, const Cross<Coefficients<Real>>& c, Real plate_loss) {
  const Real inflow = c.centre.source - plate_loss * t.centre +
                      conductance(c.centre.resistance_x, c.west.resistance_x) * (t.west - t.centre) +
                      conductance(c.centre.resistance_x, c.east.resistance_x) * (t.east - t.centre) +
                      conductance(c.centre.resistance_y, c.south.resistance_y) * (t.south - t.centre) +
                      conductance(c.centre.resistance_y, c.north.resistance_y) * (t.north - t.centre);
  return t.centre + c.centre.gain * inflow;
}

/// Among cells of one kind, all four faces share this weight.
template <class Real>
HEARTH_HD inline Real uniform_rate(const Coefficients<Real>& c) {
  return c.gain * conductance(c.resistance_x, c.resistance_x);
}

template <class T>
HEARTH_HD inline Cross<T> cross_at(const T* values, Index i, Index pitch) {
  return {values[i], values[i - 1], values[i + 1], values[i - pitch], values[i + pitch]};
}

template <class Real>
HEARTH_HD inline Cross<Coefficients<Real>> look_up(const Cross<KindId>& kind, const Coefficients<Real>* palette) {
  return {palette[kind.centre], palette[kind.west], palette[kind.east], palette[kind.south], palette[kind.north]};
}

/// The margin that the deepest kernel needs above and below the grid.
inline constexpr int step_margin_rows = 24;

/// What a stepping kernel is given. It reads `now` and writes `next`, never the same buffer.
template <class Real>
struct StepArrays {
  const Real* now;
  Real* next;
  const KindId* kind;
  const Coefficients<Real>* palette;
  Real plate_loss;
  Layout layout;
  StepLoads loads;        // from the first step of the pass
  LoadTable<Real> table;  // empty unless values follow the clock

  /// The plain one-step update, which every faster kernel is held to.
  HEARTH_HD void step_cell(int x, int y) const {
    const Index i = layout.at(x, y);
    next[i] = stepped(cross_at(now, i, layout.pitch), look_up(cross_at(kind, i, layout.pitch), palette), plate_loss);
  }
};

}  // namespace hearth
