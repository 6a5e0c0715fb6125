#include "physics/conduction/step_limit.hpp"

#include <fmt/core.h>

#include <limits>

#include "kernels/physics.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

void require_capacities(const Model& model) {
  for (const Kind& kind : model.kinds()) {
    if (!kind.is_body() || kind.capacity > 0) continue;
    throw InputError(model.materials()[kind.material].origin.says(
        fmt::format("materials.{} needs a density and a specific_heat to be stepped in time. Give it both, or solve "
                    "for the steady state",
                    model.materials().names()[kind.material])));
  }
}

double row_limit(const Model& model, const std::vector<Kind>& palette, int y, std::optional<double> hottest) {
  double limit = std::numeric_limits<double>::infinity();
  const Conduction physics = model.conduction();
  // Along a stretch, areas and volumes grow alike, so its first cell stands for all.
  model.map().for_each_stretch(y, [&](int x, int, const Around& kinds) {
    const Kind& kind = palette[kinds.centre];
    if (!kind.is_body()) return;
    const double volume = physics.metric.volume({x, y});
    double total = physics.plate.loss * volume;
    for (int direction = 0; direction < physics.metric.faces(); ++direction) {
      const Face face{{x, y}, direction, kind, palette[toward(kinds, direction)]};
      const Load& h = face.beyond.h;
      const bool is_unbounded = h.changes() || h.formula != 0 || (face.beyond.emissivity > 0 && !hottest);
      total += is_unbounded ? physics.held_conductance(kind, face.cell, direction)
                            : physics.metric.area(face.cell, direction) *
                                  physics.exchange_per_area(face, hottest.value_or(0), 0).conductance;
    }
    limit = std::min(limit, kind.capacity * volume / total);
  });
  return limit;
}

/// That of the coarsest cells, in the material that warms fastest.
double limit_on_squares(const std::vector<Kind>& kinds, const Metric& metric) {
  double limit = std::numeric_limits<double>::infinity();
  for (const Kind& kind : kinds) {
    double conductivity = 0;
    for (int axis = 0; axis < metric.faces() / 2; ++axis) conductivity += 1 / kind.resistivity[axis];
    if (kind.is_body())
      limit = std::min(limit, kind.capacity * std::pow(metric.spacing[along_x], 2) / (2 * conductivity));
  }
  return limit;
}

}  // namespace

void StepLimit::assume(Interval temperatures, const Model& model) {
  temperatures_ = temperatures;
  stale_ = model.grid().all_rows();
}

std::vector<Kind> StepLimit::quickest_kinds(const Model& model) const {
  std::vector<Kind> kinds = model.kinds();
  for (Kind& kind : kinds) kind = model.materials().quickest(kind, temperatures_);
  return kinds;
}

double StepLimit::at_any_temperature(const Model& model) {
  const Rows rows = model.grid().with_neighbours(stale_).within(model.grid().all_rows());
  if (rows.empty()) return least_;
  require_capacities(model);
  const std::vector<Kind> kinds = quickest_kinds(model);
  if (model.mesh()) return limit_on_squares(kinds, model.grid().metric);
  row_limits_.resize(model.map().rows());
  for (int y = rows.begin; y < rows.end; ++y) {
    row_limits_[y] = model.map().repeats_row_below(y) ? row_limits_[y - 1] : row_limit(model, kinds, y, std::nullopt);
  }
  stale_ = {};
  return least_ = std::ranges::min(row_limits_);
}

double StepLimit::up_to(const Model& model, double hottest) {
  const double safe = at_any_temperature(model);
  if (!model.has_changing_films() || model.uses_laws() || model.mesh()) return safe;
  double limit = std::numeric_limits<double>::infinity();
  for (int y = 0; y < model.map().rows(); ++y) {
    if (!model.map().repeats_row_below(y)) limit = std::min(limit, row_limit(model, model.kinds(), y, hottest));
  }
  return limit;
}

}  // namespace hearth
