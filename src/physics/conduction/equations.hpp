#pragma once

#include <cmath>
#include <memory>
#include <span>

#include "kernels/physics.hpp"
#include "linear/network.hpp"
#include "raster/kind_map.hpp"

namespace hearth {

/// How far the temperatures are from balancing every cell, measured with the full physics.
struct Balance {
  double largest_residual = 0;  // of any cell's net inflow
  double net = 0;               // the whole body's net inflow
  double net_floor = 0;         // the part of it that rounding the temperatures explains
  double inflow = 0;            // all heat that enters the body, face by face
  double coldest = HUGE_VAL;
  double hottest = -HUGE_VAL;

  HEARTH_HD Balance operator+(const Balance& other) const {
    return {larger(largest_residual, other.largest_residual),
            net + other.net,
            net_floor + other.net_floor,
            inflow + other.inflow,
            smaller(coldest, other.coldest),
            larger(hottest, other.hottest)};
  }
};

/// The equations of the steady state, or of one stage of an implicit step.
struct Linearisation {
  double rate = 0;                   // see HeatEquations
  std::span<const Cell> pins;        // one in each floating piece makes the steady state regular
  bool has_unpinned_pieces = false;  // floating ones, other than the whole body
  bool recur = true;                 // whether the same conductances may come again
};

/// What the solver's caller needs to know of the conductances.
struct Stiffness {
  double strongest = 0;
  double contrast = 0;  // a bound on how far a multigrid cycle can underrate the error of a weakly tied part
};

/// A back end's half of the steady and implicit solvers: every operation that touches the grid. They act on its
/// temperatures in double precision. src/sim decides what to call and when to stop.
///
/// The equation of each cell is  net inflow(T) = rate · (enthalpy(T) − base).  A steady solve has rate 0.
class HeatEquations {
 public:
  HeatEquations() = default;
  HeatEquations(const HeatEquations&) = delete;
  HeatEquations& operator=(const HeatEquations&) = delete;
  virtual ~HeatEquations() = default;

  /// Linearises about the present temperatures. Throws RunError if a conductance is beyond what the solver holds.
  virtual void linearise(const Linearisation& equations) = 0;
  /// Says that the body has changed, so that the next linearisation is unlike the last.
  virtual void forget_linearisation() = 0;
  [[nodiscard]] virtual Stiffness stiffness() const = 0;
  /// Whether a step costs less if it is as long as an earlier one.
  [[nodiscard]] virtual bool favours_repeated_steps() const = 0;

  /// Also gives the solver the true residual.
  virtual Balance measure() = 0;
  /// The first half of an iteration. Returns the largest error in kelvin, as one multigrid cycle estimates it.
  virtual double precondition() = 0;
  /// The second half, which moves the temperatures.
  virtual Correction correct() = 0;
  /// Shifts the whole body by the constant that cancels a net inflow, and returns it. What iterations left undone then
  /// costs no energy. `inner_conductance` is that of all Sources which only pass heat on within the body.
  virtual double cancel_net_inflow(double net, double inner_conductance) = 0;
  /// For a model with laws, after the iterations on one linearisation. In a step it turns their changes into enthalpy,
  /// which cannot jump over a peak of capacity. In the steady state it damps them if they swing. Returns the largest
  /// change, of temperature or of enthalpy in kelvin.
  virtual double finish_round(bool is_first) = 0;

  // One TR-BDF2 step, in this order, with a solve after each of the first two.

  virtual void begin_first_stage() = 0;
  virtual void begin_second_stage() = 0;
  /// The largest local error in kelvin. The back end must hold the values of the step's start.
  virtual double estimate_error() = 0;
  /// Goes back to the temperatures at the start of the step.
  virtual void abandon_step() = 0;
};

/// The rest, for the back end that holds the temperatures.
template <class Unknowns>
class EquationsOf : public HeatEquations {
 public:
  [[nodiscard]] virtual double* temperatures() const = 0;
  /// What goes with temperatures().
  virtual void use(const Unknowns& unknowns) = 0;
};

/// In finite_volumes.hpp. Each back end compiles it once, in its file `equations`.
template <class Executor>
std::unique_ptr<EquationsOf<Cells<double>>> make_finite_volumes(const Executor& executor, const Layout& layout,
                                                                bool uses_laws);

/// TR-BDF2 (Bank and others, 1985), with its trapezoid written as the midpoint rule. Each stage is then a backward
/// Euler step of `diagonal` · h, and the two slopes weigh 1 − `diagonal` and `diagonal`.
namespace tr_bdf2 {
inline constexpr double diagonal = 0.29289321881345248;  // 1 − √2/2
}  // namespace tr_bdf2

}  // namespace hearth
