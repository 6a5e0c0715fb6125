#include <set>
#include <thread>

#include "scene/colormap.hpp"
#include "scene/materials.hpp"
#include "scene/resolution.hpp"
#include "scene/text.hpp"
#include "support.hpp"

namespace hearth {
namespace {

/// A wall 100 mm wide and 50 high with 1.5 mm of steel across it.
Scene wall(int cells) {
  return {.domain = {.unit = Unit::mm, .width = 100, .height = 50, .cells = cells, .material = "brick"},
          .regions = {Region{"", Rect{0, 10, 100, 11.5}, Body{.material = "steel"}}},
          .probes = {{"low", {0, 0}}, {"high", {100, 50}}}};
}

TEST(Value, EvaluatesEveryOperatorAndFunction) {
  const std::pair<const char*, double> at_two[]{{"1 + t*3 - 8/t", 3},
                                                {"-t^2", -4},
                                                {"t^3^2", 512},
                                                {"t >= 2 ? 5 : 6", 5},
                                                {"(t < 2) + (t == 2) + (t != 2)", 1},
                                                {"sin(pi/t) + cos(pi)", 0},
                                                {"ln(exp(t))", 2},
                                                {"log10(50*t)", 2},
                                                {"sqrt(abs(-8*t))", 4},
                                                {"min(t,1) + max(1,t,3)", 4},
                                                {"floor(t/0.3)", 6},
                                                {"tan(pi/4) + tanh(0)", 1}};
  for (const auto& [text, expected] : at_two) EXPECT_NEAR(Value::from_formula(text).at(2), expected, 1e-14) << text;
}

TEST(Value, VariesOnlyWithTime) {
  EXPECT_FALSE(Value(3).varies());
  EXPECT_FALSE(Value::from_formula("2*pi").varies());
  EXPECT_TRUE(Value::from_formula("2*t").varies());
  EXPECT_TRUE(Value::from_table({{0, 1}, {1, 2}}).varies());
}

TEST(Value, TableIsLinearBetweenPointsAndLevelBeyond) {
  const Value value = Value::from_table({{10, 1}, {20, 3}, {40, -1}});
  for (const auto& [time, expected] : {TimePoint{0, 1}, {10, 1}, {15, 2}, {20, 3}, {35, 0}, {40, -1}, {99, -1}}) {
    EXPECT_DOUBLE_EQ(value.at(time), expected) << time;
  }
}

TEST(Value, ThreadsCanShareAFormula) {
  const Value value = Value::from_formula("2*t + 1");
  const auto check_at = [&](double time) {
    for (int i = 0; i < 20'000; ++i) ASSERT_EQ(value.at(time), 2 * time + 1);
  };
  const std::jthread other(check_at, 1.0);
  check_at(2.0);
}

TEST(Materials, AreDistinctSolidsAndFluidsWithLikelyHeatCapacities) {
  std::set<std::string> names;
  for (const LibraryMaterial& material : material_library()) {
    EXPECT_TRUE(names.insert(lower_case(material.name)).second) << material.name;
    // Dense matter stores from 0.9 to 4.2 MJ/m³K, which catches a slipped digit.
    const double density = material.material.density->typical();
    const double heat_capacity = density * material.material.specific_heat->typical();
    EXPECT_TRUE(density < 800 || (heat_capacity >= 0.9e6 && heat_capacity < 4.2e6)) << material.name;
  }
  EXPECT_GE(names.size(), 40U);
}

TEST(Materials, TheScenesOwnReplaceTheLibrarysInAnyCase) {
  EXPECT_EQ(find_material({}, "Still Air").conductivity, 0.026);
  EXPECT_EQ(find_material({.materials = {{"STEEL", {52}}}}, "Steel"), Material{52});
}

TEST(Colormap, ClassicBandsIncludeTheirUpperEnds) {
  const Colormap& classic = find_colormap("classic");
  EXPECT_EQ(classic.at(0), (Colour{0, 255, 0}));
  EXPECT_EQ(classic.at(0.1), (Colour{0, 255, 0}));
  EXPECT_EQ(classic.at(0.1001), (Colour{255, 255, 0}));
  EXPECT_EQ(classic.at(0.7), (Colour{255, 0, 0}));
  EXPECT_EQ(classic.at(5), (Colour{127, 0, 0}));
}

TEST(Colormap, OthersBlendAndAreLevelBeyondTheirEnds) {
  EXPECT_EQ(find_colormap("Grey").at(0.2), (Colour{51, 51, 51}));
  EXPECT_EQ(find_colormap("inferno").at(-1), (Colour{0, 0, 4}));
  EXPECT_EQ(find_colormap("viridis").at(1), (Colour{0xFD, 0xE7, 0x25}));
}

TEST(Resolution, RowsChangeTheHeightAndDropProbesAboveIt) {
  Scene scene = wall(200);
  const auto warnings = set_resolution(scene, 1001, 97);
  EXPECT_EQ(scene.domain.rows(), 97);
  EXPECT_DOUBLE_EQ(scene.domain.height, 100.0 * 97 / 1001);
  EXPECT_EQ(scene.probes.size(), 1U);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("\"high\" is left out"), std::string::npos);
}

TEST(Resolution, ARefusalChangesNothing) {
  Scene scene = wall(200);
  EXPECT_TRUE(refuses([&] { set_resolution(scene, 1'048'577, 1); }, {"limit of 1048576"}));
  EXPECT_EQ(scene, wall(200));
}

TEST(Resolution, WarnsOfATopEdgeThatMoves) {
  Scene scene = wall(25);
  scene.regions.clear();
  EXPECT_EQ(
      grid_warnings(scene),
      std::vector<std::string>{"the height is 12.5 cells, so the top edge moves from 50 to 52 mm; cells = 26 fits; "
                               "grid = \"fitted\" keeps it as drawn"});
}

TEST(Resolution, WarnsOfALayerOfAnotherThicknessAndNamesACountThatFits) {
  EXPECT_TRUE(grid_warnings(wall(200)).empty());
  const std::string warning = grid_warnings(wall(100)).at(0);
  EXPECT_NE(warning.find("steel from y = 10 to 11.5 is 1.5 mm thick, but 2 mm on the grid"), std::string::npos)
      << warning;
  EXPECT_TRUE(grid_warnings(wall(std::stoi(warning.substr(warning.find("cells = ") + 8)))).empty());
}

TEST(Resolution, SeesALayerThatIsLeftBetweenTwoOthers) {
  Scene scene = wall(100);
  scene.regions = {Region{"", Rect{0, 0, 100, 24.8}, Body{.material = "glass"}},
                   Region{"", Rect{0, 25.7, 100, 50}, Body{.material = "glass"}}};
  EXPECT_NE(grid_warnings(scene).at(0).find("brick from y = 24.8 to 25.7"), std::string::npos);
}

}  // namespace
}  // namespace hearth
