#include "sim/engine.hpp"

#include <fmt/core.h>

#include "raster/driven_faces.hpp"
#include "scene/error.hpp"

namespace hearth {

void Engine::renew_enclosure() {
  const std::vector<RadiatingFace>& faces = model->radiating_faces();
  if (enclosure && enclosure->faces() != faces) enclosure.reset();
  if (faces.empty()) return;
  if (!enclosure) enclosure = std::make_unique<Enclosure>(faces);
  enclosure->use(*model);
  radiate();
}

void Engine::renew_flow() const {
  if (!model->scene().flow) return;
  backend->flow().set_up(*model, driven_faces(*model, model->time()));
  backend->flow().measure();
}

std::vector<double> Engine::enclosing_temperatures() const {
  return enclosure ? backend->gather(enclosure->cells()) : std::vector<double>();
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the engine owns
void Engine::radiate(std::span<const double> temperatures, std::span<const double> loads) {
  if (!enclosure) return;
  solve_enclosure(temperatures, loads);
  backend->set_sources(enclosure->cells(), enclosure->sources());
}

// NOLINTNEXTLINE(readability-make-member-function-const): likewise
void Engine::solve_enclosure(std::span<const double> temperatures, std::span<const double> loads) {
  if (model->scene().flow) enclosure->set_eddy_shares(backend->gather_eddy_shares(enclosure->cells()));
  enclosure->solve(temperatures, loads);
}

void Engine::set_thermostats(std::vector<bool> are_on) {
  model->set_thermostats(std::move(are_on));
  backend->set_loads(model->load_values());
  renew_flow();  // for the fans
  radiate();
}

bool Engine::switch_thermostats() {
  std::vector<bool> next = switched(model->thermostats_on(), thermostat_margins());
  if (next == model->thermostats_on()) return false;
  set_thermostats(std::move(next));
  return true;
}

bool Engine::settle_thermostats() {
  std::size_t rounds = 0;
  while (switch_thermostats()) {
    if (++rounds <= 2 * model->thermostats_on().size()) continue;
    throw RunError(fmt::format(
        "a thermostat switches back and forth without end at t = {:g} s, since switching moves its probe across the "
        "whole band at once. Widen the band, or move the probe off the surface that it switches",
        time));
  }
  return rounds > 0;
}

void Engine::restart_record() {
  record.reset();
  if (!model->scene().run.peaks) return;
  record = {.from = time};
  record_peaks();
  add_energy(*record, field().readings(), 0);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the engine owns, if only for a moment
Readings Engine::readings_under(std::span<const double> loads) {
  const std::vector<double> before = model->load_values();
  model->set_load_values(loads);
  backend->set_loads(loads);
  Readings readings = field().readings();
  model->set_load_values(before);
  return readings;
}

void Engine::check_properties(bool stores_heat) const {
  if (!model->has_varying_materials()) return;
  const std::vector<KindTotals> totals = backend->totals();
  for (std::size_t id = 0; id < totals.size(); ++id) {
    const Kind& kind = model->kinds()[id];
    if (kind.law.count == 0 || !(totals[id].min <= totals[id].max)) continue;
    if (const auto fault = model->materials().fault_in(kind.material, {totals[id].min, totals[id].max}, stores_heat)) {
      throw RunError(*fault);
    }
  }
}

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
      "the temperatures are no longer finite at t = {:g} s. A power, flux or property is too large to compute with{}",
      time,
      model->loads().code().size() > 1 ? "; or a formula in x, y or T has no value somewhere, or gives an h below 0"
                                       : ""));
}

void Engine::check_finite() const {
  if (!std::isfinite(body_totals().sum)) report_not_finite();
}

}  // namespace hearth
