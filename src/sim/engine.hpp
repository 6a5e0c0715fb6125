#pragma once

#include <cstdint>
#include <memory>

#include "backend/backend.hpp"
#include "measure/run_record.hpp"
#include "physics/control/thermostats.hpp"
#include "physics/radiation/enclosure.hpp"

namespace hearth {

/// What the ways of stepping and solving all work on: a model, its temperatures and its clock.
struct Engine {
  std::unique_ptr<Model> model;
  std::unique_ptr<Backend> backend;
  std::unique_ptr<Enclosure> enclosure;  // if surfaces exchange radiation
  std::optional<RunRecord> record;
  double time = 0;
  std::int64_t steps = 0;

  /// Moves the clock and the values that follow it. Throws RunError, and moves nothing, if one is not finite there.
  void set_clock(double moment) {
    if (model->loads().any_varies() || model->scene().flow) {
      model->set_time(moment);
      backend->set_loads(model->load_values());
    }
    time = moment;
  }
  [[nodiscard]] Field field() const {
    return {*model, *backend, enclosure ? enclosure->face_sources() : FaceSources{}};
  }

  /// To be called when the back end has loaded a changed model.
  void renew_physics() {
    renew_flow();
    renew_enclosure();
  }
  void renew_enclosure();
  void renew_flow() const;
  /// The temperatures that the enclosure needs; none if there is none.
  [[nodiscard]] std::vector<double> enclosing_temperatures() const;
  void solve_enclosure(std::span<const double> temperatures, std::span<const double> loads);
  /// Gives the back end the radiation that goes with these, or with the present ones.
  void radiate(std::span<const double> temperatures, std::span<const double> loads);
  void radiate() { radiate(enclosing_temperatures(), model->load_values()); }

  [[nodiscard]] Margins thermostat_margins() const { return margins_of(field()); }
  void set_thermostats(std::vector<bool> are_on);
  /// Switches those that are due, and returns whether any was.
  bool switch_thermostats();
  /// The same until none is due. Throws RunError if that never ends.
  bool settle_thermostats();

  /// Starts the record afresh, if the scene asks for one.
  void restart_record();
  /// With these values for the loads.
  [[nodiscard]] Readings readings_under(std::span<const double> loads);
  void record_peaks() {
    if (record) note_peaks(*record, field().readings(), time);
  }

  /// Of all cells of the body.
  [[nodiscard]] KindTotals body_totals() const;
  /// Throws RunError if a material has reached a temperature at which its formula fails.
  void check_properties(bool stores_heat = true) const;
  /// Throws RunError, naming the time.
  [[noreturn]] void report_not_finite() const;
  void check_finite() const;
};

}  // namespace hearth
