#pragma once

#include <string>
#include <vector>

#include "sim/options.hpp"

namespace hearth {

struct BenchOptions {
  BackendChoice backend = BackendChoice::automatic;
  bool json = false;
  std::vector<std::string> only;  // the parts to run; all if empty
  bool quick = false;
};

/// Measures this machine through the product's own paths, and prints the figures.
void run_bench(const BenchOptions& options);

}  // namespace hearth
