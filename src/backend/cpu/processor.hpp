#pragma once

#include <fmt/core.h>

#include "backend/cpu/fused.hpp"
#include "backend/kernel_choice.hpp"
#include "device/cpu/executor.hpp"

namespace hearth::cpu {

/// What a Backend tells of the CPU, on any grid.
struct Processor {
  static constexpr const char* name = "CPU";

  static std::span<const KernelInfo> kernels() {
    static constexpr KernelInfo list[] = {
        {"fused", "Vectors, and 16 steps for each pass over memory"},
        {"global", "The reference: one cell at a time, one step for each pass"},
    };
    return list;
  }
  static std::function<void()> fence(const Executor& /*executor*/) {
    return [] {};
  }
  static void wait(const Executor& /*executor*/) {}
  static void* stream(const Executor& /*executor*/) { return nullptr; }
  static std::string device_name() {
    const int threads = thread_count();
    return fmt::format("{}, {} thread{}", vector_name(), threads, threads == 1 ? "" : "s");
  }
};

}  // namespace hearth::cpu
