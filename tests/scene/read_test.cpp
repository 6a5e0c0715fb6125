#include "scene/read.hpp"

#include <fmt/core.h>

#include "scene/built_in.hpp"
#include "scene/limits.hpp"
#include "scene/materials.hpp"
#include "scene/schema.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"
#include "scene/write.hpp"
#include "support.hpp"

namespace hearth {
namespace {

// Four lines, so what a test adds starts on line 5.
const std::string plate = "[domain]\nsize = [2, 1]\ncells = 20\nmaterial = \"copper\"\n";

Scene every_key(const std::vector<std::string>& settings = {}) {
  return load_scene(sample("every-key.toml"), settings);
}

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Read, LeavesOutWhatHasADefault) {
  EXPECT_EQ(parse_scene(plate), (Scene{.domain = {.width = 2, .height = 1, .cells = 20, .material = "copper"}}));
}

TEST(Read, NamesTheFileLineKeyAndRemedy) {
  const std::string region = "[[region]]\nrect = [0, 0, 1, 1]\n";
  const std::string edge = "[[boundary]]\nside = \"top\"\n";
  const std::string joint = region + "name = \"die\"\n[[contact]]\n";
  const std::string ring = "geometry = \"axisymmetric\"\n";
  const std::pair<std::string, std::vector<std::string>> faults[]{
      {"thicknes = 1", {"wall.toml:5: domain.thicknes: unknown key", "did you mean \"thickness\""}},
      {"mesh = 1", {"domain.mesh: unknown key; none is like it"}},
      {"[[regions]]", {"wall.toml:5: regions", "did you mean \"region\""}},
      {"[region]", {":5: region", "[[region]]"}},
      {"cells = 30", {":5:", "cells = 30", "give it once"}},
      {"unit = \"inch\"", {":5: domain.unit", "m, cm, mm, um, in, ft"}},
      {"unit = mm", {":5:", "unit = mm", "put text in quotes"}},
      {"unit = “mm”", {":5:", "straight quotes"}},
      {"unit = \"mm\"\rthickness = 1", {":5:", "not CR alone"}},
      {"```", {":5:", "backticks"}},
      {"thickness = \"2 mm\"", {":5: domain.thickness: must be a number", "\"2 mm\""}},
      {"thickness = 0,5", {":5:", "thickness = 0,5", "decimal point"}},
      {"thickness = \"0,5\"", {":5: domain.thickness", "decimal point"}},
      {"thickness = 0", {":5: domain.thickness", "above 0"}},
      {"initial = -300", {":5: domain.initial", "absolute zero"}},
      {"initial = \"warm\"", {":5: domain.initial", "a temperature or the path of a .npy"}},
      {"initial = \"gone.npy\"", {":5: domain.initial", "gone.npy", "No such file", "scene's folder"}},
      {"faces = { h = 5 }", {":5: domain.faces.ambient: is missing"}},
      {"[materials.x]\nconductivity = -1", {":6: materials.x.conductivity", "above 0", "-1"}},
      {"[materials.x]\nconductivity = 0", {":6: materials.x.conductivity", "above 0"}},
      {"[materials.x]\nconductivity = nan", {":6: materials.x.conductivity", "finite"}},
      {"[materials.x]\nconductivity = 1\ndensity = inf", {":7: materials.x.density", "finite"}},
      {"[materials.x]\ndensity = 1", {":5: materials.x.conductivity: is missing"}},
      {"[materials]\nX.conductivity = 1\nx.conductivity = 2", {":7: materials.x", "twice"}},
      {region + "material = \"coper\"", {":7: region.0.material", "did you mean \"copper\""}},
      {region + "material = \"air\"", {"did you mean \"still air\""}},
      {region, {":5: region.0: sets nothing"}},
      {region + "name = \"a\"\npower = 1\ntemperature = 5", {":9: region.a.temperature: conflicts with power"}},
      {region + "power = 1\npower_density = 1", {":8: region.0.power_density: conflicts"}},
      {region + "erase = true\npower = 1", {":7: region.0.erase"}},
      {region + "circle = [0, 0, 1]", {":7: region.0.circle: conflicts with rect"}},
      {region + "width = 1", {":7: region.0.width", "stroke"}},
      {region + "power = \"2*(t\"", {":7: region.0.power", "formula \"2*(t\""}},
      {region + "power = \"2*x\"", {":7: region.0.power", "only t, not x"}},
      {region + "power = \"20,5\"", {":7: region.0.power", "decimal point"}},
      {region + "power = \"t=5\"", {":7: region.0.power", "=="}},
      {region + "power = \"1/t\"", {":7: region.0.power", "inf at t = 0"}},
      {region + "power = \"" + repeated("1+", 500) + "1\"", {":7: region.0.power", "limit of 1000"}},
      {region + "power = \"\"", {":7: region.0.power", "formula"}},
      {region + "power = [[1, 0], [0.5, 5]]", {":7: region.0.power", "must rise"}},
      {region + "power = true", {":7: region.0.power", "a number, a formula"}},
      {region + "image = \"gone.png\"", {":7: region.0.image", "No such file"}},
      {"[[region]]\npower = 1", {":5: region.0: needs a shape"}},
      {"[[region]]\nrect = [0, 0, 0,5, 1]", {":6: region.0.rect", "decimal comma"}},
      {"[[region]]\nrect = [1, 0, 0, 1]\npower = 1", {":6: region.0.rect", "bottom left"}},
      {"[[region]]\ncircle = [1, 0, -1]\npower = 1", {":6: region.0.circle", "radius"}},
      {"[[region]]\npolygon = [[0, 0], [1, 1]]\npower = 1", {":6: region.0.polygon", "3 or more"}},
      {"[[region]]\nstroke = [[0, 0]]\npower = 1", {":5: region.0.width: is missing"}},
      {edge, {":5: boundary.0: needs temperature"}},
      {edge + "temperature = 5\nflux = 1", {":8: boundary.0.flux: conflicts with temperature"}},
      {edge + "temperature = [[0, 20], [1, -280]]", {":7: boundary.0.temperature", "absolute zero"}},
      {edge + "ambient = 5", {":7: boundary.0.ambient: needs h"}},
      {edge + "h = 5", {":7: boundary.0.h: needs ambient"}},
      {edge + "ambient = 5\nh = 1\nresistance = 1", {":9: boundary.0.resistance: conflicts with h"}},
      {edge + "ambient = 5\nemissivity = 90", {":8: boundary.0.emissivity", "at most 1"}},
      {edge + "flux = 1\nspan = [1, 0]", {":8: boundary.0.span", "low under high"}},
      {"[[boundary]]\nside = [\"top\", \"botom\"]", {":6: boundary.0.side.1", "did you mean \"bottom\""}},
      {"[[probe]]\nname = \"p\"\nat = [1, 1.5]", {":7: probe.p.at", "outside the domain", "[2, 1]"}},
      {repeated("[[probe]]\nname = \"p\"\nat = [1, 1]\n", 2), {":9: probe.p.name", "earlier probe"}},
      {"geometry = \"axisymetric\"", {":5: domain.geometry", "did you mean \"axisymmetric\""}},
      {ring + "thickness = 1", {":6: domain.thickness: conflicts", "axisymmetric"}},
      {ring + "faces = { ambient = 20, h = 5 }", {":6: domain.faces: conflicts", "axisymmetric"}},
      {ring + "[[boundary]]\nside = [\"top\", \"left\"]\nflux = 1", {":7: boundary.0.side", "axis"}},
      {"[materials.m]\nconductivity = { x = 1 }", {":6: materials.m.conductivity.y: is missing"}},
      {"[materials.m]\nconductivity = { x = 1, y = 0 }", {":6: materials.m.conductivity.y", "above 0"}},
      {"[materials.m]\nconductivity = { x = 1, y = 1, z = 1 }", {"materials.m.conductivity.z", "three dimensions"}},
      {"[materials.m]\nconductivity = [1, 2]", {":6: materials.m.conductivity", "{ x = 20, y = 0.3 }"}},
      {joint + "resistance = 1", {":8: contact.0.between: is missing"}},
      {joint + "between = ['die']", {":8: contact.0.resistance: is missing"}},
      {joint + "between = ['die']\nresistance = -1", {":10: contact.0.resistance", "0 or more"}},
      {joint + "between = ['die']\nresistance = nan", {":10: contact.0.resistance", "finite"}},
      {joint + "between = ['dye']\nresistance = 1", {":9: contact.0.between", "did you mean \"die\""}},
      {joint + "between = ['die', 'coper']\nresistance = 1", {":9: contact.0.between", "did you mean \"copper\""}},
      {joint + "between = ['copper', 'Copper']\nresistance = 1", {":9: contact.0.between", "twice"}},
      {joint + "between = []\nresistance = 1", {":9: contact.0.between", "one or two names"}},
      {joint + "between = ['die', 'ice', 'oak']\nresistance = 1", {":9: contact.0.between", "one or two names"}},
      {"[run]\nuntil = \"1 h\"", {":6: run.until", "seconds or \"steady\""}},
      {"[run]\nstep = 0", {":6: run.step", "above 0"}},
      {"[view]\ncolormap = \"gray\"", {":6: view.colormap", "did you mean \"grey\""}},
  };
  for (const auto& fault : faults) {
    EXPECT_TRUE(refuses([&] { parse_scene(plate + fault.first, "wall.toml"); }, fault.second)) << fault.first;
  }
}

TEST(Read, RefusesALaterFormatBeforeItsUnknownKeys) {
  EXPECT_TRUE(refuses([] { parse_scene("format = 2\nfluid = 1\n" + plate); }, {":1: format", "newer Hearth"}));
}

TEST(Read, RefusesPastTheLimits) {
  const auto with_cells = [](const char* cells) {
    return parse_scene(plate, "s.toml", {{fmt::format("domain.cells={}", cells), "domain.size=[1, 1]"}});
  };
  EXPECT_EQ(with_cells("65536").domain.rows(), 65536);
  EXPECT_TRUE(refuses([&] { with_cells("262145"); }, {"domain.cells", "limit"}));
  EXPECT_TRUE(refuses([&] { with_cells("99999999999"); }, {"domain.cells", "limit"}));
  EXPECT_TRUE(refuses([&] { with_cells("0"); }, {"domain.cells", "at least 1"}));
  EXPECT_TRUE(refuses([&] { with_cells("2.5"); }, {"domain.cells", "whole number"}));
  EXPECT_TRUE(refuses([] { parse_scene("region = [" + repeated("{},", limits::entries + 1) + "]\n" + plate); },
                      {"region", "limit of 100000"}));
  EXPECT_TRUE(
      refuses([] { parse_scene(plate + "[[region]]\npolygon = [" + repeated("[],", limits::points + 1) + "]"); },
              {"polygon", "limit of 100000"}));
  EXPECT_TRUE(refuses([] { parse_scene(repeated("a.", 200'000) + "a = 1"); }, {":1:", "limit"}));
  const ScratchFolder folder;
  const auto huge = folder.file("huge.toml", "");
  std::filesystem::resize_file(huge, limits::file_bytes + 1);
  EXPECT_TRUE(refuses([&] { load_scene(huge); }, {"huge.toml", "limit of 64 MiB"}));
}

TEST(Read, TakesAFileFromWindowsLikeACleanOne) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : read_text_file(sample("every-key.toml"))) text += c == '\n' ? "\r\n" : std::string{c};
  const ScratchFolder folder;
  EXPECT_EQ(load_scene(folder.file("我的 墙.toml", text)), every_key());
}

TEST(Read, TakesEitherMicroSign) {
  for (const char* unit : {"um", "\u00B5m", "\u03BCm"}) {
    EXPECT_EQ(parse_scene(fmt::format("{}unit = '{}'", plate, unit)).domain.unit, Unit::um) << unit;
  }
}

TEST(Read, AsksForUtf8) {
  const ScratchFolder folder;
  EXPECT_TRUE(refuses(
      [&] {
        load_scene(folder.file("a.toml", plate + "# 20 \xB0"
                                                 "C\n"));
      },
      {"a.toml:5", "UTF-8"}));
}

TEST(Read, SaysWhyAFileIsNotThere) {
  EXPECT_TRUE(refuses([] { load_scene("fireplce"); }, {"did you mean \"fireplace\""}));
  EXPECT_TRUE(refuses([] { load_scene("gone.toml"); }, {"gone.toml", "No such file"}));
  EXPECT_TRUE(refuses([] { load_scene(sample("chip.flp")); }, {"hearth import"}));
  EXPECT_TRUE(refuses([] { load_scene(HEARTH_TESTS_DIR); }, {"Is a directory"}));
}

TEST(Read, EveryBuiltInSceneHasATitleAndAnEnd) {
  ASSERT_FALSE(built_in_scenes().empty());
  for (const std::string& name : built_in_scenes()) {
    const Scene scene = load_scene(name);
    EXPECT_TRUE(!scene.title.empty() && scene.run.until) << name;
    EXPECT_EQ(parse_scene(to_toml(scene)), scene) << name;
  }
}

TEST(Validate, ChecksASceneThatNeverWasAFile) {
  Scene scene = parse_scene(plate);
  const Region wire{"wire", Stroke{{{0, 0}}, -1}, Body{.material = "copper"}};
  EXPECT_TRUE(refuses([&] { validate(scene, wire); }, {"region.wire.width", "above 0"}));
  scene.regions.emplace_back(wire);
  EXPECT_TRUE(refuses([&] { validate(scene); }, {"region.wire.width", "above 0"}));
}

TEST(Settings, EnterListsByNameOrIndex) {
  const Scene scene = every_key({"region.wedge.name=heater", "region.heater.initial=30", "region.1.circle.2=5",
                                 "boundary.inside.temperature=20+t", "run.until=steady", "domain.faces.h=3"});
  EXPECT_EQ(std::get<Body>(scene.regions[1]->fill).initial, 30);
  EXPECT_EQ(std::get<Body>(scene.regions[2]->fill).initial, 30);
  EXPECT_EQ(std::get<Circle>(scene.regions[1]->shape).radius, 5);
  EXPECT_EQ(scene.boundaries[1].surface.temperature->at(2), 22);
  EXPECT_TRUE(std::holds_alternative<Steady>(*scene.run.until));
  EXPECT_EQ(scene.domain.faces->h, 3);
}

TEST(Settings, TakeValuesAsPeopleAndShellsWriteThem) {
  const Scene scene = every_key({"domain.faces.h=.5", "domain.cells=040", "domain.material = copper"});
  EXPECT_EQ(scene.domain.faces->h, 0.5);
  EXPECT_EQ(scene.domain.cells, 40);
  EXPECT_EQ(scene.domain.material, "copper");
}

TEST(Settings, ChangeOnePropertyOfAnyMaterial) {
  const Scene scene = every_key({"materials.copper.conductivity=300", "materials.\"Rigid Foam\".density=40"});
  EXPECT_EQ(find_material(scene, "COPPER"), (Material{300, 8960, 385}));
  EXPECT_EQ(find_material(scene, "rigid foam"), (Material{0.03, 40, 1400, 0.7, true, 5e-5, 1e-4}));
  EXPECT_EQ(find_material(every_key({"materials.new.conductivity=7", "domain.material=new"}), "new").conductivity, 7);
}

TEST(Settings, RefuseWhatWouldChangeNothing) {
  const std::pair<std::string, std::vector<std::string>> faults[]{
      {"region.heatr.power=1", {"--set region.heatr.power=1", "did you mean \"heater\""}},
      {"contact.0.resistance=1", {"list of 0"}},
      {"region.5.power=1", {"list of 5"}},
      {"region.heater.powr=1", {"--set", "region.heater.powr", "did you mean \"power\""}},
      {"domian.cells=1", {"--set", "did you mean \"domain\""}},
      {"materials.coper.conductivity=1", {"did you mean \"copper\""}},
      {"region.heater.power=1,5", {"--set", "decimal point"}},
      {"title.x=1", {"single value"}},
      {"title", {"KEY=VALUE"}},
  };
  for (const auto& fault : faults) EXPECT_TRUE(refuses([&] { every_key({fault.first}); }, fault.second)) << fault.first;
}

TEST(Geometry, AllSidesOfARingAreThree) {
  const std::string text = plate + "[[boundary]]\nside = 'all'\ntemperature = 5";
  EXPECT_EQ(parse_scene(text).boundaries[0].sides.size(), 4U);
  const Scene ring = parse_scene(text, "ring.toml", {{"domain.geometry=axisymmetric"}});
  EXPECT_EQ(ring.domain.geometry, Geometry::axisymmetric);
  EXPECT_EQ(ring.boundaries[0].sides, (std::vector{Side::right, Side::bottom, Side::top}));
  EXPECT_EQ(parse_scene(to_toml(ring)), ring);
}

TEST(Materials, ConductivityIsSetAndSavedByDirection) {
  const Scene scene = parse_scene(
      plate + "[materials]\nply.conductivity = { x = 3, y = 1 }\nwax.conductivity = 2\nglue.conductivity = 5", "s.toml",
      {{"materials.fr4.conductivity.x=20", "materials.ply.conductivity.y=4", "materials.Glue.conductivity.y=6"}});
  EXPECT_EQ(find_material(scene, "fr4"), (Material{{20, 0.3}, 1850, 1100}));
  EXPECT_EQ(find_material(scene, "ply").conductivity, Conductivity(3, 4));
  EXPECT_EQ(find_material(scene, "glue").conductivity, Conductivity(5, 6));
  const std::string text = to_toml(scene);
  EXPECT_NE(text.find("[materials.ply]\nconductivity = { x = 3, y = 4 }\n"), std::string::npos) << text;
  EXPECT_NE(text.find("[materials.wax]\nconductivity = 2\n"), std::string::npos) << text;
  EXPECT_EQ(parse_scene(text), scene);
}

TEST(Contacts, NameRegionsOrMaterialsAndReadBack) {
  const Scene scene = every_key(
      {"contact=[{ between = ['heater', 'BRICK'], resistance = 0 }, { between = 'rigid foam', resistance = 1 }]",
       "contact.1.resistance=2e-5"});
  EXPECT_EQ(scene.contacts, (std::vector<Contact>{{{"heater", "BRICK"}, 0}, {{"rigid foam"}, 2e-5}}));
  EXPECT_EQ(parse_scene(to_toml(scene)), scene);
}

TEST(Write, ReadsBackToTheSameScene) {
  Scene scene = every_key();
  scene.title = "\"quoted\" \\ \t\r\n\x01\x7F 铜";
  scene.materials["a.b \"c\""] = {0.1 + 0.2, 1e-300, 9007199254740994.0};
  Stroke stroke{.width = 1.0 / 3};
  for (int i = 0; i < 500; ++i) stroke.points.push_back({i / 7.0, -i * 1e-9});
  scene.regions.emplace_back(Region{"=long", stroke, Surface{.flux = 0.0}});
  EXPECT_EQ(parse_scene(to_toml(scene)), scene);
}

// The writer leaves out an optional key that is empty, zero or false, so the reader must give it that value.
TEST(Write, EveryOptionalKeyIsBlankByDefault) {
  const auto check = [](const auto&... items) {
    for (const KeySpec& key : (keys_of(items) + ...)) {
      const bool is_blank = key.visit([]<class Item>(const Item& member) { return member == Item{}; });
      EXPECT_TRUE(is_blank || key.presence != Presence::optional) << key.name << " should be `defaulted`";
    }
  };
  check(Scene{}, Domain{}, Faces{}, Material{}, Body{}, Boundary{}, Contact{}, Probe{}, RunSettings{}, ViewSettings{});
}

TEST(Write, IsTidy) {
  EXPECT_EQ(to_toml(parse_scene(plate + "[[region]]\npower = 4.0\ncircle = [0.1, 0.2, 0.3]\nname = 'a'")), R"(format = 1

[domain]
unit = "m"
size = [2, 1]
cells = 20
material = "copper"
initial = 20

[[region]]
name = "a"
circle = [0.1, 0.2, 0.3]
power = 4
)");
}

TEST(Write, KeepsPathsRelativeToTheNewFolder) {
  const Scene scene = load_scene(sample("format-1/scene.toml"));
  const std::string text = to_toml(scene, sample(""));
  EXPECT_NE(text.find("image = \"format-1/mask.png\""), std::string::npos);
  EXPECT_EQ(parse_scene(text, sample("moved.toml")), scene);
}

// Users have files like this one. Never edit it or this test: add a new folder for a new format.
TEST(Compatibility, OpensASceneSavedInFormat1) {
  const auto mask = std::make_shared<const Mask>(Mask{2, 2, {0, 0, 1, 0}});
  const Scene expected{
      .title = "Saved by Hearth 0.1",
      .description = "A wall with a \"heater\" in it.\n墙里的加热器",
      .domain = {Unit::mm, 400, 300, 4, 500, "Brick", 20, resolved(sample("format-1/field.npy")),
                 Faces{Value::from_formula("20 + 5*sin(t/100)"), 0.5}},
      .materials = {{"rigid foam", {0.03, 30, 1400}}},
      .boundaries =
          {{"outside",
            {Side::top, Side::left},
            {},
            {.ambient = Value::from_table({{0, -5}, {3600, 5}}), .resistance = 0.04, .emissivity = 0.9, .flux = 100}},
           {"inside", {Side::bottom}, Interval{0, 300}, {.temperature = 20}}},
      .regions = {Region{"", Rect{0, 200, 400, 300}, Body{.material = "rigid foam", .initial = 10}},
                  Region{"heater", Circle{{150, 150}, 20}, Body{.material = "copper", .power = 40}},
                  Region{"wedge", Polygon{{{20, 20}, {100, 20}, {60, 90}}},
                         Body{.power_density = Value::from_formula("t < 60 ? 1e4 : 0")}},
                  Region{"duct", Stroke{{{350, 40}, {350, 60}}, 20}, Surface{.ambient = 35, .h = 25}},
                  Region{"", Image{resolved(sample("format-1/mask.png")), mask, Rect{0, 100, 200, 300}},
                         Body{.erase = true}}},
      .probes = {{"surface", {200, 300}}},
      .run = {120.0, 10, 2.5},
      .view = {.colormap = "viridis", .range = Interval{-5, 60}, .speed = 60}};
  EXPECT_EQ(load_scene(sample("format-1/scene.toml")), expected);
}

}  // namespace
}  // namespace hearth
