#include "bench/bench.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>

#include "bench/parts.hpp"
#include "bench/recipes.hpp"
#include "scene/error.hpp"
#include "sim/simulation.hpp"

namespace hearth {
namespace {

struct Part {
  std::string_view name;
  BenchTable (*measure)(const BenchSetup&);
  bool needs_cuda = false;
};

constexpr Part parts[] = {
    {"stepping", measure_stepping},    {"kernels", measure_kernels},
    {"memory", measure_memory},        {"presenting", measure_presenting, true},
    {"steady", measure_steady_solves}, {"equilibrium", measure_equilibrium},
    {"depth", measure_depth},          {"flow", measure_flow},
};

}  // namespace

void run_bench(const BenchOptions& options) {
  const Simulation trial(bench_scene("plain", 1, 1), {options.backend});
  const BenchSetup setup{trial.backend_name() == "cuda", options.quick};
  std::vector<std::string_view> names;
  for (const Part& part : parts) {
    if (setup.on_cuda || !part.needs_cuda) names.push_back(part.name);
  }
  for (const std::string& wanted : options.only) {
    if (std::ranges::count(names, wanted) > 0) continue;
    throw InputError(fmt::format("--only {}: the parts on the {} back end are {}", wanted, trial.backend_name(),
                                 fmt::join(names, ", ")));
  }

  if (!options.json) fmt::print("{}: {}\n", trial.backend_name(), trial.device_name());
  std::vector<std::pair<std::string, BenchTable>> tables;
  for (const Part& part : parts) {
    const bool is_wanted = options.only.empty() || std::ranges::count(options.only, part.name) > 0;
    if (!is_wanted || std::ranges::count(names, part.name) == 0) continue;
    std::fflush(stdout);
    tables.emplace_back(part.name, part.measure(setup));
    if (!options.json) fmt::print("\n{}", as_text(tables.back().second));
  }
  if (options.json)
    fmt::print("{}", as_json({{"backend", trial.backend_name()}, {"device", trial.device_name()}}, tables));
}

}  // namespace hearth
