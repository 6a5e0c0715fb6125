#include "bench/recipes.hpp"
#include "solver/backends.hpp"
#include "solver/random_scenes.hpp"
#include "support.hpp"

namespace hearth {
namespace {

ON_EACH_BACKEND(Editing);

TEST_P(Editing, RegionsAddedMovedAndRemovedGiveTheSameModelAsAFreshOne) {
  expect_of_random_scenes({.sizes = {{7, 3}, {131, 67}, {700, 333}}}, [](const Scene& scene, int steps) {
    Scene draft = scene;
    draft.regions.clear();
    Simulation edited(draft, options());
    const auto edit = [&] {
      edited.edit(draft);
      edited.take_steps(8);  // so that the kernels have plans to outdate
    };
    for (const SharedRegion& region : std::vector(scene.regions.rbegin(), scene.regions.rend())) {
      draft.regions.push_back(region);
      edit();
    }
    std::ranges::reverse(draft.regions);
    draft.regions.emplace_back(Region{.shape = Circle{{3, 3}, 40}, .fill = Body{.material = "m0", .power = 5}});
    edit();
    draft.regions.pop_back();
    edit();
    edited.reset();
    edited.take_steps(steps);
    Simulation fresh(scene, options());
    fresh.take_steps(steps);
    return agree(edited, fresh, 1e-10);
  });
}

TEST_P(Editing, EachUndoGivesTheSameModelAsAFreshOne) {
  const Scene painted = bench_scene("painted", 150, 40);
  Scene draft = painted;
  draft.regions.clear();
  Simulation edited(draft, options());
  const auto agrees_after_edit = [&] {
    edited.edit(draft);
    edited.reset();
    edited.take_steps(5);
    Simulation fresh(draft, options());
    fresh.take_steps(5);
    return agree(edited, fresh, 1e-10);
  };
  // The second time, a region deep down changes before the undos.
  for (const bool rewrites_first : {false, true}) {
    for (const SharedRegion& region : painted.regions) {
      draft.regions.push_back(region);
      edited.edit(draft);
    }
    if (rewrites_first) draft.regions.front() = Region{.shape = Rect{0, 5, 150, 35}, .fill = Body{.power = 3}};
    for (; !draft.regions.empty(); draft.regions.pop_back()) ASSERT_TRUE(agrees_after_edit()) << draft.regions.size();
  }
}

TEST_P(Editing, KeepsTheClockAndTheTemperatures) {
  Scene scene = bench_scene("plain", 40, 30);
  Simulation edited(scene, options());
  Simulation untouched(scene, options());
  edited.take_steps(50);
  untouched.take_steps(50);
  scene.regions.emplace_back(Region{.shape = Circle{{20, 25}, 8}, .fill = Body{.material = "copper"}});
  edited.edit(scene);
  EXPECT_EQ(edited.time(), untouched.time());
  EXPECT_TRUE(agree(edited, untouched, 0));
}

TEST_P(Editing, AnErasedHotSpotLeavesItsHeat) {
  Scene scene = bench_scene("plain", 40, 30);
  scene.regions.emplace_back(Region{.shape = Circle{{20, 15}, 5}, .fill = Surface{.temperature = 300}});
  Simulation simulation(scene, options());
  simulation.take_steps(1);
  scene.regions.clear();
  simulation.edit(scene);
  EXPECT_EQ(simulation.field().readings().temperature.max, 300);
  simulation.take_steps(100);
  EXPECT_LT(simulation.field().readings().temperature.max, 200);
}

TEST_P(Editing, ANewResolutionCarriesTheFieldOver) {
  Scene scene = bench_scene("plain", 40, 30);
  Simulation simulation(scene, options());
  simulation.take_steps(200);
  const double energy = energy_of(simulation);
  scene.domain.cells = 80;
  simulation.edit(scene);
  EXPECT_EQ(simulation.field().grid().rows, 60);
  EXPECT_NEAR(energy_of(simulation), energy, 1e-12 * energy);
}

TEST_P(Editing, ARefusedEditChangesNothing) {
  const Scene scene = bench_scene("painted", 40, 30);
  Simulation simulation(scene, options());
  Simulation untouched(scene, options());
  simulation.take_steps(20);
  Scene wrong = scene;
  wrong.regions.emplace_back(Region{.shape = Circle{{20, 15}, 5}, .fill = Body{.material = "unobtainium"}});
  EXPECT_TRUE(refuses([&] { simulation.edit(wrong); }, {"unobtainium"}));
  simulation.take_steps(20);
  untouched.take_steps(40);
  EXPECT_TRUE(simulation.scene() == scene);
  EXPECT_TRUE(agree(simulation, untouched, 1e-10));
}

TEST_P(Editing, AWarmStartFindsTheSameSteadyState) {
  Scene scene = bench_scene("strokes", 120, 90);
  Simulation warm(scene, options(Precision::fp32));
  warm.solve_steady();
  scene.regions.emplace_back(Region{.shape = Circle{{60, 45}, 6}, .fill = Surface{.temperature = 80}});
  scene.regions.emplace_back(Region{.shape = Circle{{20, 45}, 6}, .fill = Body{.power = 1}});
  warm.edit(scene);
  warm.solve_steady();
  Simulation cold(scene, options());
  cold.solve_steady();
  EXPECT_TRUE(agree(warm, cold, 1e-3));
}

}  // namespace
}  // namespace hearth
