#include <fmt/core.h>

#include <cmath>

#include "backend/cuda/backend.hpp"
#include "bench/parts.hpp"
#include "bench/plain_loop.hpp"
#include "bench/recipes.hpp"
#include "device/cuda/device.hpp"
#include "scene/error.hpp"
#include "sim/simulation.hpp"

namespace hearth {
namespace {

constexpr double none = NAN;
constexpr auto fp32 = Precision::fp32;
constexpr auto fp64 = Precision::fp64;

struct Case {
  const char* recipe;
  Precision precision;
  int columns;
  int rows;
  double target = none;

  [[nodiscard]] bool is_a_cube() const { return recipe == std::string_view("block"); }
  [[nodiscard]] double cells() const { return double(columns) * rows * (is_a_cube() ? columns : 1); }
};

// The targets are Gcell/s on an H100. That of a block is 70% of the copy limit.
constexpr Case gpu_cases[] = {
    {"plain", fp32, 1024, 1024, 1200},
    {"plain", fp32, 4096, 4096, 2800},
    {"plain", fp32, 4097, 3001},
    {"plain", fp32, 16384, 16384, 4700},
    {"plain", fp64, 4096, 4096, 1780},
    {"plain", fp64, 16384, 16384, 2200},
    {"painted", fp32, 4096, 4096, 2000},
    {"painted", fp32, 16384, 16384, 2700},
    {"materials", fp32, 4096, 4096, 1200},
    {"materials", fp32, 16384, 16384, 1600},
    {"pulsed", fp32, 4096, 4096, 1300},
    {"pulsed", fp64, 4096, 4096},
    {"radiating", fp32, 4096, 4096, 400},
    {"radiating", fp64, 4096, 4096},
    {"nonlinear", fp32, 4096, 4096, 250},
    {"nonlinear", fp64, 4096, 4096},
    {"block", fp32, 256, 256},
    {"block", fp64, 256, 256},
    {"block", fp32, 512, 512},
    {"block", fp64, 512, 512},
};
// These are multiples of the plain loop. "zeros" is plain from 0 °C, where the front of the heat is denormal.
constexpr Case cpu_cases[] = {
    {"plain", fp32, 128, 128, 1},    {"plain", fp32, 256, 256, 1},   {"plain", fp32, 512, 512, 1},
    {"plain", fp32, 1024, 1024, 1},  {"plain", fp32, 4096, 4096, 4}, {"plain", fp32, 4097, 3001},
    {"zeros", fp32, 1024, 1024},     {"plain", fp64, 4096, 4096},    {"painted", fp32, 4096, 4096},
    {"materials", fp32, 4096, 4096}, {"painted", fp32, 1024, 1024},  {"pulsed", fp32, 1024, 1024},
    {"radiating", fp32, 1024, 1024}, {"nonlinear", fp32, 256, 256},  {"block", fp32, 128, 128},
};

int runs(const BenchSetup& setup) { return setup.quick ? 1 : 5; }

/// Enough to fill some hundredths of a second, and a multiple of every kernel's depth.
int steps_for(const BenchSetup& setup, double cells) {
  if (setup.quick) return 32;
  return 16 * int(std::max(setup.on_cuda ? 64.0 : 8.0, (setup.on_cuda ? 5e10 : 1e9) / cells / 16));
}

/// In Gcell/s, after one run to warm up.
template <class Step>
double rate_of(const BenchSetup& setup, double cells, int steps, Step step) {
  step(steps);
  return cells * steps / median_seconds(runs(setup), [&] { step(steps); }) / 1e9;
}

double rate_of(const BenchSetup& setup, Simulation& simulation, int steps) {
  return rate_of(setup, double(simulation.field().grid().cells()), steps, [&](int count) {
    simulation.take_steps(count);
    simulation.wait();
  });
}

double rate_of(const BenchSetup& setup, const Case& c) {
  const bool from_zero = c.recipe == std::string_view("zeros");
  Scene scene = bench_scene(from_zero ? "plain" : c.recipe, c.columns, c.rows);
  if (from_zero) scene.domain.initial = 0;
  try {
    Simulation simulation(std::move(scene), setup.options(c.precision));
    return rate_of(setup, simulation, steps_for(setup, c.cells()) / (c.is_a_cube() ? 8 : 1));
  } catch (const InputError& error) {  // a small card
    fmt::print(stderr, "warning: {}\n", error.what());
    return none;
  }
}

double plain_loop_rate(const BenchSetup& setup, const Case& c) {
  const double cells = double(c.columns) * c.rows;
  PlainLoop loop(c.columns, c.rows);
  return rate_of(setup, cells, steps_for(setup, cells), [&](int count) { loop.step(count); });
}

/// Copying one field to another on the GPU. No kernel that takes one step for each pass can be faster.
double copy_rate(const Case& c) {
  const auto cells = std::size_t(c.cells());
  return double(cells) / cuda::copy_seconds(cells * (c.precision == fp32 ? sizeof(float) : sizeof(double))) / 1e9;
}

}  // namespace

BenchTable measure_stepping(const BenchSetup& setup) {
  BenchTable table{
      "Explicit steps, in 10⁹ cell updates a second",
      {{"scene", "scene"}, {"precision", "precision"}, {"columns", "columns"}, {"rows", "rows"}, {"rate", "Gcell/s"}}};
  if (setup.on_cuda) {
    table.columns.insert(table.columns.end(), {{"target", "H100 target"}, {"copy_limit", "copy limit"}});
  } else {
    table.columns.insert(table.columns.end(), {{"target", "target"}, {"plain_loop", "plain loop"}});
  }
  for (const Case& c : setup.on_cuda ? std::span<const Case>(gpu_cases) : cpu_cases) {
    if (setup.quick && c.cells() > std::pow(setup.on_cuda ? 4096 : 512, 2)) continue;
    const double rate = rate_of(setup, c);
    const bool is_compared = std::isfinite(rate) && (setup.on_cuda || std::isfinite(c.target));
    const double peer = !is_compared ? none : setup.on_cuda ? copy_rate(c) : plain_loop_rate(setup, c);
    table.rows.push_back({c.recipe, c.precision == fp32 ? "single" : "double", c.columns, c.rows, rate,
                          !setup.on_cuda  ? c.target * peer
                          : c.is_a_cube() ? 0.7 * peer
                                          : c.target,
                          peer});
  }
  return table;
}

BenchTable measure_kernels(const BenchSetup& setup) {
  BenchTable table{"Each kernel on painted, single precision",
                   {{"side", "grid"}, {"kernel", "kernel"}, {"rate", "Gcell/s"}}};
  if (setup.on_cuda) {
    table.columns.insert(table.columns.end(),
                         {{"block", "block"}, {"registers", "registers"}, {"occupancy", "occupancy"}});
  }
  for (const int side : setup.quick ? std::vector{256} : setup.on_cuda ? std::vector{1024, 4096} : std::vector{1024}) {
    Simulation simulation(bench_scene("painted", side, side), setup.options(fp32));
    for (const KernelInfo& kernel : simulation.kernels()) {
      simulation.choose_kernel({std::string(kernel.name)});
      auto& row = table.rows.emplace_back();
      row = {side, std::string(kernel.name), rate_of(setup, simulation, setup.quick ? 32 : setup.on_cuda ? 1024 : 128)};
      if (!setup.on_cuda) continue;
      const LaunchReport launch = simulation.launch_report();
      row.insert(row.end(), {fmt::format("{}x{}", launch.block.x, launch.block.y), launch.registers, launch.occupancy});
    }
  }
  return table;
}

BenchTable measure_memory(const BenchSetup& setup) {
  const int side = setup.quick ? 1024 : setup.on_cuda ? 16384 : 4096;
  const double cells = double(side) * side;
  const auto device_free = [&] { return setup.on_cuda ? double(cuda::free_bytes()) : none; };
  const double host_before = host_bytes_in_use();
  const double device_before = device_free();
  Simulation simulation(bench_scene("painted", side, side), setup.options(fp32));
  simulation.take_steps(16);
  return {fmt::format("Bytes a cell while stepping painted, {}², single precision", side),
          {{"device", "device"}, {"host", "host"}, {"target", "device target"}},
          {{(device_before - device_free()) / cells, (host_bytes_in_use() - host_before) / cells,
            setup.on_cuda ? 10.5 : none}}};
}

BenchTable measure_presenting(const BenchSetup& setup) {
  BenchTable table{"Presenting the temperature on 1024² pixels, in milliseconds",
                   {{"side", "grid"}, {"through_pointer", "through a pointer"}, {"inlined", "inlined"}}};
  for (const int side : {1024, 4096, 16384}) {
    if (setup.quick && side > 1024) continue;
    const cuda::PresentingTimes times = cuda::time_presenting(side, 1024);
    table.rows.push_back({side, times.through_pointer * 1e3, times.inlined * 1e3});
  }
  return table;
}

}  // namespace hearth
