#include "cuda/fused.cuh"

namespace hearth::cuda {

template <>
std::unique_ptr<StepKernel<float>> make_fused_kernel(const Machine& machine, const Layout& layout) {
  return std::make_unique<FusedKernel<float, fused::Shape<2, 4, 2, 4>>>(machine, layout, JobCosts{});
}

template <>
std::unique_ptr<StepKernel<double>> make_fused_kernel(const Machine& machine, const Layout& layout) {
  return std::make_unique<FusedKernel<double, fused::Shape<4, 2, 2, 2>>>(machine, layout, JobCosts{.mixed = 1.15});
}

}  // namespace hearth::cuda
