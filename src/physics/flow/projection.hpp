#pragma once

#include <span>

#include "kernels/flow/driven_face.hpp"
#include "kernels/flow/transport.hpp"
#include "linear/solver.hpp"

// Removes a velocity field's divergence (Chorin 1968):  u −= m ∇φ,  where  ∇·(m ∇φ) = ∇·u.  That is a network whose
// links are the faces' mobilities m: 1 in fluid, 0 at a wall, and nearly 0 in a fan, which thus keeps its velocity
// unless the fluid has no way through.

namespace hearth {

inline constexpr float fan_mobility = 1e-3F;

template <class Real, class Executor>
class Projection {
 public:
  Projection(const Executor& executor, const Layout& layout)
      : executor_(executor), layout_(layout), solver_(executor, layout, CycleShape::v), potential_(executor, layout) {}

  [[nodiscard]] float* mobility(int axis) const {
    return axis == along_x ? solver_.network().east : solver_.network().north;
  }

  /// `faces` are in the executor's memory.
  void set_up(const Staggered<Real>& flow, std::span<const DrivenFace> faces) {
    // A sealed pocket has no level of pressure. This tie to ground gives it one, and is far too weak to matter.
    const double side = std::max(layout_.columns, layout_.rows);
    const double tie = 1e-3 / (side * side);
    const Network network = solver_.network();
    const double ground = sum_over_cells<double>(executor_, layout_, [=] HEARTH_HD(Index i) {
      network.east[i] = flow.is_inner(i, along_x) ? 1 : 0;
      network.north[i] = flow.is_inner(i, along_y) ? 1 : 0;
      int openings = 0;
      for (const Index beyond : {i - 1, i + 1, i - flow.pitch, i + flow.pitch}) {
        openings += flow.fluid[beyond] == outside_fluid ? 1 : 0;
      }
      return network.ground[i] = flow.fluid[i] == no_fluid ? 0 : tie + 2 * openings;
    });
    const DrivenFace* face = faces.data();
    executor_.for_each(int(faces.size()), 1, [=] HEARTH_HD(int n, int) {
      if (face[n].role != DrivenFace::Role::fan) return;
      (face[n].axis == along_x ? network.east : network.north)[face[n].cell.y * flow.pitch + face[n].cell.x] =
          fan_mobility;
    });
    solver_.expire_hierarchy();
    // Most solves take one cycle of multigrid, which factors beat only on the smallest grids.
    const bool is_small = Index{layout_.columns} * layout_.rows <= 8192;
    solver_.take_network({1, ground, 1 / fan_mobility, is_small ? Solves::many : Solves::one});
  }

  /// Iterates until the error is within `tolerance`, or `share` of what it was. The pressure gains φ / `step`.
  void project(const Staggered<Real>& flow, double step, double tolerance, double share) {
    double* potential = potential_.cells();
    Residual left;
    solver_.replace_residual([&](Residual residual) { return write_inflow(flow, left = residual); });
    constexpr int most_iterations = 100;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      const double error = solver_.precondition();
      if (iteration == 0) tolerance = std::max(tolerance, std::max(share, 1e-5) * error);
      if (error > 0) solver_.correct(potential);
      if (!(error > tolerance)) break;
      // An iteration leaves about a tenth of the error. The divergence shows whether it did, for far less than a cycle.
      if (error <= 10 * tolerance && left.in_single != nullptr && largest_of(left) <= tolerance) break;
    }
    const Network network = solver_.network();
    const auto per_step = Real(1 / step);
    for_each_cell(executor_, layout_, [=] HEARTH_HD(Index i) {
      if (flow.fluid[i] == no_fluid) return;
      flow.pressure[i] += Real(potential[i]) * per_step;
      HEARTH_UNROLL
      for (int axis = along_x; axis <= along_y; ++axis) {
        const Index ahead = flow.stride(axis);
        const float link =
            flow.fluid[i + ahead] == outside_fluid ? 2 : (axis == along_x ? network.east : network.north)[i];
        flow.velocity[axis][i] += link * Real(potential[i] - potential[i + ahead]);
        if (flow.fluid[i - ahead] == outside_fluid) flow.velocity[axis][i - ahead] -= 2 * Real(potential[i]);
      }
    });
  }

  // These are public only because of their device lambdas.

  [[nodiscard]] double largest_of(Residual residual) const {
    const auto size_at = [=] HEARTH_HD(Index i) { return SumAndLargest{0, std::fabs(residual.in_single[i])}; };
    return sum_over_cells<SumAndLargest>(executor_, layout_, size_at).largest / residual.scale;
  }

  SumAndLargest write_inflow(const Staggered<Real>& flow, Residual residual) {
    double* potential = potential_.cells();
    return sum_over_cells<SumAndLargest>(executor_, layout_, [=] HEARTH_HD(Index i) {
      const Real inflow = flow.fluid[i] == no_fluid ? 0 : -flow.outflow(i);
      residual.set(i, inflow);
      potential[i] = 0;
      return SumAndLargest{inflow, std::fabs(inflow)};
    });
  }

 private:
  const Executor& executor_;
  Layout layout_;
  NetworkSolver<Executor> solver_;
  GridArray<double, Executor> potential_;
};

}  // namespace hearth
