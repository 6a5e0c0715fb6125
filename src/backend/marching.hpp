#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "device/executor.hpp"
#include "kernels/march/step.hpp"
#include "raster/model.hpp"

namespace hearth {

/// Explicit steps in three dimensions, by kernels/march/step.hpp.
template <class Real, class Executor>
class Marching {
 public:
  Marching(const Executor& executor, const Layout& layout) : executor_(executor), marches_{layout} {}

  void forget_model() { knows_patterns_ = false; }

  /// For the steps that follow.
  void use(const Model& model, const KindId* kinds, const double* loads, double time_step) {
    kinds_ = kinds;
    if (!std::exchange(knows_patterns_, true)) find_patterns();
    Conduction physics = model.conduction();
    physics.loads = loads;
    std::vector<march::Cube<Real>> cubes;
    cubes.reserve(model.kinds().size());
    for (const Kind& kind : model.kinds()) cubes.push_back(march::cube_of<Real>(kind, physics, time_step));
    for_each_index(executor_, patterns_.slots,
                   march::TabulateWeights<Real>{patterns_, cubes_.assign(executor_, cubes),
                                                table_.reserve(executor_, patterns_.slots)});
  }

  void step(const Real* now, Real* next) const {
    executor_.for_each(
        marches_.across, marches_.lines,
        march::Step<Real, length>{marches_, ids_.data(), table_.data(), kinds_, cubes_.data(), now, next});
  }

 private:
  // In layers. Of 1, 2, 4 and 8, four was fastest for `block` on an H100. A CPU is best at whole rows in turn.
  static constexpr int length = Executor::is_bound_by_memory ? 4 : 1;
  using Marches = march::Marches<Real, length>;

  void find_patterns() {
    const std::size_t count = std::size_t(marches_.across) * marches_.lines;
    const int slots = int(std::min<std::size_t>(1 + count * length, march::Patterns::most_slots));
    patterns_ = {marches_.layout, Marches::width, slots, examples_.reserve(executor_, slots)};
    executor_.clear(patterns_.examples, slots);
    executor_.for_each(marches_.across, marches_.lines,
                       march::FindPatterns<Real, length>{marches_, patterns_, kinds_, ids_.reserve(executor_, count)});
  }

  const Executor& executor_;
  Marches marches_;
  march::Patterns patterns_{};
  const KindId* kinds_ = nullptr;
  List<const KindId*, Executor> examples_;
  List<typename Marches::PatternIds, Executor> ids_;
  List<march::Cube<Real>, Executor> cubes_;
  List<march::PackWeights<Real>, Executor> table_;
  bool knows_patterns_ = false;
};

}  // namespace hearth
