#include "io/hotspot/floorplan.hpp"

#include <fmt/core.h>

#include "io/hotspot/scenes.hpp"
#include "io/import.hpp"
#include "scene/limits.hpp"
#include "scene/materials.hpp"
#include "scene/text.hpp"
#include "support.hpp"

namespace hearth {
namespace {

Scene sample_chip(bool whole_trace = false) {
  return import_file(sample("chip.flp"), {sample("chip.ptrace"), 0.5, whole_trace}).scene;
}

const Region& named(const Scene& scene, const std::string& name) {
  for (const SharedRegion& region : scene.regions) {
    if (region->name == name) return *region;
  }
  throw std::out_of_range(name);
}

Value power_of(const Scene& scene, const std::string& name) { return *std::get<Body>(named(scene, name).fill).power; }

TEST(Floorplan, BecomesOneSheetOfSilicon) {
  const Scene scene = sample_chip();
  EXPECT_EQ(scene.regions.size(), 5U);
  EXPECT_EQ(scene.domain.width, 3);
  EXPECT_EQ(scene.domain.height, 2);
  EXPECT_EQ(scene.domain.thickness, 0.15);
  const Material silicon = find_material(scene, scene.domain.material);
  EXPECT_EQ(silicon.conductivity, 130);
  EXPECT_DOUBLE_EQ(silicon.density->typical() * silicon.specific_heat->typical(), 1.6303e6);
  const Material own = find_material(scene, *std::get<Body>(named(scene, "io").fill).material);
  EXPECT_DOUBLE_EQ(own.conductivity.x.typical(), 400);
  EXPECT_DOUBLE_EQ(own.density->typical() * own.specific_heat->typical(), 3.55e6);
}

TEST(Floorplan, ClosesTheGapsThatRoundingLeaves) {
  const Scene scene = sample_chip();
  EXPECT_NEAR(std::get<Rect>(named(scene, "vector").shape).x1, std::get<Rect>(named(scene, "io").shape).x0, 2e-6);
  const Rect speck = std::get<Rect>(
      sheet_scene(parse_floorplan("a 1e-3 1e-3 0 0\nb 1e-6 1e-6 1e-3 0", "f"), {}, {}).scene.regions[1]->shape);
  EXPECT_NEAR(speck.x1 - speck.x0, 1e-3, 2e-6);
}

TEST(Floorplan, MovesItsCornerToTheOrigin) {
  const Scene scene = sheet_scene(parse_floorplan("a 0.002 0.001 -0.001 0.005", "f"), {}, {}).scene;
  EXPECT_EQ(std::get<Rect>(scene.regions[0]->shape), (Rect{0, 0, 2, 1}));
}

TEST(Floorplan, AlikeBlocksShareAMaterial) {
  const auto blocks = parse_floorplan("a 1 1 0 0 1e6 2\nb 1 1 1 0 2e6 2\nc 1 1 2 0 1e6 2\nd 1 1 3 0 1e6 4", "f");
  const Scene scene = sheet_scene(blocks, {}, {}).scene;
  EXPECT_EQ(scene.materials.size(), 4U);  // with silicon
  EXPECT_EQ(std::get<Body>(named(scene, "c").fill).material, "a (1)");
}

TEST(Floorplan, RefusesPastTheLimits) {
  const auto import_unlike_blocks = [](std::size_t count) {
    std::string text;
    for (std::size_t i = 1; i <= count; ++i) text += fmt::format("b{0} 1 1 0 0 {0} 1\n", i);
    sheet_scene(parse_floorplan(text, "f"), {}, {});
  };
  EXPECT_TRUE(refuses([&] { import_unlike_blocks(limits::entries + 1); }, {"f:100001", "limit of 100000 blocks"}));
  EXPECT_TRUE(refuses([&] { import_unlike_blocks(limits::materials); }, {"materials are over the limit of 10000"}));
}

TEST(Floorplan, ReadsAnyBlanksAndLineEnds) {
  const ScratchFolder folder;
  const auto typed =
      folder.file("my chip.FLP", "\xEF\xBB\xBF  核心 \t 1E-3  +0.001 0 0  # note\r\n\r\nb .001 1e-3 0.001 0\r核心 b 2");
  const Scene scene = import_file(typed, {folder.file("t",
                                                      "\xEF\xBB\xBF"
                                                      "b 核心\r\n1 2\r\n\r\n")})
                          .scene;
  EXPECT_EQ(scene.domain.width, 2);
  EXPECT_EQ(power_of(scene, "核心"), Value(2));
}

TEST(Floorplan, NamesTheLineOfAFault) {
  const std::pair<std::string, std::vector<std::string>> faults[]{
      {"b 1 1 0", {"c.flp:2", "4 fields"}},
      {"b 1 1", {"c.flp:2", "3 fields"}},
      {"b 0,5 1 0 0", {"c.flp:2", "width", "decimal point"}},
      {"b 1 -1 0 0", {"c.flp:2", "height", "above 0"}},
      {"b 1 1 nan 0", {"c.flp:2", "left edge", "finite"}},
      {"b 1 1 0 0 1e6 0", {"c.flp:2", "resistivity"}},
      {"b 1 1 0 0 #N/A #N/A", {"c.flp:2", "heat capacity", "#N/A"}},
      {"b 5000 1 0 0", {"c.flp:2", "in metres"}},
      {"a 1 1 1 0", {"c.flp:2", "earlier block"}}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(refuses([&] { parse_floorplan("a 1 1 0 0\r\n" + fault.first, "c.flp"); }, fault.second)) << fault.first;
  }
  EXPECT_TRUE(refuses([] { parse_floorplan("# nothing\n", "c.flp"); }, {"c.flp", "no block"}));
}

TEST(Trace, GivesEachBlockItsMeanWhateverTheOrder) {
  const Scene scene = sample_chip();
  for (const auto& [name, watts] :
       {std::pair{"io", 0.5}, {"core", 3}, {"cache", 1}, {"fuse", 0.002}, {"vector", 0.25}}) {
    EXPECT_EQ(power_of(scene, name), Value(watts)) << name;
  }
}

TEST(Trace, WholeHasEachRowInTheMiddleOfItsInterval) {
  const Scene scene = sample_chip(true);
  EXPECT_EQ(power_of(scene, "core"), Value::from_table({{0.25, 2}, {0.75, 4}, {1.25, 3}}));
  EXPECT_EQ(std::get<double>(*scene.run.until), 1.5);
}

TEST(Trace, RowsLastTenMillisecondsByDefault) {
  const Scene scene = import_file(sample("chip.flp"), {.power = sample("chip.ptrace"), .whole_trace = true}).scene;
  EXPECT_EQ(std::get<double>(*scene.run.until), 0.03);
}

TEST(Trace, NamesBlocksInAnyCaseButPrefersTheExactOne) {
  const auto blocks = parse_floorplan("Core 1 1 0 0\nl2 1 1 1 0\nL2 1 1 2 0", "f");
  EXPECT_EQ(parse_power_trace("L2 core l2\n1 2 3", "t", blocks).watts,
            (std::vector<std::vector<double>>{{2}, {3}, {1}}));
}

TEST(Trace, SaysWhichBlocksItLeavesOut) {
  const auto blocks = parse_floorplan(read_text_file(sample("chip.flp")), "f");
  const Imported chip = sheet_scene(blocks, parse_power_trace("core\n1\n", "t", blocks), {});
  EXPECT_NE(chip.notes.back().find("4 of the blocks, such as \"cache\""), std::string::npos);
}

TEST(Trace, NamesTheLineOfAFault) {
  const auto blocks = parse_floorplan("core 1 1 0 0\ncache 1 1 1 0", "f");
  const std::pair<std::string, std::vector<std::string>> faults[]{
      {"cor cache\n1 1", {"t:1", "did you mean \"core\""}},
      {"core CORE\n1 1", {"t:1", "twice"}},
      {"core cache\n1 1\n#DIV/0! 1", {"t:3", "core", "#DIV/0!"}},
      {"core cache\n1 1\n1", {"t:3", "2 blocks", "1 values"}},
      {"core cache\n1 1,5", {"t:2", "cache", "decimal point"}},
      {"core cache\n-1 1", {"t:2", "core", "0 W or more"}},
      {"core cache\n", {"t:1", "no row"}},
      {"", {"empty"}}};
  for (const auto& fault : faults) {
    EXPECT_TRUE(refuses([&] { parse_power_trace(fault.first, "t", blocks); }, fault.second)) << fault.first;
  }
}

}  // namespace
}  // namespace hearth
