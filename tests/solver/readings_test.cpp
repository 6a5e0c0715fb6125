#include <numbers>
#include <tuple>

#include "bench/recipes.hpp"
#include "raster/model.hpp"
#include "solver/backends.hpp"

namespace hearth {
namespace {

ON_EACH_BACKEND(Reading);

// 30 K across resistances of 0.1, 0.2 and 0.7 m²K/W, so 30 W/m².
constexpr const char* layered_wall = R"(
  domain = { size = [0.3, 0.1], cells = 30, thickness = 2, material = "dense" }
  materials.dense = { conductivity = 1, density = 1000, specific_heat = 1000 }
  materials.light = { conductivity = 0.14285714285714285, density = 100, specific_heat = 1000 }
  boundary = [
    { name = "inside", side = "left", ambient = 20, resistance = 0.1 },
    { name = "outside", side = "right", temperature = -10 },
  ]
  region = [{ name = "insulation", rect = [0.2, 0, 0.3, 0.1], material = "light" }])";

TEST_P(Reading, ALayeredWallIsExactAtEveryPoint) {
  Simulation simulation(parse_scene(layered_wall), options());
  simulation.solve_steady();
  for (const double x : {0.0, 0.003, 0.105, 0.198, 0.2, 0.2004, 0.26, 0.3}) {
    for (const double y : {0.0, 0.002, 0.05, 0.055, 0.1}) {
      const Sample sample = simulation.field().sample({{Point3{x, y}}})[0];
      EXPECT_NEAR(sample.temperature, x < 0.2 ? 17 - 30 * x : 11 - 210 * (x - 0.2), 1e-5) << x << ", " << y;
      EXPECT_NEAR(sample.flux_x, 30, 1e-3);
    }
  }
  const Readings readings = simulation.field().readings();
  EXPECT_NEAR(named(readings.heat_flows, "inside").watts, 6, 1e-5);
  EXPECT_NEAR(named(readings.heat_flows, "outside").watts, -6, 1e-5);
  EXPECT_NEAR(named(readings.surfaces, "inside").min, 17, 1e-5);
  EXPECT_NEAR(named(readings.regions, "insulation").mean, 0.5, 1e-5);
}

Readings starting_readings(const std::string& regions, const Options& options) {
  const std::string domain = "domain = { size = [1, 1], cells = 200, material = \"copper\" }\n";
  return Simulation(parse_scene(domain + "region = [" + regions + "]"), options).field().readings();
}

TEST_P(Reading, AFluxActsOnTheTrueLengthOfAnOutline) {
  const std::pair<const char*, double> outlines[] = {
      {"circle = [0.5, 0.5, 0.3]", 0.6 * std::numbers::pi},
      {"polygon = [[0.1, 0.1], [0.9, 0.1], [0.1, 0.7]]", 2.4},
      {"stroke = [[0.2, 0.2], [0.8, 0.65]], width = 0.2", 1.5 + 0.2 * std::numbers::pi},
      {"rect = [0.2, 0.2, 0.7, 0.4]", 1.4}};
  for (const auto& [shape, length] : outlines) {
    const Readings readings = starting_readings(std::string("{ name = 'hole', flux = 1, ") + shape + "}", options());
    EXPECT_NEAR(readings.heat_flows[0].value.watts, length, 0.01 * length) << shape;
  }
}

TEST_P(Reading, AHeaterKeepsItsWattsHoweverSmallOrCovered) {
  for (const char* regions : {"{ name = 'heater', circle = [0.5, 0.5, 0.1], power = 7 }",
                              "{ name = 'heater', circle = [0.5, 0.5, 1e-5], power = 7 }",
                              "{ name = 'heater', circle = [0.5, 0.5, 0.1], power = 7 },"
                              "{ rect = [0, 0, 0.5, 1], flux = 0 }, { rect = [0, 0, 1, 0.5], material = 'brick' }"}) {
    const Readings readings = starting_readings(regions, options());
    EXPECT_NEAR(named(readings.heat_flows, "heater").watts, 7, 1e-12) << regions;
    EXPECT_NEAR(readings.net_watts, 7, 1e-12) << regions;
  }
}

TEST_P(Reading, AFlowBetweenTouchingHeldSurfacesIsMarked) {
  Scene scene = bench_scene("plain", 20, 20);
  scene.boundaries[1].name = "fire";
  EXPECT_TRUE(named(steady_readings(scene).heat_flows, "fire").depends_on_grid);
  EXPECT_FALSE(named(steady_readings(parse_scene(layered_wall)).heat_flows, "outside").depends_on_grid);
}

TEST_P(Reading, ASurfaceHasItsExtremesAtTheFirstFacesThatReachThem) {
  const Simulation simulation(parse_scene(R"(
    domain = { size = [300, 200], cells = 300, material = "slab", initial = 20 }
    materials.slab = { conductivity = 1, density = 1, specific_heat = 1 }
    boundary = [{ name = "air", side = "all", ambient = 0, h = 2 }]
    region = [
      { rect = [299, 150, 300, 160], material = "slab", initial = 80 },
      { rect = [140, 199, 170, 200], material = "slab", initial = -6 },
      { name = "hidden", rect = [50, 50, 60, 60], temperature = 5 },
      { rect = [40, 40, 70, 70], material = "slab" },
    ])"),
                              options());
  const Readings readings = simulation.field().readings();
  // Half a cell and the air each resist 0.5 m²K/W, so a face is halfway to 0 °C, and loses 1 W for each degree inside.
  const SurfaceExtremes air = named(readings.surfaces, "air");
  EXPECT_EQ(std::tuple(air.max, air.max_at.x, air.max_at.y), std::tuple(40, 300, 150.5));
  EXPECT_EQ(std::tuple(air.min, air.min_at.x, air.min_at.y), std::tuple(-3, 140.5, 200));
  EXPECT_DOUBLE_EQ(named(readings.heat_flows, "air").watts, -(960 * 20 + 10 * 80 - 30 * 6));
  EXPECT_DOUBLE_EQ(readings.imbalance, readings.net_watts / (30 * 6));
  EXPECT_TRUE(std::isnan(named(readings.surfaces, "hidden").max));
}

std::vector<float> pixels_of(const Simulation& simulation, const Picture& picture) {
  std::vector<float> pixels(std::size_t(picture.width) * picture.height);
  simulation.field().present(picture, pixels.data(), Memory::host);
  return pixels;
}

TEST_P(Reading, APictureShowsEachQuantity) {
  const Scene scene = bench_scene("painted", 70, 50);
  const Model model(scene);
  Simulation simulation(scene, options());
  simulation.take_steps(30);
  const std::vector<double> before = array_of(simulation);
  const std::vector<double> flux_x = array_of(simulation, FieldArray::flux_x);
  const std::vector<double> flux_y = array_of(simulation, FieldArray::flux_y);
  const std::vector<double> materials = array_of(simulation, FieldArray::material);
  const auto shown = [&](int quantity) { return pixels_of(simulation, {0, 0, 1, 70, 50, quantity}); };
  const std::vector<float> pictures[] = {shown(0), shown(1), shown(2), shown(material_quantity()),
                                         shown(outline_quantity())};
  EXPECT_EQ(simulation.field().range_of(0).high, std::ranges::max(pictures[0]));
  simulation.take_steps(1);
  const std::vector<double> after = array_of(simulation);

  for (std::size_t i = 0; i < before.size(); ++i) {
    ASSERT_FLOAT_EQ(pictures[0][i], float(before[i]));
    if (std::isnan(materials[i])) continue;
    ASSERT_NEAR(pictures[1][i], std::hypot(flux_x[i], flux_y[i]), 1e-6 * (1 + pictures[1][i]));
    ASSERT_NEAR(pictures[2][i], (after[i] - before[i]) / simulation.step_size(), 1e-6 * (1 + std::abs(pictures[2][i])));
    const Kind& kind = model.kinds()[model.map().at({int(i % 70), int(i / 70)})];
    ASSERT_EQ(pictures[3][i], materials[i]);
    ASSERT_EQ(pictures[4][i], 4 * materials[i] + (kind.is_heated() ? 2 : 0));
  }
}

TEST_P(Reading, OneHotOrColdCellShowsAtAnyZoom) {
  Scene scene = bench_scene("plain", 301, 203);
  scene.regions.emplace_back(Region{.shape = Rect{298, 201, 299, 202}, .fill = Body{.initial = 90}});
  scene.regions.emplace_back(Region{.shape = Rect{17, 33, 18, 34}, .fill = Surface{.temperature = -40}});
  const Simulation simulation(scene, options(Precision::fp32));
  for (const int stride : {1, 2, 3, 8, 17, 64, 150}) {
    const Picture picture{-2 * stride, -stride, stride, 301 / stride + 5, 203 / stride + 3};
    const std::vector<float> pixels = pixels_of(simulation, picture);
    EXPECT_EQ(pixels[(201 / stride + 1) * picture.width + 298 / stride + 2], 90) << stride;
    EXPECT_EQ(pixels[(33 / stride + 1) * picture.width + 17 / stride + 2], -40) << stride;
    EXPECT_EQ(std::ranges::count(pixels, 15), ((300 + stride) / stride) * ((202 + stride) / stride) - 2) << stride;
    EXPECT_TRUE(std::isnan(pixels.front()) && std::isnan(pixels.back())) << stride;
  }
}

}  // namespace
}  // namespace hearth
