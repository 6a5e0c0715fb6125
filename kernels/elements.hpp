#pragma once

#include "kernels/laws.hpp"
#include "kernels/layout.hpp"

// The heat balance of one node of a fitted grid, by linear finite elements with lumped capacities:
//
//   Σ_parts V dH/dt = Σ_links G (T_beyond − T)  +  Σ_facets A flux(T)  +  Σ_parts V q
//
// Temperatures are at the corners of triangles, each of one kind. On whole cells this is the five-point scheme again
// (Baliga and Patankar 1980, "A new finite-element formulation for convection-diffusion problems"). In three dimensions
// each layer makes prisms of the triangles, and a node conducts along z through the area that is nearest to it.

namespace hearth {

/// A node's share of the triangles of one kind round it.
struct NodePart {
  double volume = 0;
  KindId kind = 0;
};

/// Along an edge, or across a contact. Its shares run up to the next link's.
struct NodeLink {
  int to = 0;
  int first_share = 0;
  double conductance = 0;  // through all that has no law
};

/// The part of a link that runs through one kind with a law.
struct LinkShare {
  KindId kind = 0;
  double shape[3] = {};  // for each Axis: the conductance over k
};

/// A node's share of the surface that faces one kind of surroundings.
struct NodeFacet {
  double area = 0;
  double contact = 0;  // in m²K/W
  KindId outside = 0;
  std::int8_t inward = 0;  // the step along z into the body, if it lies across z
  int edge = 0;            // 3 × its triangle + the corner at which it starts
  int layer = 0;
};

/// Its parts, links and facets run up to the next node's.
struct Node {
  Location at;
  int first_part = 0;
  int first_link = 0;
  int first_facet = 0;
  bool is_held = false;  // it then takes its surroundings' temperature, and is no unknown
  float contact = 0;     // the greatest resistance of a contact with another node
};

/// All nodes, with what is needed to balance one. It owns nothing.
///
/// For Balances, node n is the Cell (n % width, n / width).
struct Nodes {
  static constexpr bool follows_laws = true;
  static constexpr int width = 256;

  int count = 0;
  const Node* nodes = nullptr;
  const NodePart* parts = nullptr;
  const NodeLink* links = nullptr;
  const LinkShare* shares = nullptr;
  const NodeFacet* facets = nullptr;
  const Kind* palette = nullptr;
  const double* loads = nullptr;
  const double* temperature = nullptr;
  Laws laws;
  Plate plate;

  static Layout layout_for(int count) { return {width, (count + width - 1) / width, 0, width}; }

  void use(const Kind* kinds, const double* load_values, const double* temperatures, const Laws& tables,
           const Plate& faces) {
    *this = {count, nodes, parts, links, shares, facets, kinds, load_values, temperatures, tables, faces};
  }

  template <class Visit>
  HEARTH_HD void for_each_part(int n, Visit visit) const {
    for (int i = nodes[n].first_part; i < nodes[n + 1].first_part; ++i) visit(palette[parts[i].kind], parts[i].volume);
  }
  template <class Visit>
  HEARTH_HD void for_each_facet(int n, Visit visit) const {
    for (int i = nodes[n].first_facet; i < nodes[n + 1].first_facet; ++i) visit(facets[i]);
  }
  [[nodiscard]] HEARTH_HD bool holds(const NodeFacet& facet) const {
    return palette[facet.outside].role == Role::held && facet.contact == 0;
  }

  /// Where two held surfaces meet, it is their mean.
  [[nodiscard]] HEARTH_HD double temperature_at(int n) const {
    if (!nodes[n].is_held) return temperature[n];
    double mean = 0;
    int held = 0;
    for_each_facet(n, [&](const NodeFacet& facet) {
      if (holds(facet)) mean += (laws.value(palette[facet.outside].temperature, loads, nodes[n].at) - mean) / ++held;
    });
    return mean;
  }

  [[nodiscard]] HEARTH_HD Exchange through(const NodeLink& link, double own) const {
    const double beyond = temperature_at(link.to);
    double conductance = link.conductance;
    for (int i = link.first_share; i < (&link + 1)->first_share; ++i) {
      HEARTH_KEEP_LOOP
      for (int axis = 0; axis < 3; ++axis) {
        const double shape = shares[i].shape[axis];
        if (shape != 0) conductance += shape * laws.conductivity(palette[shares[i].kind], Axis(axis), own, beyond);
      }
    }
    return Exchange{beyond - own, 1} * conductance;
  }
  /// Nothing for a facet that holds its node.
  [[nodiscard]] HEARTH_HD Exchange through(const NodeFacet& facet, int n, double own) const {
    const Kind& outside = palette[facet.outside];
    if (outside.role == Role::insulated || holds(facet)) return {};
    return laws.from_surroundings(outside, 1, loads, nodes[n].at, own, facet.contact) * facet.area;
  }

  [[nodiscard]] HEARTH_HD Inflows inflows(int n) const {
    const double own = temperature_at(n);
    Inflows sum;
    for_each_part(n, [&](const Kind& kind, double volume) {
      sum.add_outside(Exchange{kind.power.at(loads) * volume, 0});
      sum.add_outside(
          (laws.from_plate(plate, loads, nodes[n].at, own) + laws.local_power(kind, loads, nodes[n].at, own)) * volume);
    });
    for_each_facet(n, [&](const NodeFacet& facet) { sum.add_outside(through(facet, n, own)); });
    for (int i = nodes[n].first_link; i < nodes[n + 1].first_link; ++i) {
      const Exchange passed = through(links[i], own);
      nodes[links[i].to].is_held ? sum.add_outside(passed) : sum.add_link(passed);
    }
    return sum;
  }
  [[nodiscard]] HEARTH_HD double net_inflow(int n) const {
    const Inflows sum = inflows(n);
    return sum.outside.inflow + sum.conducted.inflow;
  }

  /// In J, and how fast it rises with the temperature.
  [[nodiscard]] HEARTH_HD double enthalpy(int n, double at) const {
    double sum = 0;
    for_each_part(n, [&](const Kind& kind, double volume) { sum += volume * laws.enthalpy(kind, at); });
    return sum;
  }
  [[nodiscard]] HEARTH_HD double capacity(int n, double at) const {
    double sum = 0;
    for_each_part(n, [&](const Kind& kind, double volume) { sum += volume * laws.capacity(kind, at); });
    return sum;
  }
  /// On a border between materials it takes Newton's method, within a bracket.
  [[nodiscard]] HEARTH_HD double temperature_with(int n, double joules, double guess) const {
    const NodePart& first = parts[nodes[n].first_part];
    if (nodes[n + 1].first_part == nodes[n].first_part + 1 && palette[first.kind].law.count > 0) {
      return laws.temperature_for(palette[first.kind], joules / first.volume);
    }
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    for (int iteration = 0; iteration < 200; ++iteration) {
      const double change = (joules - enthalpy(n, guess)) / capacity(n, guess);
      (change > 0 ? low : high) = guess;
      const double newton = guess + change;
      if (!(std::fabs(change) > 1e-15 * std::fabs(guess))) return newton;
      guess = newton > low && newton < high ? newton : (low + high) / 2;
      if (guess == low || guess == high) break;
    }
    return guess;
  }

  // The rest is as in Cells.

  [[nodiscard]] HEARTH_HD static int at(Cell cell) { return cell.y * width + cell.x; }
  [[nodiscard]] HEARTH_HD bool is_unknown(Cell cell) const { return at(cell) < count && !nodes[at(cell)].is_held; }
  [[nodiscard]] HEARTH_HD Inflows inflows(Cell cell) const { return inflows(at(cell)); }
  [[nodiscard]] HEARTH_HD double net_inflow(Cell cell) const { return net_inflow(at(cell)); }
  [[nodiscard]] HEARTH_HD double capacity(Cell cell) const {
    double sum = 0;
    for_each_part(at(cell), [&](const Kind& kind, double volume) { sum += volume * kind.capacity; });
    return sum;
  }
  [[nodiscard]] HEARTH_HD bool has_law(Cell cell) const {
    bool any = false;
    if (laws.are_used && is_unknown(cell)) {
      for_each_part(at(cell),
                    [&](const Kind& kind, double) { any = any || (kind.law.count > 0 && kind.capacity > 0); });
    }
    return any;
  }
  [[nodiscard]] HEARTH_HD double heat(Cell cell, double own) const {
    return has_law(cell) ? enthalpy(at(cell), own) / capacity(cell) : own;
  }
  [[nodiscard]] HEARTH_HD double heat_slope(Cell cell, double own) const {
    return has_law(cell) ? capacity(at(cell), own) / capacity(cell) : 1;
  }
  [[nodiscard]] HEARTH_HD double temperature_for(Cell cell, double heat) const {
    return has_law(cell) ? temperature_with(at(cell), heat * capacity(cell), temperature[at(cell)]) : heat;
  }
};

}  // namespace hearth
