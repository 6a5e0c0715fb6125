#pragma once

#include "kernels/layout.hpp"

// The linear solver's problem, for each point i of a grid:  ground_i x_i + Σ_j link_ij (x_i − x_j) = b_i.

namespace hearth {

/// A smaller conductance would make denormal numbers, which are too inexact to divide by.
inline constexpr double least_conductance = 1e-24;
/// Points and links are numbered in 32 bits. This counts the padding of rows too.
inline constexpr double most_points = 1.07e9;
/// Single precision serves networks whose contrast is less.
inline constexpr double high_contrast = 1e9;

/// Conductances to the neighbours, and to ground. A point with none is no unknown.
struct Network {
  float* east;
  float* north;
  float* front;  // in three dimensions
  double* ground;
};

/// How many solves a network is expected to serve.
enum class Solves : std::uint8_t { one, perhaps_more, many };

/// A V-cycle visits each level once. It costs far less where a cycle or two will do, and a K-cycle where many are
/// needed.
enum class CycleShape : std::uint8_t { v, krylov };

struct NetworkSummary {
  double largest = 0;   // conductance
  double ground = 0;    // of all points together
  double contrast = 0;  // by how much a part's own links may outweigh each that ties it to the rest
  Solves solves = Solves::perhaps_more;
};

/// Where the caller writes a residual. It is scaled, so that single precision neither overflows nor underflows.
struct Residual {
  float* in_single = nullptr;  // one of these two
  double* in_double = nullptr;
  double scale = 1;

  HEARTH_HD void set(Index i, double value) const {
    if (in_single != nullptr) {
      in_single[i] = float(scale * value);
    } else {
      in_double[i] = scale * value;
    }
  }
};

/// What one iteration did.
struct Correction {
  double largest = 0;  // change of any unknown
  double length = 0;   // along the search direction. Far above 1, it shows a mode that the preconditioner underrates
  double net = 0;      // the sum of the residuals that are left
};

/// A way to reduce a residual r, with a matrix M that is near A and easy to invert.
class Iteration {
 public:
  Iteration() = default;
  Iteration(const Iteration&) = delete;
  Iteration& operator=(const Iteration&) = delete;
  virtual ~Iteration() = default;

  /// The network has changed. If not by much, M may stay.
  virtual void restart(bool renew_preconditioner) = 0;
  /// For the caller to write r to.
  virtual Residual residual() = 0;
  /// z = M⁻¹ r. Returns its largest magnitude, or NaN if it is not finite.
  virtual double precondition() = 0;
  /// Moves x, undoing the residual's `scale`, and updates r. `net` is the sum of the residuals before.
  virtual Correction correct(double* x, double scale, double net) = 0;
};

}  // namespace hearth
