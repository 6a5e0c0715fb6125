#pragma once

#include <memory>
#include <span>

#include "backend/kernel_choice.hpp"
#include "device/cuda/block_limits.hpp"
#include "device/cuda/launch.cuh"
#include "kernels/stencil.hpp"

// A kernel that needs these includes raster/model.hpp or device/cuda/executor.cuh. Either doubles its time to compile.
namespace hearth {
class Model;
}

namespace hearth::cuda {

class Executor;

struct KernelSetup {
  const Executor& executor;  // for a kernel that allocates
  cudaStream_t stream;
  Layout layout;
  KernelChoice choice;
};

/// The host's side of a stepping kernel: how it is launched, and whatever it needs besides the arrays.
template <class Real>
class StepKernel {
 public:
  virtual ~StepKernel() = default;

  /// These two are called after a change and before the next pass.
  virtual void use_model(const Model& /*model*/) {}
  virtual void use_palette(std::span<const Coefficients<Real>> /*palette*/) {}

  /// Whether it reads `arrays.table`. If not, the general kernel steps the scenes whose values follow the clock.
  [[nodiscard]] virtual bool takes_load_table() const { return false; }

  /// Queues one pass from `now` to `next`, and returns how many of the wanted steps it takes. It may overwrite `now`.
  /// If too few are wanted it returns 0, and the back end takes them with another kernel.
  virtual int pass(const StepArrays<Real>& arrays, std::int64_t wanted) = 0;
  [[nodiscard]] virtual LaunchReport report() const = 0;
};

template <class Real>
using StepKernelPtr = std::unique_ptr<StepKernel<Real>>;

/// A StepKernel that launches one `__global__` function, whose parameters after the arrays are `Extra`.
template <class Real, class... Extra>
class LaunchedKernel : public StepKernel<Real> {
 public:
  using Function = void (*)(StepArrays<Real>, Extra...);

  LaunchedKernel(KernelSetup given, Function function, const Launch& shape, int steps_per_pass)
      : setup(std::move(given)), kernel(function), launch(shape), steps(steps_per_pass) {}

  [[nodiscard]] LaunchReport report() const override {
    const int resident_warps = launch.resident_blocks(kernel) * int(blocks_for(launch.threads(), warp_lanes));
    return {.kernel = setup.choice.name,
            .steps_per_pass = steps,
            .block = {int(launch.block.x), int(launch.block.y)},
            .grid = {int(launch.grid.x), int(launch.grid.y)},
            .registers = attributes_of(kernel).numRegs,
            .shared_bytes = launch.shared_bytes,
            .occupancy = double(resident_warps) * warp_lanes / properties().maxThreadsPerMultiProcessor};
  }

 protected:
  void run(const StepArrays<Real>& arrays, Extra... extra) const {
    launch.run(setup.choice.name.c_str(), setup.stream, kernel, arrays, extra...);
  }

  KernelSetup setup;
  Function kernel;
  Launch launch;
  int steps;
};

/// For a launch with one thread for each cell, in blocks that the user may choose.
struct CellOptions {
  int steps = 1;  // in one pass
  Extent default_block{64, 4};
  std::size_t (*shared_bytes)(Extent block) = nullptr;  // the dynamic shared memory of one block
};

/// Throws InputError, and names the limit, if the card cannot launch such blocks on such a grid.
template <class Function>
Launch cell_launch(const KernelSetup& setup, Function kernel, const CellOptions& options = {}) {
  const Extent block = setup.choice.block.value_or(options.default_block);
  const cudaFuncAttributes attributes = attributes_of(kernel);
  const cudaDeviceProp& card = properties();
  const std::size_t bytes = options.shared_bytes ? options.shared_bytes(block) : 0;
  check_block(block, setup.layout.rows,
              {card.maxThreadsPerBlock, attributes.maxThreadsPerBlock, attributes.numRegs, card.maxGridSize[1],
               bytes + attributes.sharedSizeBytes, card.sharedMemPerBlockOptin});
  const Launch launch{dim3(blocks_for(setup.layout.columns, block.x), blocks_for(setup.layout.rows, block.y)),
                      dim3(block.x, block.y), bytes};
  if (bytes > std::size_t(attributes.maxDynamicSharedSizeBytes)) launch.allow_shared_memory(kernel);
  return launch;
}

/// For a `__global__` function that takes nothing but the arrays.
template <class Real>
class CellKernel : public LaunchedKernel<Real> {
 public:
  CellKernel(const KernelSetup& given, void (*function)(StepArrays<Real>), const CellOptions& options = {})
      : LaunchedKernel<Real>(given, function, cell_launch(given, function, options), options.steps) {}

  int pass(const StepArrays<Real>& arrays, std::int64_t wanted) override {
    if (wanted < this->steps) return 0;
    this->run(arrays);
    return this->steps;
  }
};

#define HEARTH_KERNEL(name, ...) \
  template <class Real>          \
  StepKernelPtr<Real> make_##name##_kernel(const KernelSetup& setup);
#include "backend/cuda/ladder/list.inc"
#undef HEARTH_KERNEL

/// Steps any model without laws, and any number of steps.
template <class Real>
StepKernelPtr<Real> make_general_kernel(const KernelSetup& setup);

/// Steps the models with laws that suit it, and any number of steps.
template <class Real>
StepKernelPtr<Real> make_nonlinear_kernel(const KernelSetup& setup);
bool suits_nonlinear_kernel(const Model& model);

/// For `fused`: `streaming`, or `warp` on the scenes whose strips are mostly mixed.
StepKernelPtr<float> make_streaming_or_warp_kernel(const KernelSetup& setup);

/// Defines make_NAME_kernel for float and double. It returns the expression, which may use `Real` and `setup`.
#define HEARTH_DEFINE_KERNEL(name, ...)                                   \
  template <class Real>                                                   \
  StepKernelPtr<Real> make_##name##_kernel(const KernelSetup& setup) {    \
    return __VA_ARGS__;                                                   \
  }                                                                       \
  template StepKernelPtr<float> make_##name##_kernel(const KernelSetup&); \
  template StepKernelPtr<double> make_##name##_kernel(const KernelSetup&)

}  // namespace hearth::cuda
