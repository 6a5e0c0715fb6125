#pragma once

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "bench/table.hpp"
#include "sim/options.hpp"

namespace hearth {

struct BenchSetup {
  bool on_cuda = false;
  bool quick = false;

  [[nodiscard]] Options options(Precision precision) const {
    return {on_cuda ? BackendChoice::cuda : BackendChoice::cpu, precision};
  }
};

BenchTable measure_stepping(const BenchSetup& setup);
BenchTable measure_kernels(const BenchSetup& setup);
BenchTable measure_memory(const BenchSetup& setup);
BenchTable measure_presenting(const BenchSetup& setup);  // on CUDA only
BenchTable measure_steady_solves(const BenchSetup& setup);
BenchTable measure_equilibrium(const BenchSetup& setup);
BenchTable measure_depth(const BenchSetup& setup);
BenchTable measure_flow(const BenchSetup& setup);

inline double host_bytes_in_use() {
  const auto heap = mallinfo2();
  return double(heap.uordblks + heap.hblkhd);
}

/// The median time of some runs, in seconds.
template <class Work>
double median_seconds(int runs, Work work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace hearth
