// The tools, the commands and the history, without a window.

#include <gtest/gtest.h>

#include <numbers>
#include <ranges>

#include "scene/read.hpp"
#include "scene/validate.hpp"
#include "scene/write.hpp"
#include "support.hpp"
#include "viewer/editing.hpp"
#include "viewer/editor/scene_edits.hpp"

namespace hearth {
namespace {

TEST(Paint, TheSuggestedWattsWarmADabByAbout50KInAPlaneAndInARing) {
  for (const Geometry geometry : {Geometry::planar, Geometry::axisymmetric}) {
    Scene scene = plate();
    scene.domain.geometry = geometry;
    scene.boundaries = {{.sides = {Side::right, Side::bottom, Side::top}, .surface = {.ambient = 20, .h = 10}}};
    const Paint paint{.kind = Paint::Kind::heater, .width = 8};
    const double watts = paint.watts_in(scene);
    // The film dominates, so the rise is the watts over h times the area.
    constexpr double pi = std::numbers::pi;
    const double area = geometry == Geometry::planar ? 0.25 : 2 * pi * 0.1 * 0.05 + 2 * pi * 0.1 * 0.1;
    EXPECT_NEAR(watts / (10 * area), 50, 5);
  }
}

TEST_F(Editing, EveryShapeTakesEveryPaintAndReadsBackFromItsFile) {
  const std::vector<std::pair<std::string_view, Shape>> shapes{{"Brush", Stroke{{{10, 10}, {40, 10}, {40, 50}}, 3}},
                                                               {"Line", Stroke{{{10, 10}, {40, 50}}, 3}},
                                                               {"Rectangle", Rect{10, 10, 40, 50}},
                                                               {"Circle", Circle{{10, 10}, 50}},
                                                               {"Polygon", Polygon{{{10, 10}, {40, 10}, {40, 50}}}}};
  const std::vector<std::pair<Paint::Kind, decltype(Region::fill)>> paints{
      {Paint::Kind::held, Surface{.temperature = 100}},
      {Paint::Kind::heater, Body{.power = 7}},
      {Paint::Kind::material, Body{.material = "copper"}},
      {Paint::Kind::air, Surface{.ambient = 20, .resistance = 0.13}}};
  app.tools.paint.watts = 7;
  for (const auto& [tool, shape] : shapes) {
    for (const auto& [kind, fill] : paints) {
      run(tool);
      app.tools.paint.kind = kind;
      if (tool == "Polygon") {
        for (const Point corner : {Point{10, 10}, {40, 10}, {40, 50}, {10, 10}}) drag({corner});
      } else {
        drag({{10, 10}, {40, 10}, {40, 50}});
      }
      EXPECT_TRUE(top().shape == shape && top().fill == fill) << to_toml(app.scene());
    }
  }
  EXPECT_EQ(app.scene().regions.size(), 20U);
  EXPECT_TRUE(parse_scene(to_toml(app.scene())) == app.scene());
}

TEST_F(Editing, ARegionIsMovedReorderedAndDeletedOneUndoAtATime) {
  run("Rectangle");
  std::vector<Scene> steps{app.scene()};
  const auto note = [&] { steps.push_back(app.scene()); };
  drag({{10, 10}, {20, 20}});
  note();
  drag({{50, 10}, {60, 20}});
  note();
  run("Select");
  drag({{15, 15}, {20, 20}, {35, 25}});
  note();
  EXPECT_TRUE(app.scene().regions[0]->shape == Shape(Rect{30, 20, 40, 30}));
  run("Raise");
  note();
  EXPECT_TRUE(top().shape == Shape(Rect{30, 20, 40, 30}));
  run("Delete");
  EXPECT_TRUE(top().shape == Shape(Rect{50, 10, 60, 20}));

  const Scene last = app.scene();
  for (const Scene& step : std::views::reverse(steps)) {
    run("Undo");
    EXPECT_TRUE(app.scene() == step);
  }
  EXPECT_FALSE(app.workspace.modified());
  for (std::size_t i = 0; i < steps.size(); ++i) run("Redo");
  EXPECT_TRUE(app.scene() == last);
}

TEST_F(Editing, ACornerIsPulledPastItsOppositeAndUndoneInOneStep) {
  run("Rectangle");
  drag({{10, 10}, {20, 20}});
  run("Select");
  drag({{20, 20}, {10, 30}, {5, 40}});  // with no area on the way
  EXPECT_TRUE(top().shape == Shape(Rect{5, 10, 10, 40}));
  run("Undo");
  EXPECT_TRUE(top().shape == Shape(Rect{10, 10, 20, 20}));

  run("Circle");
  drag({{50, 25}, {60, 25}});
  run("Select");
  drag({{60, 25}, {50, 45}});
  EXPECT_TRUE(top().shape == Shape(Circle{{50, 25}, 20}));
}

TEST_F(Editing, ClearTakesSavedStrokesUnlessTheyWereNamed) {
  drag({{10, 10}, {20, 20}});
  drag({{30, 10}, {40, 20}});
  Region named = top();
  named.name = "pipe";
  app.workspace.put_region(1, named);
  app.open(parse_scene(to_toml(app.scene())), {});
  run("Clear");
  ASSERT_EQ(app.scene().regions.size(), 1U);
  EXPECT_EQ(top().name, "pipe");
}

TEST_F(Editing, ThousandsOfStrokesKeepAHistoryOfTheirOwnSize) {
  constexpr std::size_t strokes = 2000;
  for (std::size_t i = 0; i < strokes; ++i) drag({{i % 90 + 1.0, 10}, {i % 70 + 1.0, 40}});
  EXPECT_EQ(app.scene().regions.size(), strokes);
  run("Clear");
  EXPECT_TRUE(app.scene() == plate());
  EXPECT_EQ(app.workspace.history().regions_kept(), strokes);
  run("Undo");
  EXPECT_EQ(app.scene().regions.size(), strokes);
}

TEST_F(Editing, UndoInTheMiddleOfAStrokeDropsOnlyThatStroke) {
  drag({{10, 10}});
  send(Event::press, {20, 20});
  run("Undo");
  send(Event::move, {30, 30});
  send(Event::release, {30, 30});
  EXPECT_EQ(app.scene().regions.size(), 1U);
}

TEST_F(Editing, ABadValueIsToldAndChangesNothing) {
  app.edit([](Scene& scene) { scene.domain.initial = -300; });
  app.run_deferred();
  ASSERT_EQ(app.notices.size(), 1U);
  EXPECT_NE(app.notices[0].text.find("absolute zero"), std::string::npos);
  EXPECT_TRUE(app.scene() == plate());
}

TEST_F(Editing, ANewSolverTakesOverTheUnsavedScene) {
  drag({{10, 10}, {40, 40}});
  app.workspace.restart_on_cpu();
  Scene solved;
  app.workspace.runner().visit([&](const Simulation& simulation) { solved = simulation.scene(); }).get();
  EXPECT_TRUE(solved == app.scene());
  EXPECT_EQ(solved.regions.size(), 1U);
  EXPECT_TRUE(app.workspace.modified());
}

TEST_F(Editing, SavingInEquilibriumAsksForTheSteadyStateUnlessTheUserChoseAnEnd) {
  const ScratchFolder folder;
  const auto file = folder.path() / "plate.toml";
  app.workspace.step();
  while (app.workspace.progress().steps == 0) app.workspace.fetch_progress();
  app.workspace.save(file, {});
  EXPECT_EQ(std::get<double>(load_scene(file).run.until.value()), app.workspace.progress().time);

  run("Equilibrium");
  app.save(file);
  EXPECT_TRUE(std::holds_alternative<Steady>(load_scene(file).run.until.value()));

  app.edit([](Scene& scene) { scene.run.until = 60.0; });
  app.run_deferred();
  app.save(file);
  EXPECT_EQ(std::get<double>(load_scene(file).run.until.value()), 60);
  EXPECT_NE(app.notices.back().text.find("--until steady"), std::string::npos);
}

TEST(SceneEdits, ARenamedMaterialTakesItsRegionsAlong) {
  Scene scene = plate();
  const std::string copy = copy_material(scene, "copper");
  scene.regions.emplace_back(Region{.shape = Rect{0, 0, 1, 1}, .fill = Body{.material = copy}});
  EXPECT_THROW(remove_material(scene, copy), InputError);
  rename_material(scene, copy, "铜");
  EXPECT_EQ(std::get<Body>(scene.regions[0]->fill).material, "铜");
  EXPECT_EQ(scene.materials.at("铜").conductivity, 400);
  EXPECT_THROW(rename_material(scene, copy_material(scene, "wood"), "铜"), InputError);
}

TEST(SceneEdits, AnAxisymmetricDomainLosesWhatARingCannotHave) {
  Scene scene = load_scene(sample("every-key.toml"));
  Domain domain = scene.domain;
  EXPECT_FALSE(set_domain(scene, domain));
  domain.geometry = Geometry::axisymmetric;
  EXPECT_TRUE(set_domain(scene, domain));
  EXPECT_NO_THROW(validate(scene));
  EXPECT_EQ(scene.boundaries[0].sides, std::vector{Side::top});
  EXPECT_FALSE(set_domain(scene, Domain(scene.domain)));
}

TEST(SceneEdits, ContactsFollowANewName) {
  Scene scene = plate();
  const std::string copy = copy_material(scene, "copper");
  Region die{"die", Rect{0, 0, 1, 1}};
  scene.regions = {die, die};
  scene.contacts = {{{"die", copy}, 1}};
  die.name = "chip";
  replace_region(scene, 0, die);
  EXPECT_EQ(scene.contacts[0].between[0], "die");
  replace_region(scene, 1, die);
  rename_material(scene, copy, "alloy");
  EXPECT_EQ(scene.contacts[0].between, (std::vector<std::string>{"chip", "alloy"}));
  EXPECT_TRUE(refuses([&] { rename_material(scene, "alloy", "chip"); }, {"contact", "region"}));
}

TEST_F(Editing, AContactGoesWithItsRegionAndComesBackWithIt) {
  const std::vector<Contact> contacts{{{"die", "steel"}, 1}, {{"steel"}, 2}};
  app.workspace.change([&](Scene& scene) {
    scene.regions = {Region{"die", Rect{0, 0, 10, 10}}};
    scene.contacts = contacts;
  });
  app.tools.selection = Selection::of_regions({0});
  run("Delete");
  EXPECT_TRUE(app.scene().regions.empty());
  EXPECT_EQ(app.scene().contacts, std::vector{contacts[1]});
  run("Undo");
  EXPECT_EQ(app.scene().contacts, contacts);
}

TEST(Recovery, OnlyACopyWhoseOwnerIsGoneIsOffered) {
  const ScratchFolder folder;
  {
    Recovery mine(folder.path());
    mine.save(plate(), "/somewhere/plate.toml");
    while (mine.writing()) std::this_thread::yield();
    EXPECT_FALSE(Recovery::find_abandoned(folder.path()));
  }
  std::optional<Recovery> found = Recovery::find_abandoned(folder.path());
  ASSERT_TRUE(found);
  EXPECT_TRUE(load_scene(found->scene_path()) == plate());
  EXPECT_EQ(found->original_file(), "/somewhere/plate.toml");
  found->discard();
  EXPECT_FALSE(Recovery::find_abandoned(folder.path()));
}

TEST(Numbers, ReadAsPeopleWriteThem) {
  EXPECT_EQ(DisplayUnit::of(TemperatureUnit::fahrenheit).stored(68), 20);
  EXPECT_EQ(DisplayUnit::of(TemperatureUnit::kelvin).text(20), "293.15 K");
  EXPECT_EQ(with_prefix(0.0125, "W"), "12.5 mW");
  EXPECT_EQ(duration_text(2 * 86'400 + 4 * 3600), "2 d 4 h");
  EXPECT_EQ(round_ticks({-0.05, 0.31}, 4), (std::vector{0.0, 0.1, 0.2, 0.3}));
  for (const char* text : {"1,5", "nan", "inf", "2 m", ""}) EXPECT_FALSE(parse_number(text)) << text;
}

}  // namespace
}  // namespace hearth
