#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "device/executor.hpp"
#include "kernels/march.hpp"
#include "raster/model.hpp"

namespace hearth {

/// Explicit steps in three dimensions, by kernels/march.hpp.
template <class Real, class Executor>
class Marching {
 public:
  Marching(const Executor& executor, const Layout& layout)
      : executor_(executor), marches_{layout, march::Pack<Real>::width} {
    // Short marches, where long ones would leave a GPU too few threads.
    constexpr double enough_threads = 1e5;
    const double packs = double(marches_.across()) * layout.rows;
    marches_.length = 4 * int(std::clamp(Executor::is_bound_by_memory ? packs / enough_threads / 4 : 8, 1.0, 8.0));
  }

  void forget_model() { knows_changes_ = false; }

  /// For the steps that follow.
  void use(const Model& model, const KindId* kinds, const double* loads, double time_step) {
    kinds_ = kinds;
    if (!std::exchange(knows_changes_, true)) {
      std::uint32_t* changes = changes_.reserve(executor_, std::size_t(marches_.across()) * marches_.lines());
      executor_.for_each(marches_.across(), marches_.lines(), march::FindChanges{marches_, kinds, changes});
    }
    Conduction physics = model.conduction();
    physics.loads = loads;
    std::vector<march::Cube<Real>> cubes;
    cubes.reserve(model.kinds().size());
    for (const Kind& kind : model.kinds()) cubes.push_back(march::cube_of<Real>(kind, physics, time_step));
    cubes_.assign(executor_, cubes);
  }

  void step(const Real* now, Real* next) const {
    using Step = march::Step<Real, Executor::is_bound_by_memory ? 4 : 1>;
    executor_.for_each(marches_.across(), marches_.lines(),
                       Step{marches_, kinds_, cubes_.data(), changes_.data(), now, next});
  }

 private:
  const Executor& executor_;
  march::Marches marches_;
  const KindId* kinds_ = nullptr;
  List<std::uint32_t, Executor> changes_;
  List<march::Cube<Real>, Executor> cubes_;
  bool knows_changes_ = false;
};

}  // namespace hearth
