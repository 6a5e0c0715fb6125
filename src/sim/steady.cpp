#include "sim/steady.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "physics/conduction/floating.hpp"
#include "scene/error.hpp"
#include "sim/irradiation.hpp"
#include "sim/steady_flow.hpp"

namespace hearth {
namespace {

constexpr double steady_accuracy = 1e-7;

using Parts = std::span<const NodePart>;

template <class Visit>
void visit_nodes(Engine& engine, const std::vector<Piece>& pieces, Visit visit) {
  const Mesh& mesh = *engine.model->mesh();
  std::vector<double> temperatures = engine.field().node_temperatures();
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Span& span : pieces[piece]) {
      const Node* node = &mesh.nodes[span.begin];
      visit(piece, Parts(&mesh.parts[node->first_part], node[1].first_part - node->first_part),
            temperatures[span.begin]);
    }
  }
  engine.backend->write_rows(0, temperatures);
}

/// Calls `visit(piece, parts, temperature)` for each cell or node of the pieces, and writes back what it changes.
template <class Visit>
void visit_pieces(Engine& engine, const std::vector<Piece>& pieces, Visit visit) {
  if (pieces.empty()) return;
  if (engine.model->mesh()) return visit_nodes(engine, pieces, visit);
  const Grid& grid = engine.model->grid();
  const int band = std::max(1, (1 << 20) / grid.columns);
  std::vector<std::vector<std::pair<std::size_t, Span>>> bands(grid.all_rows().end / band + 1);
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Span& span : pieces[piece]) bands[span.y / band].emplace_back(piece, span);
  }
  std::vector<double> rows;
  for (const auto& spans : bands) {
    if (spans.empty()) continue;
    const int first = spans.front().second.y / band * band;
    rows.resize(std::size_t(std::min(band, grid.all_rows().end - first)) * grid.columns);
    engine.backend->read_rows(first, rows);
    for (const auto& [piece, span] : spans) {
      double* row = &rows[std::size_t(span.y - first) * grid.columns];
      for_each_run(engine.model->map().row(span.y), span.begin, span.end,
                   [&, index = piece](int begin, int end, int id) {
                     for (int x = begin; x < end; ++x) {
                       const NodePart whole{grid.metric.weight(x), KindId(id)};
                       visit(index, Parts(&whole, 1), row[x]);
                     }
                   });
    }
    engine.backend->write_rows(first, rows);
  }
}

/// Of one piece, and how fast that rises with the temperature.
struct Heat {
  double enthalpy = 0;
  double capacity = 0;
};

/// If all temperatures rose by their piece's shift. A piece in which a material has no heat capacity counts by volume.
std::vector<Heat> heat_of(Engine& engine, const std::vector<Piece>& pieces, const std::vector<double>& shifts) {
  const Laws laws = engine.model->laws();
  std::vector<Heat> heats(pieces.size());
  std::vector<Heat> by_volume(pieces.size());
  std::vector<bool> lacks_capacity(pieces.size());
  const auto add = [](Heat& sum, double volume, Heat more) {
    sum = {sum.enthalpy + volume * more.enthalpy, sum.capacity + volume * more.capacity};
  };
  visit_pieces(engine, pieces, [&](std::size_t piece, Parts parts, double temperature) {
    const double shifted = temperature + shifts[piece];
    for (const auto& [volume, id] : parts) {
      const Kind& kind = engine.model->kinds()[id];
      add(heats[piece], volume, {laws.enthalpy(kind, shifted), laws.capacity(kind, shifted)});
      add(by_volume[piece], volume, {shifted, 1});
      if (kind.capacity == 0) lacks_capacity[piece] = true;
    }
  });
  for (std::size_t n = 0; n < pieces.size(); ++n) heats[n] = lacks_capacity[n] ? by_volume[n] : heats[n];
  return heats;
}

/// The shift that gives each piece this heat again, by Newton's method within a bracket.
std::vector<double> restoring_shifts(Engine& engine, const std::vector<Piece>& pieces,
                                     const std::vector<Heat>& wanted) {
  std::vector<double> shifts(pieces.size());
  std::vector<Interval> brackets(pieces.size(), {-HUGE_VAL, HUGE_VAL});
  for (int round = 0; round < (engine.model->has_varying_materials() ? 200 : 1); ++round) {
    const std::vector<Heat> heats = heat_of(engine, pieces, shifts);
    double largest_change = 0;
    for (std::size_t n = 0; n < pieces.size(); ++n) {
      auto& [low, high] = brackets[n];
      const double change = (wanted[n].enthalpy - heats[n].enthalpy) / heats[n].capacity;
      if (change == 0) continue;
      (change > 0 ? low : high) = shifts[n];
      const double newton = shifts[n] + change;
      const double next = newton == shifts[n] || (newton > low && newton < high) ? newton : (low + high) / 2;
      largest_change = std::max(largest_change, std::abs(next - std::exchange(shifts[n], next)));
    }
    if (largest_change < 1e-12) break;
  }
  return shifts;
}

SolveOutcome solve_as_switched(Engine& engine, const KeepGoing& keep_going) {
  const std::vector<Piece> pieces = floating_pieces(*engine.model);
  std::vector<Cell> pins;
  pins.reserve(pieces.size());
  for (const Piece& piece : pieces) pins.push_back({piece[piece.size() / 2].begin, piece[piece.size() / 2].y});

  const std::vector<Heat> before = heat_of(engine, pieces, std::vector<double>(pieces.size()));
  const Problem problem{{.pins = pins}, steady_accuracy};
  SolveOutcome outcome;
  // Giving a piece its heat back changes its radiation and its properties, and so calls for another solve.
  for (int round = 0; round < 100; ++round) {
    engine.backend->equations().linearise(problem.equations);
    const SolveOutcome solved = converge_with(engine, engine.model->load_values(), problem, keep_going);
    outcome = {solved.finished, outcome.iterations + solved.iterations};
    const std::vector<double> shifts = restoring_shifts(engine, pieces, before);
    visit_pieces(engine, pieces, [&](std::size_t piece, Parts, double& temperature) { temperature += shifts[piece]; });
    engine.radiate();
    if (!outcome.finished) return outcome;
    const bool is_linear = !engine.enclosure && !engine.model->has_varying_materials();
    if (is_linear || std::ranges::all_of(shifts, [](double shift) { return std::abs(shift) < 1e-4; })) {
      engine.check_properties(!pieces.empty());
      return outcome;
    }
  }
  throw RunError("the steady state did not converge: an insulated piece does not settle");
}

}  // namespace

SolveOutcome find_steady_state(Engine& engine, const KeepGoing& keep_going) {
  int iterations = 0;
  for (std::set<std::vector<bool>> tried; tried.insert(engine.model->thermostats_on()).second;) {
    const SolveOutcome outcome =
        engine.model->scene().flow ? find_steady_flow(engine, keep_going) : solve_as_switched(engine, keep_going);
    iterations += outcome.iterations;
    if (!outcome.finished || !engine.switch_thermostats()) return {outcome.finished, iterations};
  }
  throw InputError(engine.model->scene().thermostats.front().origin.says(
      "there is no steady state: a thermostat switches on and off for ever. Run to a time"));
}

}  // namespace hearth
