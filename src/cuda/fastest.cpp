#include "cuda/check.hpp"
#include "cuda/properties.hpp"
#include "cuda/step_kernel.hpp"
#include "cuda/strips.hpp"

namespace hearth::cuda {
namespace {

/// The warp kernel crosses memory twice as often as the streaming one. It gains only where memory keeps up with the
/// multiprocessors: an H100 brings each 13 bytes a cycle, and most desktop cards under 7.
bool memory_feeds_warp_kernel() {
  const auto attribute = [](cudaDeviceAttr which) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, 0), "cudaDeviceGetAttribute");
    return double(value);
  };
  const cudaDeviceProp& card = properties();
  const double bytes = 2 * attribute(cudaDevAttrMemoryClockRate) * card.memoryBusWidth / 8;
  return card.major >= 8 && bytes >= 8 * attribute(cudaDevAttrClockRate) * card.multiProcessorCount;
}

/// Chooses again whenever the scene changes.
class WarpOrStreaming final : public StepKernel<float> {
 public:
  WarpOrStreaming(const Machine& machine, const Layout& layout)
      : warp_(make_warp_kernel<float>(machine, layout)), streaming_(make_streaming_kernel<float>(machine, layout)) {}

  void use_model(const Model& model) override {
    warp_->use_model(model);
    streaming_->use_model(model);
    warp_steps_ = warp_->report().steps_per_pass;
    prefers_warp_ = is_large_and_mostly_mixed(model);
  }

  int pass(const StepArrays<float>& arrays, std::int64_t wanted) override {
    return (prefers_warp_ && wanted >= warp_steps_ ? warp_ : streaming_)->pass(arrays, wanted);
  }

  [[nodiscard]] LaunchReport report() const override { return (prefers_warp_ ? warp_ : streaming_)->report(); }

 private:
  std::unique_ptr<StepKernel<float>> warp_;
  std::unique_ptr<StepKernel<float>> streaming_;
  int warp_steps_ = 0;
  bool prefers_warp_ = false;
};

}  // namespace

std::unique_ptr<StepKernel<float>> make_fastest_kernel(const Machine& machine, const Layout& layout) {
  if (auto resident = make_resident_kernel(machine, layout)) return resident;
  if (memory_feeds_warp_kernel()) return std::make_unique<WarpOrStreaming>(machine, layout);
  return make_streaming_kernel<float>(machine, layout);
}

}  // namespace hearth::cuda
