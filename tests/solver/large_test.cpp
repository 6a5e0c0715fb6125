// CUDA against the CPU at the sizes that people use. Small grids have too few multigrid levels, and too few blocks, to
// show every fault.

#include "bench/recipes.hpp"
#include "solver/backends.hpp"

namespace hearth {
namespace {

class CudaLarge : public testing::TestWithParam<std::tuple<const char*, int>> {
 protected:
  void SetUp() override {
    if (!cuda::device().usable) GTEST_SKIP() << cuda::device().problem;
    const auto [recipe, side] = GetParam();
    scene_ = bench_scene(recipe, side, side - 3);
    scene_.boundaries.push_back({.sides = {Side::left}, .surface = {.ambient = 5, .h = 30, .flux = 40}});
    scene_.regions.emplace_back(Region{
        .shape = Circle{{200, 300}, 40},
        .fill = Body{.power_density =
                         std::string_view(recipe) == "pulsed" ? Value::from_table({{0, 0}, {0.3, 1e4}}) : Value(1e4)}});
  }

  void expect_agreement(double share_of_span, const std::function<void(Simulation&)>& run) const {
    Simulation gpu(scene_, {BackendChoice::cuda, Precision::fp64});
    Simulation cpu(scene_, {BackendChoice::cpu, Precision::fp64});
    run(gpu);
    run(cpu);
    const auto temperature = cpu.field().readings().temperature;
    EXPECT_TRUE(agree(gpu, cpu, share_of_span * (temperature.max - temperature.min)));
  }
  void fix_step(double step) { scene_.run.step = step; }

 private:
  Scene scene_;
};

INSTANTIATE_TEST_SUITE_P(Recipes, CudaLarge,
                         testing::Combine(testing::Values("plain", "painted", "pulsed", "radiating", "nonlinear"),
                                          testing::Values(1024, 2048)));

TEST_P(CudaLarge, ExplicitStepsAgreeWithTheCpu) {
  expect_agreement(1e-11, [](Simulation& simulation) { simulation.take_steps(100); });
}

TEST_P(CudaLarge, ImplicitStepsAgreeWithTheCpu) {
  fix_step(0.25);
  expect_agreement(1e-7, [](Simulation& simulation) { simulation.take_steps(3); });
}

TEST_P(CudaLarge, ChosenStepsAgreeWithTheCpu) {
  expect_agreement(1e-3, [](Simulation& simulation) { simulation.advance_to(0.1); });
}

TEST_P(CudaLarge, TheSteadyStateAgreesWithTheCpu) {
  expect_agreement(1e-6, [](Simulation& simulation) { simulation.solve_steady(); });
}

// Every way through the kernel for laws: many pieces, jumps, melting, several materials, films and a plate.
class CudaLaws : public testing::TestWithParam<Precision> {};
INSTANTIATE_TEST_SUITE_P(Precisions, CudaLaws, testing::Values(Precision::fp32, Precision::fp64));

Scene scene_with_laws(int cells, bool melts) {
  Scene scene = bench_scene("nonlinear", cells, cells - 5);
  scene.domain.thickness = 50;
  scene.domain.faces = Faces{40, 5};
  scene.boundaries.push_back({.sides = {Side::left}, .surface = {.ambient = 900, .h = 300, .flux = 40}});
  double y = 20;
  for (const char* material : {"eurocode steel", "eurocode concrete", melts ? "melting ice" : "oak"}) {
    scene.regions.emplace_back(
        Region{.shape = Rect{0, y, 300, y + 130},
               .fill = Body{.material = material, .power_density = 1e8, .initial = Value::from_formula("3*x - 20")}});
    y += 130;
  }
  return scene;
}

TEST_P(CudaLaws, ExplicitStepsAgreeWithTheCpu) {
  if (!cuda::device().usable) GTEST_SKIP() << cuda::device().problem;
  const bool is_double = GetParam() == Precision::fp64;
  Simulation gpu(scene_with_laws(1030, is_double), {BackendChoice::cuda, GetParam()});
  Simulation cpu(scene_with_laws(1030, is_double), {BackendChoice::cpu, Precision::fp64});
  gpu.take_steps(203);
  cpu.take_steps(203);
  EXPECT_EQ(gpu.launch_report().kernel, "nonlinear");
  EXPECT_TRUE(agree(gpu, cpu, is_double ? 1e-8 : 0.02));
}

TEST(CudaLargeMesh, AgreesWithTheCpu) {
  if (!cuda::device().usable) GTEST_SKIP() << cuda::device().problem;
  Scene scene = scene_with_laws(1024, false);
  scene.domain.grid = GridType::fitted;
  scene.run.step = 1e-4;
  Simulation gpu(scene, {BackendChoice::cuda});
  Simulation cpu(scene, {BackendChoice::cpu});
  gpu.take_steps(1);
  cpu.take_steps(1);
  EXPECT_GT(gpu.field().grid().cells(), 1024 * 1024);
  EXPECT_TRUE(agree(gpu, cpu, 1e-4));
}

}  // namespace
}  // namespace hearth
