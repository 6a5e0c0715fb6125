#include "device/cuda/executor.cuh"
#include "physics/conduction/finite_volumes.hpp"

namespace hearth {

template std::unique_ptr<EquationsOf<Cells<double>>> make_finite_volumes(const cuda::Executor&, const Layout&, bool);

}  // namespace hearth
