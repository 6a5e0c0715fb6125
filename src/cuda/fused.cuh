#pragma once

#include "cuda/machine.cuh"
#include "cuda/schedule.hpp"
#include "cuda/step_kernel.hpp"
#include "kernels/fused/kernel.cuh"

namespace hearth::cuda {

template <class Real, class Shape>
class FusedKernel final : public StepKernel<Real> {
 public:
  FusedKernel(const Machine& machine, const Layout& layout, const JobCosts& costs)
      : machine_(machine),
        costs_(costs),
        single_step_(make_ladder_kernel<Real>(Rung::global, machine, layout, {32, layout.rows > 1 << 18 ? 32 : 8})) {}

  void use_model(const Model& model) override {
    kernel_ = model.plate().loss != 0 ? fused::step_fused<Real, Shape, true> : fused::step_fused<Real, Shape, false>;
    check(cudaFuncSetAttribute(kernel_, cudaFuncAttributeMaxDynamicSharedMemorySize, int(launch_.shared_bytes)),
          "cudaFuncSetAttribute");
    launch_.starts_early = attributes_of(kernel_).ptxVersion >= 90;
    costs_.resident_blocks = launch_.resident_blocks(kernel_) * properties().multiProcessorCount;
    const std::vector<fused::Job> jobs = schedule(strips_of(model), costs_);
    jobs_.assign(machine_, jobs);
    launch_.grid = dim3(unsigned(jobs.size()));
  }

  int pass(const StepArrays<Real>& arrays, std::int64_t wanted) override {
    if (wanted < Shape::levels) return single_step_->pass(arrays, wanted);
    const int steps = int(std::min<std::int64_t>(wanted, fused::depth)) / Shape::levels * Shape::levels;
    launch_.run("step_fused", machine_.stream(), kernel_, arrays, jobs_.data(), steps);
    return steps;
  }

  [[nodiscard]] LaunchReport report() const override {
    LaunchReport report = report_of("fused", kernel_, launch_);
    report.steps_per_pass = fused::depth;
    return report;
  }

 private:
  const Machine& machine_;
  JobCosts costs_;
  std::unique_ptr<StepKernel<Real>> single_step_;  // for what is left over after whole warps' steps
  void (*kernel_)(StepArrays<Real>, const fused::Job*, int) = nullptr;
  Launch launch_{.block = dim3(Shape::threads), .shared_bytes = sizeof(fused::SharedMemory<Real, Shape>)};
  List<fused::Job, Machine> jobs_;
};

}  // namespace hearth::cuda
