#include "runner/kept_run.hpp"

#include <fmt/core.h>

#include "scene/error.hpp"

namespace hearth {

KeptRun::KeptRun(const Simulation& simulation, ProbeCurves curves_so_far)
    : curves(std::make_shared<ProbeCurves>(std::move(curves_so_far))) {
  if (simulation.field().grid().cells() > most_cells)
    throw InputError(fmt::format("A grid of over {} cells is too large to keep.", most_cells));
  copy_ = simulation.copy();
}

Field KeptRun::field_like(const Field& other) {
  const Domain& wanted = other.scene().domain;
  const auto fits = [&](const Domain& own) {
    return own.unit == wanted.unit && own.size() == wanted.size() && own.grid == wanted.grid &&
           (own.is_fitted() || own.cells == wanted.cells);
  };
  if (fits(copy_->scene().domain)) return copy_->field();
  if (!regridded_ || !fits(regridded_->scene().domain)) {
    Scene scene = other.scene();
    scene.run.until.reset();
    regridded_ = std::make_unique<Simulation>(std::move(scene), Options{.backend = BackendChoice::cpu});
    regridded_->resume_from(*copy_);
  }
  return regridded_->field();
}

}  // namespace hearth
