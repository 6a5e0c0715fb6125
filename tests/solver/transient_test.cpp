#include <numbers>

#include "bench/recipes.hpp"
#include "solver/backends.hpp"
#include "solver/random_scenes.hpp"
#include "support.hpp"

namespace hearth {
namespace {

ON_EACH_BACKEND(Transient);

constexpr const char* driven_plate = R"toml(
  domain = { unit = "mm", size = [40, 20], cells = 40, material = "steel", initial = 20 }
  boundary = [
    { side = "left", temperature = "20 + 300*sin(t/20)^2" },
    { side = "top", ambient = 20, h = 50, emissivity = 0.9 },
  ]
  region = [{ circle = [25, 10, 5], material = "brick", power = "40*t" }]
  probe = [{ name = "inside", at = [12, 10] }])toml";

TEST_P(Transient, ImplicitStepsAreSecondOrderInTime) {
  const auto inside = [](double step) {
    Scene scene = parse_scene(driven_plate);
    scene.run.step = step;
    Simulation simulation(scene, options());
    simulation.advance_to(40);
    EXPECT_EQ(simulation.steps(), 40 / step);
    return simulation.field().readings().probes[0].value;
  };
  const double middle = inside(1);
  EXPECT_NEAR(std::log2((inside(2) - middle) / (middle - inside(0.5))), 2, 0.1);
}

TEST_P(Transient, OneHugeStepLandsOnTheSteadyState) {
  Scene scene = bench_scene("painted", 90, 70);
  Simulation steady(scene, options());
  steady.solve_steady();
  scene.run.step = 1e13;
  Simulation stepped(scene, options());
  stepped.take_steps(1);
  EXPECT_TRUE(agree(stepped, steady, 1e-3));
}

TEST_P(Transient, ImplicitStepsGainExactlyTheHeatPutIn) {
  const Ingredients insulated{.surroundings = false, .sizes = {{1, 1}, {7, 3}, {131, 67}, {1001, 97}}};
  expect_of_random_scenes(insulated, [](const Scene& scene, int steps) {
    Scene implicit = scene;
    implicit.run.step = 30 * steps * Simulation(scene, options()).step_size();
    Simulation simulation(implicit, options());
    const double before = energy_of(simulation);
    const double gain = simulation.field().readings().net_watts * 3 * *implicit.run.step;
    simulation.take_steps(3);
    return is_near(energy_of(simulation), before + gain, 1e-9 * (before + std::abs(gain)));
  });
}

/// Against explicit steps far shorter than anything that happens in the scene.
testing::AssertionResult keeps_the_promised_accuracy(const Scene& scene, double time, const Options& options) {
  Simulation chosen(scene, options);
  Scene fine = scene;
  fine.run.step = std::min(chosen.step_size(), time / 20000);
  Simulation reference(fine, options);
  chosen.advance_to(time);
  reference.advance_to(time);
  EXPECT_EQ(chosen.time(), time);
  const Statistics end = reference.field().readings().temperature;
  const double start = scene.domain.initial;
  return agree(chosen, reference, 1e-3 * (std::max(end.max, start) - std::min(end.min, start)));
}

TEST_P(Transient, ChosenStepsAreWithinAThousandthOfTheSpan) {
  EXPECT_TRUE(keeps_the_promised_accuracy(parse_scene(driven_plate), 50, options()));
  for (const double time : {0.1, 3.0, 40.0, 1000.0}) {
    EXPECT_TRUE(keeps_the_promised_accuracy(bench_scene("painted", 64, 48), time / 10, options())) << time;
    EXPECT_TRUE(keeps_the_promised_accuracy(bench_scene("plain", 64, 48), time, options())) << time;
  }
}

TEST_P(Transient, AHotBodyCoolsByRadiationAsItShould) {
  const Scene scene = parse_scene(R"(
    domain = { unit = "mm", size = [20, 10], cells = 20, material = "brick", initial = 1200 }
    boundary = [{ side = "all", ambient = 0, emissivity = 1 }])");
  EXPECT_TRUE(keeps_the_promised_accuracy(scene, 60, options()));
}

TEST_P(Transient, ASlabFollowsItsFourierSeries) {
  const Scene scene = parse_scene(R"(
    domain = { size = [1, 0.005], cells = 200, material = "unit", initial = 100 }
    materials.unit = { conductivity = 1, density = 1, specific_heat = 1 }
    boundary = [{ side = ["left", "right"], temperature = 0 }]
    probe = [{ name = "middle", at = [0.5, 0] }])");
  Simulation simulation(scene, options());
  for (const double time : {0.01, 0.1, 0.5}) {
    double exact = 0;
    for (int n = 1; n < 40; n += 2) {
      const double wave = n * std::numbers::pi;
      exact += 400 / wave * std::sin(wave / 2) * std::exp(-wave * wave * time);
    }
    simulation.advance_to(time);
    EXPECT_NEAR(simulation.field().readings().probes[0].value, exact, 0.05);
  }
}

TEST_P(Transient, AShortPulseInATableGivesAllItsEnergy) {
  for (const std::optional<double> step : {std::optional<double>(), std::optional(0.3), std::optional(400.0)}) {
    Scene scene = parse_scene(R"(
      domain = { unit = "mm", size = [20, 10], cells = 10, material = "block", initial = 0 }
      materials.block = { conductivity = 1, density = 1000, specific_heat = 1000 }
      region = [{ circle = [5, 5, 3], power = [[500, 0], [500.001, 1e6], [500.004, 0]] }])");
    scene.run.step = step;
    Simulation simulation(scene, options());
    simulation.advance_to(1000);
    EXPECT_NEAR(energy_of(simulation), 2000, 2000 * 1e-8);
  }
}

TEST_P(Transient, AStiffDayTakesFewSteps) {
  Simulation simulation(bench_scene("strokes", 200, 100), options());
  simulation.advance_to(86400);
  EXPECT_GT(86400 / simulation.step_size(), 1e6);
  EXPECT_LT(simulation.steps(), 100);
}

TEST_P(Transient, StoppingLeavesTheClockAndTheFieldInAgreement) {
  const Scene scene = parse_scene(driven_plate);
  Simulation stopped(scene, options());
  Simulation unbroken(scene, options());
  int asked = 0;
  EXPECT_FALSE(stopped.advance_to(40, [&] { return ++asked < 100; }));
  EXPECT_GT(stopped.time(), 0);
  EXPECT_LT(stopped.time(), 40);
  stopped.advance_to(40);
  unbroken.advance_to(40);
  EXPECT_TRUE(agree(stopped, unbroken, 0.1));
}

TEST_P(Transient, AMaterialWithoutHeatCapacityIsNamed) {
  Scene scene = bench_scene("plain", 5, 5);
  scene.materials["air"].density.reset();
  Simulation simulation(scene, options());
  EXPECT_TRUE(refuses([&] { simulation.advance_to(1); }, {"air", "density"}));
}

}  // namespace
}  // namespace hearth
