#pragma once

#include "backend/cuda/backend.hpp"
#include "device/cuda/device.hpp"
#include "device/cuda/executor.cuh"

namespace hearth::cuda {

/// What a Backend tells of the GPU, on any grid.
struct Processor {
  static constexpr const char* name = "CUDA";

  static std::span<const KernelInfo> kernels() { return cuda_kernels(); }
  static std::function<void()> fence(const Executor& executor) {
    const std::shared_ptr<CUevent_st> event =
        record_event(executor.stream(), cudaEventBlockingSync | cudaEventDisableTiming);
    return [event] { check(cudaEventSynchronize(event.get()), "waiting for the GPU"); };
  }
  static void wait(const Executor& executor) { executor.wait(); }
  static void* stream(const Executor& executor) { return executor.stream(); }
  static std::string device_name() { return device().name; }
};

}  // namespace hearth::cuda
