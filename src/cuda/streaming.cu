#include <algorithm>

#include "cuda/machine.cuh"
#include "cuda/schedule.hpp"
#include "cuda/step_kernel.hpp"
#include "kernels/fused/streaming.cuh"

namespace hearth::cuda {
namespace {

template <class Real>
class StreamingKernel final : public StepKernel<Real> {
 public:
  StreamingKernel(const Machine& machine, const Layout& layout)
      : machine_(machine), single_step_(make_single_step_kernel<Real>(machine, layout)) {}

  void use_model(const Model& model) override {
    kernel_ = model.plate().loss != 0 ? fused::step_streaming<Real, true> : fused::step_streaming<Real, false>;
    launch_.allow_shared_memory(kernel_);
    launch_.start_early_if_able(kernel_);
    JobCosts costs = sizeof(Real) == 4 ? JobCosts{} : double_costs;
    costs.resident_blocks = launch_.resident_blocks(kernel_) * properties().multiProcessorCount;
    const std::vector<fused::Job> jobs = schedule(strips_of(model), costs);
    jobs_.assign(machine_, jobs);
    launch_.grid = dim3(unsigned(jobs.size()));
  }

  int pass(const StepArrays<Real>& arrays, std::int64_t wanted) override {
    if (wanted < fused::warp_steps) return single_step_->pass(arrays, wanted);
    const int steps = int(std::min<std::int64_t>(wanted, fused::depth)) / fused::warp_steps * fused::warp_steps;
    launch_.run("step_streaming", machine_.stream(), kernel_, arrays, jobs_.data(), steps);
    return steps;
  }

  [[nodiscard]] LaunchReport report() const override { return report_of(kernel_, launch_, fused::depth); }

 private:
  const Machine& machine_;
  std::unique_ptr<StepKernel<Real>> single_step_;
  void (*kernel_)(StepArrays<Real>, const fused::Job*, int) = nullptr;
  Launch launch_{.block = dim3(fused::pipeline_threads), .shared_bytes = sizeof(fused::PipelineMemory<Real>)};
  List<fused::Job, Machine> jobs_;
};

}  // namespace

template <class Real>
std::unique_ptr<StepKernel<Real>> make_streaming_kernel(const Machine& machine, const Layout& layout) {
  return std::make_unique<StreamingKernel<Real>>(machine, layout);
}

template std::unique_ptr<StepKernel<float>> make_streaming_kernel(const Machine&, const Layout&);
template std::unique_ptr<StepKernel<double>> make_streaming_kernel(const Machine&, const Layout&);

}  // namespace hearth::cuda
