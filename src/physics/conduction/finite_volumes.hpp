#pragma once

#include <memory>

#include "kernels/varying.hpp"
#include "linear/solver.hpp"
#include "physics/conduction/balances.hpp"

namespace hearth {

/// The heat balance of every cell of a uniform grid, as a network of conductances.
template <class Executor, class Physics>
class FiniteVolumes final : public Balances<Executor, Cells<double>, Cells<double, Physics>, NetworkSolver<Executor>> {
 public:
  using FiniteVolumes::Balances::Balances;

  void use(const Cells<double>& cells) override { this->unknowns() = with_physics<Physics>(cells); }

  void linearise(const Linearisation& equations) override {
    const Executor& executor = this->executor();
    const double rate = equations.rate;
    const Cells<double, Physics> cells = this->unknowns();
    const Network network = this->solver().network();
    const auto describe = [=] HEARTH_HD(int x, int y) {
      const Cell here{x, y};
      const Index i = cells.at(here);
      double links[Physics::most_faces] = {};
      Conductances cell;
      if (cells.is_unknown(here)) {
        cell.outside = cells.through_volume(here).conductance;
        cells.for_each_face(here, [&](const Face& face, Exchange exchange) {
          links[face.direction] = face.beyond.is_body() ? exchange.conductance : 0;
          cell.outside += face.beyond.is_body() ? 0 : exchange.conductance;
          cell.strongest = larger(cell.strongest, links[face.direction]);
          cell.weakest = smaller(cell.weakest, exchange.conductance > 0 ? exchange.conductance : HUGE_VAL);
        });
        cell.add_storage(rate * cells.capacity(here) * cells.heat_slope(here, cells.temperature[i]));
      }
      network.east[i] = float(links[east]);
      network.north[i] = float(links[north]);
      if (cells.has_depth()) network.front[i] = float(links[Physics::most_faces - 1]);
      network.ground[i] = cell.ground;
      return cell;
    };
    const auto found = executor.template reduce<Conductances>(this->layout().columns, this->layout().rows, describe);

    const Cell* pinned = pins_.assign(executor, equations.pins);
    executor.for_each(int(equations.pins.size()), 1, [=] HEARTH_HD(int n, int) {
      network.ground[cells.at(pinned[n])] += cells.held_conductance(cells.kind_at(pinned[n]), pinned[n], north);
    });
    this->take_network(equations, found,
                       cells.sources != nullptr || !equations.recur ? Solves::one : Solves::perhaps_more);
  }

 private:
  List<Cell, Executor> pins_;
};

template <class Executor>
std::unique_ptr<EquationsOf<Cells<double>>> make_finite_volumes(const Executor& executor, const Layout& layout,
                                                                bool uses_laws) {
  if (uses_laws) return std::make_unique<FiniteVolumes<Executor, VaryingConduction>>(executor, layout);
  if (layout.has_depth()) return std::make_unique<FiniteVolumes<Executor, ConductionInDepth>>(executor, layout);
  return std::make_unique<FiniteVolumes<Executor, Conduction>>(executor, layout);
}

}  // namespace hearth
