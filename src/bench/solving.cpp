#include <fmt/core.h>

#include <cmath>

#include "bench/parts.hpp"
#include "bench/recipes.hpp"
#include "device/cuda/device.hpp"
#include "scene/built_in.hpp"
#include "scene/error.hpp"
#include "scene/read.hpp"
#include "sim/simulation.hpp"

namespace hearth {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double target_milliseconds(const BenchSetup& setup, std::string_view recipe, int side) {
  if (!setup.on_cuda || side != 4096) return NAN;
  return recipe == "painted" ? 20 : recipe == "wires" ? 50 : recipe == "cracks" ? 70 : NAN;
}

struct Solve {
  double milliseconds = 0;
  int iterations = 0;
  double bytes = 0;           // that a first solve takes
  double to_a_picture = NAN;  // milliseconds, after a stroke
};

template <class Work>
Solve median_solve(int runs, Work work) {
  std::vector<Solve> solves(runs);
  std::ranges::generate(solves, work);
  std::ranges::sort(solves, {}, &Solve::milliseconds);
  return solves[runs / 2];
}

Solve solve_from_the_scene(const BenchSetup& setup, const Scene& scene) {
  const auto bytes_in_use = [&] { return setup.on_cuda ? -double(cuda::free_bytes()) : host_bytes_in_use(); };
  const double bytes = bytes_in_use();
  const auto start = Clock::now();
  Simulation simulation(scene, setup.options(Precision::fp64));
  const int iterations = simulation.solve_steady().iterations;
  simulation.fence()();
  return {milliseconds_since(start), iterations, bytes_in_use() - bytes};
}

/// Copies 256 rows before each iteration, with the clock stopped, to find when they are first within 0.1% of the span.
Solve solve_after_an_edit(Simulation& simulation, const Scene& scene) {
  const std::size_t side = scene.domain.cells;
  const std::size_t rows = std::min<std::size_t>(256, side);
  std::vector<std::pair<double, std::vector<double>>> pictures;
  double milliseconds = 0;
  auto start = Clock::now();
  const auto take_picture = [&] {
    simulation.fence()();
    milliseconds += milliseconds_since(start);
    const std::span<double> values = pictures.emplace_back(milliseconds, rows * side).second;
    for (std::size_t n = 0; n < rows; ++n) {
      simulation.field().read_rows(FieldArray::temperature, int(n * side / rows), values.subspan(n * side, side));
    }
    start = Clock::now();
    return true;
  };
  simulation.edit(scene);
  const int iterations = simulation.solve_steady(take_picture).iterations;
  take_picture();

  const Interval range = simulation.field().range_of(0);
  const auto is_near = [&](double a, double b) { return !(std::abs(a - b) > 1e-3 * (range.high - range.low)); };
  const auto first = std::ranges::find_if(pictures, [&](const auto& picture) {
    return std::ranges::equal(picture.second, pictures.back().second, is_near);
  });
  return {.milliseconds = milliseconds, .iterations = iterations, .to_a_picture = first->first};
}

}  // namespace

BenchTable measure_steady_solves(const BenchSetup& setup) {
  BenchTable table{"Steady solves in double precision, from the scene to the answer",
                   {{"scene", "scene"},
                    {"side", "side"},
                    {"iterations", "iterations"},
                    {"milliseconds", "ms"},
                    {"target", setup.on_cuda ? "H100 target" : "target"},
                    {"bytes_a_cell", "bytes a cell"}}};
  const std::vector<int> sides = setup.quick ? std::vector{128} : std::vector{256, 512, 1024, 2048, 4096};
  for (const std::string_view recipe : {"plain", "painted", "strokes", "wires", "cracks", "random", "layered"}) {
    for (const int side : sides) {
      const Scene scene = bench_scene(recipe, side, side);
      try {
        const Solve solve =
            median_solve(setup.on_cuda && !setup.quick ? 3 : 1, [&] { return solve_from_the_scene(setup, scene); });
        table.rows.push_back({std::string(recipe), side, solve.iterations, solve.milliseconds,
                              target_milliseconds(setup, recipe, side), solve.bytes / side / side});
      } catch (const InputError& error) {  // too little memory
        fmt::print(stderr, "warning: {}\n", error.what());
      }
    }
  }
  return table;
}

BenchTable measure_depth(const BenchSetup& setup) {
  BenchTable table{
      "Steady solves in three dimensions: block from the scene, and the chip after one of its blocks is moved",
      {{"scene", "scene"},
       {"cells", "cells"},
       {"iterations", "iterations"},
       {"milliseconds", "ms"},
       {"target", setup.on_cuda ? "H100 target" : "target"},
       {"bytes_a_cell", "bytes a cell"}}};
  for (const int side : setup.quick     ? std::vector{32}
                        : setup.on_cuda ? std::vector{64, 128, 256, 512}
                                        : std::vector{64, 128, 256}) {
    const Scene scene = bench_scene("block", side, side);
    const double target = !setup.on_cuda ? NAN : side == 256 ? 80 : side == 512 ? 600 : NAN;
    try {
      const Solve solve =
          median_solve(setup.on_cuda && !setup.quick ? 3 : 1, [&] { return solve_from_the_scene(setup, scene); });
      table.rows.push_back({"block", Grid::of(scene.domain).described(), solve.iterations, solve.milliseconds, target,
                            solve.bytes / std::pow(side, 3)});
    } catch (const InputError& error) {  // too little memory
      fmt::print(stderr, "warning: {}\n", error.what());
    }
  }

  Scene chip = parse_scene(*built_in_text("packaged-chip"), {});
  Simulation simulation(chip, setup.options(Precision::fp64));
  simulation.solve_steady();
  const Solve solve = median_solve(setup.quick ? 1 : 5, [&] {
    Region moved = *chip.regions.back();
    for (double Rect::* edge : {&Rect::y0, &Rect::y1}) std::get<Rect>(moved.shape).*edge -= 0.13;
    chip.regions.back() = std::move(moved);
    const auto start = Clock::now();
    simulation.edit(chip);
    const int iterations = simulation.solve_steady().iterations;
    simulation.fence()();
    return Solve{milliseconds_since(start), iterations};
  });
  table.rows.push_back({"packaged-chip", simulation.field().grid().described(), solve.iterations, solve.milliseconds,
                        setup.on_cuda ? 50 : NAN, NAN});
  return table;
}

BenchTable measure_equilibrium(const BenchSetup& setup) {
  const int side = setup.quick ? 128 : setup.on_cuda ? 4096 : 1024;
  BenchTable table{fmt::format("From a new stroke to its steady state, on strokes, {}²", side),
                   {{"stroke", "stroke"},
                    {"iterations", "iterations"},
                    {"milliseconds", "ms"},
                    {"milliseconds_to_a_picture", "ms to 0.1%"},
                    {"target", setup.on_cuda ? "H100 target" : "target"}}};
  Scene scene = bench_scene("strokes", side, side);
  Simulation simulation(scene, setup.options(Precision::fp32));
  simulation.solve_steady();
  const std::pair<const char*, std::variant<Body, Surface>> brushes[] = {
      {"copper", Body{.material = "copper"}}, {"hot", Surface{.temperature = 80}}, {"heater", Body{.power = 1}}};
  double height = 0;
  for (const auto& [name, brush] : brushes) {
    const Solve solve = median_solve(3, [&, &fill = brush] {
      height += side / 11.0;
      const Stroke stroke{
          {{side * 0.4, height}, {side * 0.5, height + side * 0.05}, {side * 0.6, height + side * 0.03}}, side / 50.0};
      scene.regions.emplace_back(Region{.shape = stroke, .fill = fill});
      return solve_after_an_edit(simulation, scene);
    });
    table.rows.push_back(
        {name, solve.iterations, solve.milliseconds, solve.to_a_picture, setup.on_cuda ? 16.0 : 100.0});
  }
  return table;
}

}  // namespace hearth
