#include <fmt/core.h>

#include <cmath>

#include "bench/parts.hpp"
#include "bench/recipes.hpp"
#include "scene/error.hpp"
#include "sim/simulation.hpp"

namespace hearth {
namespace {

double target_milliseconds(const BenchSetup& setup, std::string_view recipe, int side) {
  if (!setup.on_cuda) return recipe == "strokes" && side == 1024 ? 1500 : NAN;
  if (side != 4096) return NAN;
  return recipe == "plain" ? 100 : 500;
}

}  // namespace

Table measure_steady_solves(const BenchSetup& setup) {
  Table table{"Steady solves in double precision, set-up included",
              {{"scene", "scene"},
               {"side", "side"},
               {"iterations", "iterations"},
               {"milliseconds", "ms"},
               {"target", setup.on_cuda ? "H100 target" : "target"}}};
  const std::vector<int> sides = setup.quick ? std::vector{128} : std::vector{512, 1024, 2048, 4096};
  for (const std::string_view recipe : {"plain", "painted", "strokes", "wires", "cracks", "random"}) {
    for (const int side : sides) {
      if (recipe == "random" && side > 512) continue;
      const Scene scene = bench_scene(recipe, side, side);
      int iterations = 0;
      try {
        const double seconds = median_seconds(setup.on_cuda && !setup.quick ? 3 : 1, [&] {
          iterations = Simulation(scene, setup.options(Precision::fp64)).solve_steady().iterations;
        });
        table.rows.push_back(
            {std::string(recipe), side, iterations, seconds * 1e3, target_milliseconds(setup, recipe, side)});
      } catch (const InputError& error) {  // too little memory
        fmt::print(stderr, "warning: {}\n", error.what());
      }
    }
  }
  return table;
}

Table measure_equilibrium(const BenchSetup& setup) {
  const int side = setup.quick ? 128 : 1024;
  Table table{fmt::format("From a new stroke to its steady state, on strokes, {}²", side),
              {{"stroke", "stroke"}, {"iterations", "iterations"}, {"milliseconds", "ms"}, {"target", "H100 target"}}};
  Scene scene = bench_scene("strokes", side, side);
  Simulation simulation(scene, setup.options(Precision::fp32));
  simulation.solve_steady();
  const std::pair<const char*, std::variant<Body, Surface>> brushes[] = {
      {"copper", Body{.material = "copper"}}, {"hot", Surface{.temperature = 80}}, {"heater", Body{.power = 1}}};
  double height = 0;
  for (const auto& [name, brush] : brushes) {
    int iterations = 0;
    const double seconds = median_seconds(3, [&, &fill = brush] {
      height += side / 11.0;
      const Stroke stroke{{{side * 0.4, height}, {side * 0.6, height + side * 0.03}}, side / 50.0};
      scene.regions.emplace_back(Region{.shape = stroke, .fill = fill});
      simulation.edit(scene);
      iterations = simulation.solve_steady().iterations;
    });
    table.rows.push_back({name, iterations, seconds * 1e3, setup.on_cuda ? 33.0 : NAN});
  }
  return table;
}

}  // namespace hearth
