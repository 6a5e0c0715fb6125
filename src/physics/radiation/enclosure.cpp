// Grey diffuse surfaces as a network (Oppenheim 1956). Per area, a face at T with the radiosity J gains
//
//   q  =  Σ_j F_j (J_j − J)  =  (J − σT⁴) / R,     R = (1 − ε) / (ε · its outline's share),
//
// and conducts that away to both sides, since it stores nothing. What one face gains another loses, so energy is exact.

#include "physics/radiation/enclosure.hpp"

#include <Eigen/IterativeLinearSolvers>
#include <cmath>
#include <map>

#include "physics/radiation/exchange_areas.hpp"

namespace hearth {
namespace {

constexpr int no_cell = -1;

double emissive_power(double celsius) { return stefan_boltzmann * fourth_power(celsius); }
double kelvin_of(double celsius) { return std::max(1.0, std::abs(celsius + kelvin_at_zero)); }
double slope_of_emission(double celsius) { return 4 * stefan_boltzmann * std::pow(kelvin_of(celsius), 3); }
/// Of a black body that emits this much.
double radiant_temperature(double power) {
  return std::copysign(std::sqrt(std::sqrt(std::abs(power) / stefan_boltzmann)), power) - kelvin_at_zero;
}

}  // namespace

struct Enclosure::Network {
  /// Σ_j F_j (J_j − J) for each face. In differences, so that equal radiosities exchange exactly nothing.
  [[nodiscard]] Eigen::VectorXd gains() const {
    Eigen::VectorXd gains = Eigen::VectorXd::Zero(radiosity.size());
    for (const auto [first, second, area] : areas) {
      const double passed = area * (radiosity[second] - radiosity[first]);
      gains[first] += passed;
      gains[second] -= passed;
    }
    return gains;
  }

  std::vector<ExchangeArea> areas;
  Eigen::SparseMatrix<double> matrix;  // the lower half
  Eigen::VectorXd seen;                // Σ_j F_j
  Eigen::VectorXd radiosity;
};

/// One face. All is per area.
struct Enclosure::Node {
  /// What enters from one side, as the face's temperature drives it.
  [[nodiscard]] Exchange from_clear_side(std::span<const double> temperatures) const {
    return Exchange{temperatures[clear_cell] - temperature, 1} * (1 / to_clear);
  }
  [[nodiscard]] Exchange from_beyond(const VaryingConduction& physics, std::span<const double> temperatures) const {
    if (opaque_cell != no_cell) return Exchange{temperatures[opaque_cell] - temperature, 1} * (1 / to_beyond);
    if (beyond->role == Role::insulated || is_held) return {};
    return physics.from_surroundings(face(), temperature, to_beyond);
  }

  void find_resistances(const VaryingConduction& physics, std::span<const double> temperatures) {
    to_beyond = clear->contact[direction];
    to_clear = physics.resistance(face(), temperatures[clear_cell], temperatures[clear_cell]) - to_beyond;
    if (opaque_cell == no_cell) return;
    const Face back{cell.beyond(direction), opposite(direction), *beyond, *clear, eddy_shares[1]};
    to_beyond += physics.resistance(back, temperatures[opaque_cell], temperatures[opaque_cell]);
  }
  [[nodiscard]] Face face() const { return {cell, direction, *clear, *beyond, eddy_shares[0], eddy_shares[1]}; }

  const Kind* clear = nullptr;
  const Kind* beyond = nullptr;
  Cell cell;
  int direction = 0;
  int clear_cell = no_cell;  // in cells()
  int opaque_cell = no_cell;
  double eddy_shares[2] = {};     // in those two
  double to_clear = 0;            // the resistance to that cell's centre
  double to_beyond = 0;           // to the other's, or to the surroundings' condition; with any contact
  double surface_resistance = 0;  // R
  bool is_held = false;
  double temperature = NAN;
};

Enclosure::Enclosure(std::vector<RadiatingFace> faces)
    : faces_(std::move(faces)), network_(std::make_unique<Network>()) {
  const auto count = Eigen::Index(faces_.size());
  Network& network = *network_;
  network.areas = exchange_areas(faces_);
  network.seen.setZero(count);
  std::vector<Eigen::Triplet<double>> entries;
  for (const auto [first, second, area] : network.areas) {
    entries.emplace_back(second, first, -area);
    network.seen[first] += area;
    network.seen[second] += area;
  }
  for (int n = 0; n < count; ++n) entries.emplace_back(n, n, 1);
  network.matrix.resize(count, count);
  network.matrix.setFromTriplets(entries.begin(), entries.end());
}

Enclosure::~Enclosure() = default;

void Enclosure::use(const Model& model) {
  model_ = &model;
  nodes_.clear();
  cells_.clear();
  std::map<Cell, int> places;
  const auto place_of = [&](Cell cell) {
    const auto [entry, is_new] = places.try_emplace(cell, cells_.size());
    if (is_new) cells_.push_back(cell);
    return entry->second;
  };
  for (const auto& [cell, direction, emissivity, share] : faces_) {
    const Cell other = cell.beyond(direction);
    Node& node = nodes_.emplace_back(Node{&model.kinds()[model.map().at(cell)], &model.kinds()[model.map().at(other)],
                                          cell, direction, place_of(cell)});
    if (node.beyond->is_body()) node.opaque_cell = place_of(other);
    node.is_held = node.beyond->role == Role::held && node.clear->contact[direction] == 0;
    node.surface_resistance = std::max(1 - emissivity, 1e-6) / (emissivity * share);
  }
  network_->radiosity.resize(0);
}

void Enclosure::set_eddy_shares(std::span<const float> shares) {
  for (Node& node : nodes_) {
    node.eddy_shares[0] = shares[node.clear_cell];
    if (node.opaque_cell != no_cell) node.eddy_shares[1] = shares[node.opaque_cell];
  }
}

void Enclosure::solve(std::span<const double> temperatures, std::span<const double> loads) {
  VaryingConduction physics{model_->conduction()};
  physics.loads = loads.data();
  Eigen::VectorXd& radiosity = network_->radiosity;
  const bool starts_afresh = radiosity.size() == 0 || !radiosity.allFinite();
  radiosity.resize(Eigen::Index(nodes_.size()));
  for (int n = 0; n < radiosity.size(); ++n) {
    Node& node = nodes_[n];
    node.find_resistances(physics, temperatures);
    if (starts_afresh)
      node.temperature = temperatures[node.opaque_cell != no_cell ? node.opaque_cell : node.clear_cell];
    if (node.is_held) node.temperature = physics.held_temperature(node.face());
    if (starts_afresh) radiosity[n] = emissive_power(node.temperature);
  }
  // The error after a step is about the square of its change.
  for (int step = 0; step < 200 && improve(physics, temperatures) > 1e-5; ++step) {
  }
  share_out(physics, temperatures);
}

double Enclosure::improve(const VaryingConduction& physics, std::span<const double> temperatures) {
  Network& network = *network_;
  const auto count = Eigen::Index(nodes_.size());
  // Linearised, a face whose radiosity rises by dJ gains  gain + ground · dJ,  and conducts  conduction.
  Eigen::VectorXd gain(count);
  Eigen::VectorXd ground(count);
  std::vector<Exchange> conduction(count);
  for (int n = 0; n < count; ++n) {
    const Node& node = nodes_[n];
    const Exchange clear = node.from_clear_side(temperatures);
    const Exchange beyond = node.from_beyond(physics, temperatures);
    conduction[n] = {clear.inflow + beyond.inflow, clear.conductance + beyond.conductance};
    const double yield = node.is_held ? 0 : slope_of_emission(node.temperature) / conduction[n].conductance;
    ground[n] = 1 / (node.surface_resistance + yield);
    gain[n] = ground[n] * (network.radiosity[n] - emissive_power(node.temperature) - yield * conduction[n].inflow);
  }
  if (!gain.allFinite()) {  // the run has broken, which its caller will find
    network.radiosity.setConstant(NAN);
    return 0;
  }
  network.matrix.diagonal() = network.seen + ground;
  Eigen::ConjugateGradient<Eigen::SparseMatrix<double>> solver(network.matrix);
  const Eigen::VectorXd rise = solver.setTolerance(1e-7).solve(network.gains() - gain);
  network.radiosity += rise;

  double largest = 0;
  for (int n = 0; n < count; ++n) {
    Node& node = nodes_[n];
    if (node.is_held) continue;
    // The answer lies between what conduction alone and radiation alone would give. A tangent may leave that far
    // behind.
    const double conducted = node.temperature + conduction[n].inflow / conduction[n].conductance;
    const double radiant = radiant_temperature(network.radiosity[n]);
    const double next = conducted + (gain[n] + ground[n] * rise[n]) / conduction[n].conductance;
    largest = std::max(largest, std::abs(next - node.temperature) / kelvin_of(node.temperature));
    node.temperature = std::clamp(next, std::min(conducted, radiant), std::max(conducted, radiant));
  }
  return largest;
}

void Enclosure::share_out(const VaryingConduction& physics, std::span<const double> temperatures) {
  const Eigen::VectorXd gains = network_->gains();
  sources_.assign(cells_.size(), {});
  face_sources_.clear();
  for (int n = 0; n < gains.size(); ++n) {
    const Node& node = nodes_[n];
    const Face face = node.face();
    const double area = physics.metric.area(face.cell, face.direction);
    const bool has_opaque_cell = node.opaque_cell != no_cell;
    const Exchange clear = node.from_clear_side(temperatures);
    const double unradiated = physics
                                  .exchange_per_area(face, temperatures[node.clear_cell],
                                                     has_opaque_cell ? temperatures[node.opaque_cell] : 0)
                                  .inflow;
    const double to_cell = -clear.inflow - unradiated;
    const bool is_insulated = node.beyond->role == Role::insulated;
    face_sources_.push_back(
        {face.cell, face.direction, area * to_cell, area * (gains[n] - to_cell),
         is_insulated ? 0 : area * (-clear.inflow - gains[n]),
         has_opaque_cell ? node.temperature : node.temperature + (-clear.inflow - gains[n]) * node.to_beyond});

    // If both cells warm by 1 K, the face sends out this much more, which each side supplies by its conductance. The
    // slope is the hotter one's, so that a cell does not overshoot what shines on it.
    const double beyond = node.from_beyond(physics, temperatures).conductance;
    const double both = clear.conductance + beyond;
    const double irradiation = network_->radiosity[n] + gains[n] / network_->seen[n];
    const double radiative = slope_of_emission(std::max(node.temperature, radiant_temperature(irradiation))) /
                             (node.surface_resistance + 1 / network_->seen[n]);
    const double more =
        node.is_held ? 0 : radiative * (has_opaque_cell ? both : clear.conductance) / (both + radiative);
    const auto add = [&](int cell, double watts, double conductance) {
      const double slope = area * more * conductance / both;
      sources_[cell] = {sources_[cell].power + watts + slope * temperatures[cell], sources_[cell].conductance + slope};
    };
    add(node.clear_cell, face_sources_.back().to_cell, clear.conductance);
    if (has_opaque_cell) add(node.opaque_cell, face_sources_.back().to_beyond, beyond);
  }
}

}  // namespace hearth
