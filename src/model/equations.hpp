#pragma once

#include <span>

#include "model/kind_map.hpp"

namespace hearth {

/// How far the temperatures are from balancing every cell, measured with the full physics.
struct Balance {
  double residual = 0;        // the 2-norm of each cell's net inflow
  double right_side = 0;      // what that norm would be with the whole body at 0 °C
  double residual_floor = 0;  // the part of it that rounding the temperatures explains
  double net = 0;             // the sum of each cell's net inflow
  double net_floor = 0;
  double inflow = 0;  // all heat that enters the body, face by face

  HEARTH_HD Balance operator+(const Balance& other) const {
    return {residual + other.residual, right_side + other.right_side, residual_floor + other.residual_floor,
            net + other.net,           net_floor + other.net_floor,   inflow + other.inflow};
  }
};

/// What conjugate gradients believe after an iteration.
struct Progress {
  double residual = 0;
  double net = 0;
  double largest_correction = 0;  // in kelvin: the multigrid cycle's estimate of the error before this iteration
};

/// A back end's half of the steady and implicit solvers: every operation that touches the grid. They act on its
/// temperatures in double precision. src/sim decides what to call and when to stop.
///
/// The equation of each cell is  net inflow(T) + history = rate · capacity · (T − start).  A steady solve has rate 0.
class Equations {
 public:
  Equations() = default;
  Equations(const Equations&) = delete;
  Equations& operator=(const Equations&) = delete;
  virtual ~Equations() = default;

  /// Linearises about the present temperatures. One pinned cell in each floating piece makes the system regular.
  virtual void linearise(double rate, std::span<const Cell> pins) = 0;
  /// Builds the multigrid hierarchy for the last linearisation. It stays a fair preconditioner for nearby ones.
  virtual void build_hierarchy() = 0;
  /// Also makes the true residual the one that the next iteration works from.
  virtual Balance measure() = 0;
  /// One iteration of preconditioned conjugate gradients. `restart` forgets the last search direction.
  virtual Progress iterate(bool restart) = 0;
  /// Shifts the whole body by the constant that cancels a net inflow. What iterations left undone then costs no energy.
  virtual void cancel_net_inflow(double net) = 0;

  // One TR-BDF2 step, in this order, with a solve after each of the first two.

  virtual void begin_trapezoid_stage() = 0;
  virtual void begin_backward_stage() = 0;
  /// The largest local error in kelvin.
  virtual double estimate_error() = 0;
  /// Goes back to the temperatures at the start of the step.
  virtual void abandon_step() = 0;
};

/// TR-BDF2 as a Runge-Kutta method: the weights of the three slopes are (outer, outer, diagonal).
namespace tr_bdf2 {
inline constexpr double diagonal = 0.29289321881345248;  // 1 − √2/2
inline constexpr double outer = (1 - diagonal) / 2;
}  // namespace tr_bdf2

}  // namespace hearth
