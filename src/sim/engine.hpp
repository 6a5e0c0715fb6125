#pragma once

#include <cstdint>
#include <memory>

#include "model/backend.hpp"

namespace hearth {

/// What the ways of stepping and solving all work on: a model, its temperatures and its clock.
struct Engine {
  std::unique_ptr<Model> model;
  std::unique_ptr<Backend> backend;
  double time = 0;
  std::int64_t steps = 0;

  /// Gives the back end the values that follow the clock, as they are at `moment`.
  void drive_at(double moment) {
    if (model->drives_in_use().empty()) return;
    model->set_time(moment);
    backend->load_drives();
  }
  /// Of all cells of the body.
  [[nodiscard]] KindTotals body_totals() const;
  /// Throws RunError, naming the time.
  [[noreturn]] void report_not_finite() const;
  void check_finite() const;
};

}  // namespace hearth
