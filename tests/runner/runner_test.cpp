#include "runner/runner.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace hearth {
namespace {

/// Copper, held at 0 °C on the left and 100 °C on the right.
Scene bar() {
  return {.domain = {.width = 0.4, .height = 0.2, .cells = 40, .material = "copper", .initial = 0},
          .boundaries = {{.name = "cold", .sides = {Side::left}, .surface = {.temperature = 0}},
                         {.name = "hot", .sides = {Side::right}, .surface = {.temperature = 100}}},
          .probes = {{"middle", {0.2, 0.1}}}};
}

Scene bar_with_spot(double x, double temperature) {
  Scene scene = bar();
  scene.regions.emplace_back(Region{.shape = Circle{{x, 0.1}, 0.03}, .fill = Surface{.temperature = temperature}});
  return scene;
}

template <class Condition>
RunState wait_until(const Runner& runner, const Condition& condition) {
  const auto start = Clock::now();
  while (true) {
    RunState state = runner.progress();
    if (condition(state)) return state;
    if (seconds_since(start) > 120) throw std::runtime_error("the runner never got there: " + state.stopped);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

RunState wait_until_idle(const Runner& runner) {
  return wait_until(runner, [](const RunState& state) { return state.idle; });
}

std::vector<double> temperatures_of(const Simulation& simulation) {
  std::vector<double> values(simulation.field().grid().cells());
  simulation.field().read_rows(FieldArray::temperature, 0, values);
  return values;
}

TEST(Runner, TakesTheStepsOfEachFrameAndNoMore) {
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.set_speed({.steps = 10});
  for (int frame = 1; frame <= 5; ++frame) {
    runner.frame();
    wait_until(runner, [&](const RunState& state) { return state.steps >= 10 * frame; });
  }
  runner.set_speed({.paused = true});
  runner.step();
  EXPECT_EQ(wait_until_idle(runner).steps, 51);
}

TEST(Runner, FlatOutGivesTheAnswerOfAPlainRun) {
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.set_speed({.mode = Speed::Mode::flat_out});
  wait_until(runner, [](const RunState& state) { return state.steps > 100; });
  runner.set_speed({.paused = true});
  const RunState state = wait_until_idle(runner);

  Simulation plain(bar(), {.backend = BackendChoice::cpu});
  plain.take_steps(state.steps);
  std::vector<double> paced;
  runner.visit([&](const Simulation& simulation) { paced = temperatures_of(simulation); }).get();
  const std::vector<double> expected = temperatures_of(plain);
  for (std::size_t i = 0; i < expected.size(); ++i) ASSERT_NEAR(paced[i], expected[i], 1e-9);
}

TEST(Runner, RealTimeNeverRunsAheadOfTheWallClock) {
  const auto start = Clock::now();
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.set_speed({.mode = Speed::Mode::real_time, .multiple = 50});
  const RunState state = wait_until(runner, [&](const RunState& now) {
    runner.frame();
    return now.time > 5;
  });
  EXPECT_LE(state.time, 50 * seconds_since(start));
}

TEST(Runner, CurvesAreReadOnlyBetweenImplicitSteps) {
  Scene scene = bar();
  scene.domain.cells = 200;
  scene.probes = {{"near", {0.39, 0.1}}};
  scene.run.step = 2;  // over 200 times the explicit limit
  Runner runner(scene, {.backend = BackendChoice::cpu});
  runner.set_speed({.mode = Speed::Mode::flat_out});
  wait_until(runner, [](const RunState& state) { return state.measured.curves->times().size() >= 6; });
  runner.set_speed({.paused = true});
  const RunState state = wait_until_idle(runner);

  const ProbeCurves& curves = *state.measured.curves;
  Simulation plain(scene, {.backend = BackendChoice::cpu});
  for (std::size_t i = 0; i < curves.times().size(); ++i) {
    plain.advance_to(curves.times()[i]);
    EXPECT_NEAR(curves.of("near")[i], plain.field().readings().probes[0].value, 1e-5) << "at " << plain.time() << " s";
  }
}

TEST(Runner, TheSteadyStateIsNoPartOfTheCurves) {
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.step();
  const RunState before = wait_until_idle(runner);
  runner.set_speed({.mode = Speed::Mode::equilibrium});
  const RunState steady = wait_until_idle(runner);
  EXPECT_NEAR(steady.measured.samples->probe("middle"), 50, 1e-5);
  EXPECT_EQ(steady.measured.curves->times().back(), before.time);
  EXPECT_EQ(steady.measured.curves->of("middle").back(), 0);

  runner.set_speed({.paused = true});
  runner.step();
  EXPECT_NEAR(wait_until_idle(runner).measured.curves->of("middle").back(), 50, 1e-5);
}

TEST(Runner, EquilibriumEndsOnTheLastOfManyEdits) {
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.set_speed({.mode = Speed::Mode::equilibrium});
  for (int i = 0; i < 200; ++i) {
    runner.edit(bar_with_spot(0.05 + 0.001 * i, i));
    std::this_thread::yield();
  }
  runner.edit(bar());
  const RunState state = wait_until_idle(runner);
  EXPECT_TRUE(state.equilibrium.reached);
  EXPECT_NEAR(state.measured.samples->probe("middle"), 50, 1e-5);
  EXPECT_EQ(state.time, 0);
}

TEST(Runner, LentBuffersAreFilledWhileItRunsAndIsEdited) {
  std::vector<float> pixels(64 * 64);
  Runner runner(bar_with_spot(0.1, 500), {.backend = BackendChoice::cpu});
  runner.set_view({.area = {0, 0, 0.4, 0.2}, .range = true, .cell_values = true, .cursor = Point{0.1, 0.1}});
  runner.set_speed({.mode = Speed::Mode::flat_out});
  for (int frame = 0; frame < 30; ++frame) {
    std::ranges::fill(pixels, -1);
    runner.lend(Channel::field, {pixels.data(), 64, 64});
    runner.edit(bar_with_spot(0.1 + 0.005 * frame, 500));
    std::optional<PictureInfo> info;
    wait_until(runner, [&](const RunState& /*state*/) { return (info = runner.collect(Channel::field)); });
    ASSERT_EQ(info->picture, (Picture{.width = 40, .height = 20}));
    const auto [coldest, hottest] = std::ranges::minmax(std::span(pixels).first(40 * 20));
    EXPECT_GE(coldest, 0);
    EXPECT_EQ(hottest, 500);
  }
}

TEST(Runner, EditsKeepTheClockAndResetRestartsIt) {
  Runner runner(bar(), {.backend = BackendChoice::cpu});
  runner.step();
  const double time = wait_until_idle(runner).time;
  ASSERT_GT(time, 0);
  Scene finer = bar();
  finer.domain.cells = 80;
  runner.edit(finer);
  RunState state = wait_until_idle(runner);
  EXPECT_EQ(state.grid.columns, 80);
  EXPECT_EQ(state.time, time);
  runner.reset();
  state = wait_until_idle(runner);
  EXPECT_EQ(state.time, 0);
  EXPECT_EQ(state.measured.curves->times(), std::vector<double>{0});
}

TEST(Runner, TroubleIsReportedAndOutlived) {
  Scene sealed = bar();
  sealed.boundaries.clear();
  sealed.regions.emplace_back(Region{.shape = Circle{{0.2, 0.1}, 0.03}, .fill = Body{.power = 1}});
  Runner runner(sealed, {.backend = BackendChoice::cpu});
  runner.set_speed({.mode = Speed::Mode::equilibrium});
  RunState state = wait_until_idle(runner);
  EXPECT_NE(state.stopped.find("steady"), std::string::npos) << state.stopped;
  EXPECT_FALSE(state.broken);

  Scene huge = bar();
  huge.domain.cells = 360'000;
  runner.edit(huge);
  runner.choose_kernel({"no such kernel"});
  state = wait_until_idle(runner);
  EXPECT_NE(state.refused_scene, "");
  EXPECT_NE(state.refused_kernel, "");
  EXPECT_THROW(runner.visit([](const Simulation& /*simulation*/) { throw std::range_error("job"); }).get(),
               std::range_error);

  runner.edit(bar());
  state = wait_until_idle(runner);
  EXPECT_EQ(state.stopped + state.refused_scene, "");
  EXPECT_TRUE(state.equilibrium.reached);
}

TEST(ProbeCurves, ALongRunKeepsItsWholeSpanInBoundedMemory) {
  ProbeCurves curves;
  for (int i = 0; i <= 50'000; ++i) curves.record(i, std::vector<Named<double>>{{"a", 2.0 * i}});
  const std::vector<double>& times = curves.times();
  EXPECT_LE(times.size(), ProbeCurves::most_rows);
  EXPECT_EQ(times.front(), 0);
  EXPECT_EQ(times.back(), 50'000);
  for (std::size_t i = 1; i < times.size(); ++i) {
    ASSERT_LT(times[i] - times[i - 1], 50);
    ASSERT_EQ(curves.of("a")[i], 2 * times[i]);
  }
}

TEST(Picture, CoversTheViewAtNoMoreThanScreenResolution) {
  const Grid grid = Grid::of({.width = 65'536, .height = 30'001, .cells = 65'536});
  const Picture whole = picture_of(grid, {}, {-10, -10, 70'000, 70'000}, 1000, 800, 0);
  EXPECT_EQ(whole, (Picture{.stride = 66, .width = 993, .height = 455}));
  const Picture close = picture_of(grid, {}, {500.5, 600.5, 510.5, 605.5}, 1000, 800, 0);
  EXPECT_EQ(close, (Picture{.first_column = 499, .first_row = 599, .width = 13, .height = 8}));
}

}  // namespace
}  // namespace hearth
