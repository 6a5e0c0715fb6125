// Three dimensions: the marching kernel, edits and pictures.

#include <random>

#include "bench/recipes.hpp"
#include "geometry/projection.hpp"
#include "solver/backends.hpp"

namespace hearth {
namespace {

ON_EACH_BACKEND(Depth);

Scene random_solid(int columns, int rows, int layers, bool changes) {
  Scene scene = bench_scene("block", columns, rows);
  scene.domain.depth = layers;
  scene.materials["air"] = {Conductivity(1, 2, Property(3)), 1000, 500};
  const Value ambient = changes ? Value::from_formula("40 + 30*sin(3000*t)") : Value(40);
  scene.boundaries.push_back({.sides = {Side::front, Side::left}, .surface = {.ambient = ambient, .h = 900}});
  scene.boundaries.push_back({.sides = {Side::back}, .surface = {.flux = 5e4}});
  scene.contacts.push_back({{"brick"}, 1e-3});
  std::mt19937 random(1);
  const auto stretch = [&](int length) {
    const double low = double(random() % length) - 0.2;
    return Interval{low, low + 1 + double(random() % (1 + length / 4))};
  };
  const std::variant<Body, Surface> fills[] = {Surface{.temperature = ambient}, Surface{.flux = 0.0},
                                               Surface{.ambient = 5, .h = 300}, Body{.initial = 90},
                                               Body{.material = "brick", .power_density = 1e8}};
  for (int n = 0; n < 15; ++n) {
    const Interval x = stretch(columns);
    const Interval y = stretch(rows);
    scene.regions.emplace_back(Region{"", Rect{x.low, y.low, x.high, y.high}, fills[n % 5], stretch(layers)});
  }
  return scene;
}

TEST_P(Depth, MarchingAgreesWithTheReference) {
  for (const auto& [columns, rows, layers] : {std::array{1, 1, 9}, {7, 3, 1}, {29, 10, 71}, {66, 21, 5}}) {
    for (const Precision precision : {Precision::fp32, Precision::fp64}) {
      const Scene scene = random_solid(columns, rows, layers, columns % 2 == 1);
      Simulation marched(scene, options(precision));
      Simulation reference(scene, reference_options);
      marched.take_steps(21);
      reference.take_steps(21);
      EXPECT_EQ(marched.launch_report().kernel, "march");
      EXPECT_TRUE(agree(marched, reference, precision == Precision::fp32 ? 2e-4 : 1e-11)) << columns;
    }
  }
}

TEST_P(Depth, MarchingStepsThePatternsThatItsTableHasNoRoomFor) {
  // Each layer has a random picture in a kind of its own, so most packs are patterns of their own.
  constexpr int side = 96;
  Scene scene = random_solid(side, side, 40, false);
  scene.regions.clear();
  scene.contacts.clear();
  std::mt19937 random(2);
  for (int z = 0; z < 40; ++z) {
    Mask mask{side, side};
    for (int n = 0; n < side * side; ++n) mask.dark.push_back(random() % 2 == 0);
    const Image image{.mask = std::make_shared<Mask>(std::move(mask)), .rect = Rect{0, 0, side, side}};
    scene.regions.emplace_back(
        Region{"", image, Body{.material = "brick", .initial = 2 * z}, Interval{z + 0.0, z + 1.0}});
  }
  Simulation marched(scene, options(Precision::fp64));
  Simulation reference(scene, reference_options);
  for (Simulation* simulation : {&marched, &reference}) simulation->take_steps(3);
  EXPECT_EQ(marched.launch_report().kernel, "march");
  EXPECT_TRUE(agree(marched, reference, 1e-11));
}

TEST_P(Depth, AnEditedSceneIsAsIfItHadBeenOpenedSo) {
  const Scene whole = random_solid(23, 14, 17, false);
  Scene scene = whole;
  scene.regions.resize(28);
  Simulation edited(scene, options());
  edited.take_steps(3);
  for (std::size_t n = scene.regions.size(); n < whole.regions.size(); ++n) {
    scene.regions.push_back(whole.regions[n]);
    edited.edit(scene);
  }
  scene.regions.erase(scene.regions.begin() + 33);
  edited.edit(scene);
  edited.reset();
  Simulation opened(scene, reference_options);
  for (Simulation* simulation : {&edited, &opened}) simulation->take_steps(9);
  EXPECT_TRUE(agree(edited, opened, 1e-11));
  for (Simulation* simulation : {&edited, &opened}) simulation->solve_steady();
  EXPECT_TRUE(agree(edited, opened, 1e-4));
  EXPECT_LT(std::abs(edited.readings().imbalance), 1e-9);
}

TEST_P(Depth, ThinLayersAndFinerGridsTakeFewIterations) {
  for (const int cells : {16, 32}) {
    Scene board = load_scene("board-with-vias");
    board.domain.cells = cells;
    EXPECT_LE(Simulation(board, options()).solve_steady().iterations, 14);
    EXPECT_LE(Simulation(bench_scene("block", 2 * cells, 2 * cells), options()).solve_steady().iterations, 20);
  }
}

/// A cube of 10 mm at x + 2y + 3z degrees, with a quarter cut out of its front.
Scene notched_cube(GridType grid) {
  Scene scene{
      .domain = {
          .unit = Unit::mm, .width = 10, .height = 10, .cells = 20, .material = "steel", .grid = grid, .depth = 10}};
  scene.regions = {Region{"", Rect{0, 0, 10, 10}, Body{.initial = Value::from_formula("x + 2*y + 3*z")}},
                   Region{"", Rect{5, 0, 10, 5}, Surface{.flux = 0.0}, Interval{6, 10}}};
  return scene;
}

double shown_at(const Simulation& simulation, const Viewpoint& viewpoint, Point3 point, int quantity = 0) {
  const Projection projection(simulation.field().grid(), viewpoint);
  const Point square = projection.squares().indices_at(projection.on_plane(point));
  float value = 0;
  simulation.field().present({int(square.x), int(square.y), 1, 1, 1, quantity, viewpoint}, &value, Memory::host);
  return value;
}

TEST_P(Depth, TemperaturesAreCarriedToAnotherGrid) {
  Simulation simulation(notched_cube(GridType::uniform), options());
  simulation.take_steps(1);
  for (const GridType grid : {GridType::uniform, GridType::fitted, GridType::fitted, GridType::uniform}) {
    Scene scene = notched_cube(grid);
    scene.domain.cells = simulation.scene().domain.cells + 10;
    scene.regions.erase(scene.regions.begin());
    simulation.edit(scene);
    EXPECT_NEAR(simulation.field().sample({{Point3{2, 7, 4}}})[0].temperature, 28, 0.8);
  }
}

TEST_P(Depth, AnOrbitShowsTheFirstSurfaceThatIsNotCutAway) {
  for (const GridType grid : {GridType::uniform, GridType::fitted}) {
    const Simulation simulation(notched_cube(grid), options());
    const double within = grid == GridType::uniform ? 0.8 : 0.01;
    Viewpoint viewpoint{.at = 3, .orbits = true, .cuts = false};
    EXPECT_NEAR(shown_at(simulation, viewpoint, {2, 7, 10}), 46, within);
    EXPECT_NEAR(shown_at(simulation, viewpoint, {8, 2, 6}), 30, within);
    EXPECT_NEAR(shown_at(simulation, viewpoint, {7, 5, 8}), 41, within);
    EXPECT_GT(shown_at(simulation, viewpoint, {2, 7, 10}, light_quantity()),
              shown_at(simulation, viewpoint, {10, 7, 3}, light_quantity()));
    viewpoint.cuts = true;
    EXPECT_NEAR(shown_at(simulation, viewpoint, {2, 7, 3}), 25, within);
    EXPECT_TRUE(std::isnan(shown_at(simulation, viewpoint, {2, 7, 10})));

    EXPECT_NEAR(shown_at(simulation, {along_z, 6}, {8.25, 2.25, 6}), 30.75, within);
    EXPECT_NEAR(shown_at(simulation, {along_x, 1.25}, {1.25, 4.25, 8.25}, 1), 50e3 * std::sqrt(14), 1);
    EXPECT_TRUE(std::isnan(shown_at(simulation, {along_y, 1}, {8, 1, 8})));
  }
}

TEST(CudaLargeDepth, AgreesWithTheCpu) {
  if (!cuda::device().usable) GTEST_SKIP() << cuda::device().problem;
  Scene board = load_scene("board-with-vias");
  board.domain.cells = 48;
  for (const Scene& scene : {random_solid(203, 190, 165, false), board}) {
    Simulation gpu(scene, {BackendChoice::cuda, Precision::fp64});
    Simulation cpu(scene, {BackendChoice::cpu, Precision::fp64});
    if (!scene.domain.is_fitted()) {
      for (Simulation* simulation : {&gpu, &cpu}) simulation->take_steps(30);
      EXPECT_TRUE(agree(gpu, cpu, 1e-10));
    }
    for (Simulation* simulation : {&gpu, &cpu}) simulation->solve_steady();
    const Readings readings = cpu.readings();
    EXPECT_GT(cpu.field().grid().cells(), 1 << 20);
    EXPECT_TRUE(agree(gpu, cpu, 1e-6 * readings.temperature.max));
    EXPECT_NEAR(gpu.readings().inflow.watts / readings.inflow.watts, 1, 1e-6);
    EXPECT_NEAR(gpu.field().range_of(1).high / cpu.field().range_of(1).high, 1, 1e-3);
  }
}

}  // namespace
}  // namespace hearth
