#pragma once

#include <algorithm>
#include <cstddef>
#include <string>

#include "cuda/check.hpp"
#include "cuda/properties.hpp"
#include "kernels/portable.hpp"
#include "model/kernel_choice.hpp"

namespace hearth::cuda {

/// Rounded up: the last block may be partly empty, but no cell is left out.
inline unsigned blocks_for(int count, unsigned per_block) { return (unsigned(count) + per_block - 1) / per_block; }

struct Launch {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes = 0;
  /// Lets the launch overlap the end of the kernel before it, for which it must then wait itself. From sm_90 on.
  bool starts_early = false;

  /// What `kernel<<<grid, block, shared_bytes, stream>>>(arguments...)` does, with its error checked.
  template <class... Parameters, class... Arguments>
  void run(const char* name, cudaStream_t stream, void (*kernel)(Parameters...), const Arguments&... arguments) const {
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t configuration{grid, block, shared_bytes, stream, &early, starts_early ? 1U : 0U};
    check(cudaLaunchKernelEx(&configuration, kernel, arguments...), name);
  }

  [[nodiscard]] int threads() const { return int(block.x * block.y); }

  /// On one multiprocessor.
  template <class Kernel>
  [[nodiscard]] int resident_blocks(Kernel kernel) const {
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads(), shared_bytes),
          "cudaOccupancyMaxActiveBlocksPerMultiprocessor");
    return blocks;
  }
};

template <class Kernel>
cudaFuncAttributes attributes_of(Kernel kernel) {
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), "cudaFuncGetAttributes");
  return attributes;
}

template <class Kernel>
LaunchReport report_of(const std::string& name, Kernel kernel, const Launch& launch) {
  const int resident_warps = launch.resident_blocks(kernel) * int(blocks_for(launch.threads(), warp_lanes));
  return {.kernel = name,
          .block = {int(launch.block.x), int(launch.block.y)},
          .grid = {int(launch.grid.x), int(launch.grid.y)},
          .registers = attributes_of(kernel).numRegs,
          .shared_bytes = launch.shared_bytes,
          .occupancy = double(resident_warps) * warp_lanes / properties().maxThreadsPerMultiProcessor};
}

}  // namespace hearth::cuda
