// Selecting, copying and reshaping, and the actions that could change the wrong thing.

#include <numbers>
#include <thread>

#include "scene/read.hpp"
#include "support.hpp"
#include "viewer/editing.hpp"
#include "viewer/editor/unit_change.hpp"

namespace hearth {
namespace {

class Selecting : public Editing {
 protected:
  Selecting() { run("Select"); }

  void add(Shape shape, std::string name = "") {
    app.workspace.change(
        [&](Scene& scene) { scene.regions.emplace_back(Region{name, shape, Body{.material = "copper"}}); });
  }
  [[nodiscard]] std::vector<Rect> rects() const {
    std::vector<Rect> all(app.scene().regions.size());
    std::ranges::transform(app.scene().regions, all.begin(),
                           [&](const SharedRegion& region) { return bounds_of(region->shape, app.workspace.grid()); });
    return all;
  }
  [[nodiscard]] std::string names() const {
    std::string all;
    for (const SharedRegion& region : app.scene().regions) all += region->name;
    return all;
  }
  const RunState& settled() {
    app.workspace.sync();
    while (!app.workspace.runner().progress().idle) std::this_thread::yield();
    app.workspace.fetch_progress();
    return app.workspace.progress();
  }
};

using Rects = std::vector<Rect>;
using Indices = std::set<std::size_t>;

TEST_F(Selecting, DeleteTakesTheProbeThatWasClickedLastAndLeavesTheRegion) {
  add(Rect{10, 10, 30, 30});
  app.workspace.change([](Scene& scene) { scene.probes.push_back({"p", {70, 20}}); });
  drag({{20, 20}});
  drag({{70, 20}});
  run("Delete");
  EXPECT_EQ(app.scene().regions.size(), 1U);
  EXPECT_TRUE(app.scene().probes.empty());
}

TEST_F(Selecting, ARightClickErasesOnlyWithAToolThatDraws) {
  button = PointerEvent::Button::right;
  for (const char* tool : {"Select", "Probe", "Profile", "Pan"}) {
    run(tool);
    drag({{20, 20}});
  }
  EXPECT_EQ(app.scene(), plate());
  run("Brush");
  drag({{20, 20}});
  EXPECT_TRUE(std::get<Body>(top().fill).erase);
}

TEST_F(Selecting, SeveralAreTakenByABoxOrWithShiftAndMoveAsOneStep) {
  for (const double x : {10, 30, 50}) add(Rect{x, 10, x + 8, 20});
  drag({{5, 5}, {45, 25}});
  EXPECT_EQ(app.tools.selection.regions(), (Indices{0, 1}));
  shift = true;
  drag({{54, 15}});
  drag({{34, 15}});
  shift = false;
  drag({{14, 15}, {17, 35}});
  EXPECT_EQ(rects(), (Rects{{13, 30, 21, 40}, {30, 10, 38, 20}, {53, 30, 61, 40}}));
  run("Undo");
  EXPECT_EQ(rects()[0], (Rect{10, 10, 18, 20}));
  EXPECT_EQ(rects()[2], (Rect{50, 10, 58, 20}));
}

TEST_F(Selecting, TheEdgeOfASelectedPolygonWinsOverTheShapeBehindIt) {
  add(Rect{0, 0, 100, 50});
  add(Polygon{{{20, 10}, {60, 10}, {20, 40}}});
  drag({{25, 15}});
  drag({{30, 9.6}, {40, 9.6}});
  EXPECT_EQ(rects(), (Rects{{0, 0, 100, 50}, {30, 10, 70, 40}}));
}

TEST_F(Selecting, AnEdgeHandleMovesOneSideOfARectangleAndAddsACornerToAPolygon) {
  add(Rect{10, 10, 30, 30});
  drag({{20, 20}});
  drag({{30, 20}, {42, 26}});
  EXPECT_EQ(rects()[0], (Rect{10, 10, 42, 30}));

  const Polygon triangle{{{60, 10}, {90, 10}, {60, 40}}};
  add(triangle);
  drag({{65, 15}});
  drag({{75, 25}, {85, 35}});
  EXPECT_EQ(top().shape, Shape(Polygon{{{60, 10}, {90, 10}, {85, 35}, {60, 40}}}));
  button = PointerEvent::Button::right;
  drag({{85, 35}});
  drag({{60, 40}});  // it has none to spare
  EXPECT_EQ(top().shape, Shape(triangle));
}

TEST_F(Selecting, DrawingAndMovingSnapToOtherShapesUnlessThatIsOff) {
  add(Rect{10, 10, 33.333, 30});
  run("Rectangle");
  drag({{33.6, 9.7}, {33.9, 30.3}});
  EXPECT_EQ(rects()[1], (Rect{33.333, 10, 34, 30}));
  drag({{60, 35}, {70, 45}});
  run("Select");
  drag({{65, 40}, {38.6, 40}});
  EXPECT_EQ(rects()[2], (Rect{33.333, 35, 43.333, 45}));
  run("Snap to shapes");
  run("Rectangle");
  drag({{33.6, 2}, {50, 9.6}});
  EXPECT_EQ(rects()[3], (Rect{33.5, 2, 50, 9.5}));
}

TEST_F(Selecting, AnEllipseHasItsAreaAndIsStretchedByItsBox) {
  run("Ellipse");
  drag({{10, 10}, {50, 30}});
  run("Select");
  drag({{30, 20}});
  drag({{50, 20}, {70, 20}});
  EXPECT_EQ(rects()[0], (Rect{10, 10, 70, 30}));
  const std::vector<Point>& points = std::get<Polygon>(top().shape).points;
  double area = 0;
  for (std::size_t i = 0; i < points.size(); ++i)
    area += (points[i].x + points[(i + 1) % points.size()].x) * (points[(i + 1) % points.size()].y - points[i].y) / 2;
  EXPECT_NEAR(area / (std::numbers::pi * 30 * 10), 1, 0.0014);
}

TEST_F(Selecting, CopiesNeverLieOnEachOtherAndACutIsPastedInPlace) {
  add(Rect{10, 10, 12, 30});
  drag({{11, 20}});
  for (const char* name : {"Copy", "Paste", "Paste", "Duplicate", "Nudge Up", "Nudge Shift+Right", "Cut", "Paste"})
    run(name);
  EXPECT_EQ(rects(), (Rects{{10, 10, 12, 30}, {12.5, 10, 14.5, 30}, {15, 10, 17, 30}, {22.5, 10.5, 24.5, 30.5}}));
}

TEST_F(Selecting, APasteIntoAnotherSceneBringsItsMaterialAndItsSize) {
  app.workspace.change([](Scene& scene) {
    scene.materials["mine"] = {3};
    scene.regions.emplace_back(Region{"", Rect{10, 10, 20, 30}, Body{.material = "mine"}});
  });
  run("Select all");
  run("Copy");
  Scene other = plate();
  other.domain.unit = Unit::cm;
  app.open(other, {});
  run("Paste");
  EXPECT_EQ(rects(), (Rects{{1, 1, 2, 3}}));
  EXPECT_EQ(app.scene().materials.at("mine").conductivity, Conductivity(3));
}

TEST_F(Selecting, AGridOfCopiesIsExactAndRefusesWhatIsTooLarge) {
  add(Rect{0.1, 0, 0.2, 1});
  run("Select all");
  const auto copy = [&](int across, int up, Point pitch) {
    app.edit_selection(
        [&](Scene& scene, const Selection& selection) { return repeat(scene, selection, across, up, pitch); });
  };
  EXPECT_THROW(copy(1000, 1000, {1, 1}), InputError);
  EXPECT_THROW(copy(3, 1, {0, 1}), InputError);
  copy(4, 2, {0.2, 3});
  ASSERT_EQ(app.tools.selection.regions().size(), 8U);
  EXPECT_EQ(rects().back(), (Rect{0.7, 3, 0.8, 4}));
}

TEST_F(Selecting, ReorderingKeepsTheOrderOfWhatIsMoved) {
  for (const char* name : {"a", "b", "c", "d", "e"}) add(Rect{1, 1, 2, 2}, name);
  app.tools.selection = Selection::of_regions({0, 2});
  app.edit_selection([](Scene& scene, const Selection& selection) { return reorder(scene, selection, 3); });
  EXPECT_EQ(names(), "bdace");
  run("Lower");
  EXPECT_EQ(names(), "bacde");
  EXPECT_EQ(app.tools.selection.regions(), (Indices{1, 2}));
}

TEST_F(Selecting, FinerUndoesCoarserExactly) {
  app.workspace.change([](Scene& scene) { scene.domain.cells = 343; });
  for (const char* name : {"Coarser", "Coarser", "Finer", "Finer"}) run(name);
  EXPECT_EQ(app.scene().domain.cells, 343);
}

TEST_F(Selecting, PaintedIceStartsFrozenAndOtherPaintAtWhatItIsGiven) {
  app.workspace.change([](Scene& scene) { scene.probes = {{"ice", {20, 20}}, {"copper", {70, 20}}}; });
  app.tools.paint = {.kind = Paint::Kind::material, .material = "melting ice"};
  app.tools.add_shape(Rect{10, 10, 30, 30});
  EXPECT_NEAR(settled().measured.samples->probe("ice"), -10, 1e-3);
  app.tools.paint = {.kind = Paint::Kind::material, .initial = 300};
  app.tools.add_shape(Rect{60, 10, 80, 30});
  EXPECT_NEAR(settled().measured.samples->probe("copper"), 300, 1e-3);
}

TEST_F(Selecting, ARunComesBackAfterEquilibriumAndDiffersFromAKeptResultByNothing) {
  app.workspace.change([](Scene& scene) {
    scene.boundaries = {{.sides = {Side::left}, .surface = {.temperature = 100}}};
    scene.probes = {{"p", {3, 20}}};
  });
  for (int step = 0; step < 5; ++step) run("Step");
  const RunState before = settled();
  run("Keep result");
  app.workspace.runner().set_view({.area = {0, 0, 100, 50}, .difference = true});
  run("Equilibrium");
  EXPECT_NEAR(settled().measured.samples->coarse.range().high, 80, 1e-3);
  for (int press = 0; press < 3; ++press) {
    run("Equilibrium");
    settled();
  }
  run("Back to the run");
  const RunState& after = settled();
  EXPECT_EQ(after.time, before.time);
  EXPECT_NEAR(after.measured.samples->probe("p"), before.measured.samples->probe("p"), 1e-9);
  EXPECT_NEAR(after.measured.samples->coarse.range().length(), 0, 1e-4);
  EXPECT_FALSE(after.interrupted_run);
}

TEST_F(Selecting, CommandsThatFollowKeepAtOnceActAfterIt) {
  app.workspace.change([](Scene& scene) { scene.probes = {{"p", {3, 20}}}; });
  run("Step");
  const double time = settled().time;
  std::promise<void> posted;
  app.workspace.runner().visit([all = posted.get_future().share()](const Simulation& /*simulation*/) { all.wait(); });
  run("Keep result");
  run("Reset");
  run("Difference");
  posted.set_value();
  EXPECT_EQ(settled().kept_curves->times().back(), time);
  EXPECT_TRUE(app.shows_difference());
}

TEST_F(Selecting, TheViewAndTheSpeedAreSavedButAreNoEdit) {
  const ScratchFolder folder;
  for (const char* name : {"Isotherms", "Arrows", "Labels", "Materials", "Zoom in"}) run(name);
  EXPECT_FALSE(app.workspace.modified());
  for (const Speed& speed : speeds()) {
    app.workspace.set_speed(speed);
    app.save(folder.path() / "s.toml");
    const App reopened(load_scene(folder.path() / "s.toml"), {}, {.backend = BackendChoice::cpu});
    EXPECT_EQ(reopened.workspace.speed(), speed);
    EXPECT_EQ(reopened.camera.crop(), (Rect{25, 12.5, 75, 37.5}));
    EXPECT_TRUE(reopened.view().isotherms && reopened.view().arrows && !reopened.view().labels);
    EXPECT_EQ(reopened.view().quantity, "material");
    app.workspace.open(app.scene(), {});
    app.workspace.view = reopened.view();
  }
}

TEST(UnitChange, LeavesTheSameProblem) {
  const Scene scene = parse_scene(R"toml(
    domain = { unit = "mm", size = [343, 100], cells = 49, thickness = 20, material = "brick" }
    boundary = [{ name = "a", side = "left", span = [14, 70], temperature = "max(y, 30) + exp(x)" },
                { name = "b", side = "right", ambient = 0, h = 10 }]
    region = [{ circle = [100, 50, 30], power = 0.1 }, { stroke = [[200, 10], [250, 90]], width = 15, material = "steel" }]
    probe = [{ name = "p", at = [120, 40] }]
    run.until = "steady" )toml");
  Scene converted = scene;
  convert_unit(converted, Unit::in);
  EXPECT_NEAR(converted.domain.width, 343 / 25.4, 1e-9);
  const auto solve = [](const Scene& own) {
    Simulation simulation(own, {.backend = BackendChoice::cpu});
    simulation.solve_steady();
    return simulation.readings().probes.front().value;
  };
  EXPECT_NEAR(solve(converted), solve(scene), 1e-6);
}

TEST(TypedNumbers, MayBeArithmetic) {
  EXPECT_EQ(evaluate_number("188+120"), 308);
  EXPECT_EQ(evaluate_number(" (0.1 + 0.2) * 2 "), 0.6);
  for (const char* text : {"1,5", "1/0", "2*t", "x", "", "3 mm"}) EXPECT_FALSE(evaluate_number(text)) << text;
}

}  // namespace
}  // namespace hearth
