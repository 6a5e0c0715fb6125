#include "sim/steady.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "model/floating.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

constexpr double relative_residual = 1e-8;
constexpr double imbalance = 2e-10;
// Once the iterations have brought the imbalance this low, one shift of the whole body removes the rest.
constexpr double imbalance_to_cancel = 1e-7;
constexpr int most_iterations = 5000;

/// Calls `visit(piece, kind, temperature)` for each cell of the pieces, and writes back what it changes.
template <class Visit>
void visit_pieces(Engine& engine, const std::vector<Piece>& pieces, Visit visit) {
  const Grid& grid = engine.model->grid();
  const int band = std::max(1, (1 << 20) / grid.columns);
  std::vector<std::vector<std::pair<std::size_t, Span>>> bands(grid.rows / band + 1);
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Span& span : pieces[piece]) bands[span.y / band].emplace_back(piece, span);
  }
  std::vector<double> rows;
  for (const auto& spans : bands) {
    if (spans.empty()) continue;
    const int first = spans.front().second.y / band * band;
    rows.resize(std::size_t(std::min(band, grid.rows - first)) * grid.columns);
    engine.backend->read_rows(first, rows);
    for (const auto& [piece, span] : spans) {
      double* row = &rows[std::size_t(span.y - first) * grid.columns];
      for_each_run(engine.model->map().row(span.y), span.begin, span.end,
                   [&, index = piece](int begin, int end, int id) {
                     for (int x = begin; x < end; ++x) visit(index, engine.model->kinds()[id], row[x]);
                   });
    }
    engine.backend->write_rows(first, rows);
  }
}

/// By heat capacity; or by area, for a piece in which a material has none.
std::vector<double> mean_temperatures(Engine& engine, const std::vector<Piece>& pieces) {
  struct Sums {
    double heat = 0;
    double capacity = 0;
    double temperature = 0;
    double cells = 0;
    bool lacks_capacity = false;
  };
  std::vector<Sums> sums(pieces.size());
  visit_pieces(engine, pieces, [&](std::size_t piece, const Kind& kind, double temperature) {
    Sums& sum = sums[piece];
    sum = {sum.heat + kind.capacity * temperature, sum.capacity + kind.capacity, sum.temperature + temperature,
           sum.cells + 1, sum.lacks_capacity || kind.capacity == 0};
  });
  std::vector<double> means;
  means.reserve(sums.size());
  for (const Sums& sum : sums)
    means.push_back(sum.lacks_capacity ? sum.temperature / sum.cells : sum.heat / sum.capacity);
  return means;
}

/// Rounds of conjugate gradients, each from the true residual. With radiation each is a step of Newton's method.
SteadyOutcome converge(Engine& engine, std::span<const Cell> pins, const KeepGoing& keep_going) {
  Equations& equations = engine.backend->equations();
  const bool radiates = engine.model->radiates();
  SteadyOutcome outcome;
  equations.linearise(0, pins);
  for (bool first_round = true;; first_round = false) {
    const Balance balance = equations.measure();
    if (!std::isfinite(balance.residual)) engine.report_not_finite();
    const double residual_goal = std::max(relative_residual * balance.right_side, balance.residual_floor);
    if (balance.residual <= residual_goal &&
        std::abs(balance.net) <= std::max(imbalance * balance.inflow, balance.net_floor)) {
      outcome.finished = true;
      return outcome;
    }
    if (outcome.iterations >= most_iterations) {
      throw RunError(
          fmt::format("the steady state did not converge: after {} iterations the residual is {:.1e}, where "
                      "{:.1e} is needed",
                      outcome.iterations, balance.residual, residual_goal));
    }
    if (radiates && !first_round) equations.linearise(0, pins);
    if (radiates || first_round) equations.build_hierarchy();

    // There is no use in solving a linearisation much better than it stands for the radiation.
    const double enough = radiates ? 1e-3 * balance.residual : 0;
    const double net_goal = std::max(imbalance_to_cancel * balance.inflow, balance.net_floor);
    Progress progress;
    bool restart = true;
    do {
      if (keep_going && !keep_going()) return outcome;
      progress = equations.iterate(std::exchange(restart, false));
    } while (++outcome.iterations < most_iterations && progress.residual > enough &&
             (progress.residual > residual_goal / 2 || std::abs(progress.net) > net_goal));
    equations.cancel_net_inflow(progress.net);
  }
}

}  // namespace

SteadyOutcome find_steady_state(Engine& engine, const KeepGoing& keep_going) {
  const std::vector<Piece> pieces = floating_pieces(*engine.model);
  std::vector<Cell> pins;
  pins.reserve(pieces.size());
  for (const Piece& piece : pieces) pins.push_back({piece[piece.size() / 2].begin, piece[piece.size() / 2].y});

  const std::vector<double> before = mean_temperatures(engine, pieces);
  const SteadyOutcome outcome = converge(engine, pins, keep_going);
  const std::vector<double> after = mean_temperatures(engine, pieces);
  visit_pieces(engine, pieces, [&](std::size_t piece, const Kind&, double& temperature) {
    temperature += before[piece] - after[piece];
  });
  return outcome;
}

}  // namespace hearth
