#pragma once

#include <memory>
#include <vector>

#include "device/cpu/threads.hpp"
#include "linear/solver.hpp"
#include "physics/conduction/balances.hpp"
#include "raster/model.hpp"

namespace hearth {

/// The heat balance of every node of a fitted grid, as a network of conductances.
template <class Executor>
class FiniteElements final : public Balances<Executor, Nodes, Nodes, GraphSolver<Executor>> {
 public:
  FiniteElements(const Executor& executor, const Model& model)
      : FiniteElements::Balances(executor, Nodes::layout_for(model.mesh()->node_count())),
        metric_(model.grid().metric) {
    const Mesh& mesh = *model.mesh();
    const Grid& grid = model.grid();
    const std::size_t count = this->layout().at(0, this->layout().rows);
    const double per_metre = model.laws().per_metre;
    std::vector<unsigned> first_links(count + 1, unsigned(mesh.nodes.back().first_link));
    std::vector<Position> positions(count);
    cpu::for_each_in_parallel(mesh.node_count(), 4096, [&](int n) {
      const auto index = [&](Axis axis) { return float(grid.index_at(axis, mesh.nodes[n].at[axis] * per_metre)); };
      first_links[n] = mesh.nodes[n].first_link;
      positions[n] = {index(along_x), index(along_y), grid.has_depth() ? index(along_z) : 0};
    });
    first_links_.assign(executor, first_links);
    graph_ = {unsigned(mesh.links.size()),
              first_links_.data(),
              links_.reserve(executor, mesh.links.size()),
              ground_.reserve(executor, count),
              positions_.assign(executor, positions),
              grid.axes()};
    this->solver().use(graph_);
  }

  void use(const Nodes& nodes) override { this->unknowns() = nodes; }

  void linearise(const Linearisation& equations) override {
    const Executor& executor = this->executor();
    const double rate = equations.rate;
    const Nodes nodes = this->unknowns();
    const GivenGraph graph = graph_;
    const Metric metric = metric_;
    const auto describe = [=] HEARTH_HD(int x, int y) {
      const int n = Nodes::at({x, y});
      if (n >= nodes.count) return Conductances{};
      const bool is_held = nodes.nodes[n].is_held;
      const double own = nodes.temperature_at(n);
      for (int i = nodes.nodes[n].first_link; i < nodes.nodes[n + 1].first_link; ++i) {
        const NodeLink& link = nodes.links[i];
        graph.links[i] = {link.to,
                          is_held || nodes.nodes[link.to].is_held ? 0 : float(nodes.through(link, own).conductance)};
      }
      if (is_held) return Conductances{};
      Conductances node = as_on_squares(nodes, n, metric);
      node.outside = larger(0.0, nodes.inflows(n).outside.conductance);
      node.add_storage(rate > 0 ? rate * nodes.capacity(n, own) : 0);
      graph.ground[n] = node.ground;
      return node;
    };
    const auto found = executor.template reduce<Conductances>(Nodes::width, this->layout().rows, describe);

    const Cell* pinned = pins_.assign(executor, equations.pins);
    executor.for_each(int(equations.pins.size()), 1, [=] HEARTH_HD(int n, int) {
      const int node = Nodes::at(pinned[n]);
      graph.ground[node] += as_on_squares(nodes, node, metric).strongest;
    });
    this->take_network(equations, found, Solves::one);
  }

  /// The extremes that a uniform grid would have here. The mesh's own say more of its thinnest triangles than of how
  /// weakly a part of the body is tied.
  HEARTH_HD static Conductances as_on_squares(const Nodes& nodes, int n, const Metric& metric) {
    const double own = nodes.temperature[n];
    const double depth =
        metric.spacing[along_z] * (metric.is_axisymmetric ? 0.5 + nodes.nodes[n].at.x / metric.spacing[along_x] : 1);
    Conductances extremes;
    const auto note = [&](double conductance) {
      extremes.weakest = smaller(extremes.weakest, conductance > 0 ? conductance : HUGE_VAL);
    };
    nodes.for_each_part(n, [&](const Kind& kind, double) {
      for (int axis = 0; axis < metric.faces() / 2; ++axis) {
        const double conductance = depth * nodes.laws.conductivity(kind, Axis(axis), own, own);
        extremes.strongest = larger(extremes.strongest, conductance);
        note(conductance);
      }
    });
    const double face = depth * metric.spacing[along_x];
    nodes.for_each_facet(
        n, [&](const NodeFacet& facet) { note(nodes.through(facet, n, own).conductance / facet.area * face); });
    if (nodes.nodes[n].contact > 0) note(face / nodes.nodes[n].contact);
    return extremes;
  }

 private:
  Metric metric_;
  GivenGraph graph_;
  List<unsigned, Executor> first_links_;
  List<Link, Executor> links_;
  List<double, Executor> ground_;
  List<Position, Executor> positions_;
  List<Cell, Executor> pins_;
};

}  // namespace hearth
