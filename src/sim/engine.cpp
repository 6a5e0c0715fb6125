#include "sim/engine.hpp"

#include <fmt/core.h>

#include "scene/error.hpp"

namespace hearth {

KindTotals Engine::body_totals() const {
  const std::vector<KindTotals> totals = backend->totals();
  KindTotals body;
  for (std::size_t id = 0; id < totals.size(); ++id) {
    if (model->kinds()[id].is_body()) body = body + totals[id];
  }
  return body;
}

void Engine::report_not_finite() const {
  throw RunError(fmt::format(
      "the temperatures are no longer finite at t = {:g} s. A power, flux or property is too large to compute with",
      time));
}

void Engine::check_finite() const {
  if (!std::isfinite(body_totals().sum)) report_not_finite();
}

}  // namespace hearth
