#include "solver/random_scenes.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <random>

#include "io/npy.hpp"
#include "scene/validate.hpp"
#include "scene/write.hpp"
#include "support.hpp"

namespace hearth {
namespace {

constexpr int material_count = 4;

int pick(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }
double between(double low, double high) { return low + (high - low) * pick(0, 1000) / 1000; }
bool one_in(int count) { return pick(1, count) == count; }
std::string any_material() { return fmt::format("m{}", pick(0, material_count - 1)); }

/// If it changes, it does so from one explicit step to the next.
Value random_value(const Ingredients& ingredients, double low, double high) {
  const double first = between(low, high);
  if (!ingredients.changing || one_in(4)) return first;
  const double second = between(low, high);
  const int form = pick(0, 2);
  if (form == 0) return Value::from_table({{0, first}, {0.05, second}, {0.3, first}, {9, second}});
  if (form == 1) return Value::from_formula(fmt::format("t % 0.37 < 0.11 ? {} : {}", first, second));
  return Value::from_formula(fmt::format("{} + ({}) * sin(7*t)^2", first, second - first));
}

Shape random_shape(Extent size) {
  const auto point = [&] { return Point{between(0, size.x), between(0, size.y)}; };
  const Point start = point();
  const double reach = between(1, 1 + std::min(size.x, size.y) / 3.0);
  const int form = pick(0, 3);
  if (form == 0) return Rect{start.x, start.y, start.x + between(1, size.x), start.y + reach};
  if (form == 1) return Circle{start, reach};
  if (form == 2) return Polygon{{start, {start.x + 3 * reach, start.y + 1}, {start.x + 1, start.y + 2 * reach}}};
  return Stroke{{start, point()}, between(1, 4)};
}

Surface random_surface(const Ingredients& ingredients) {
  Surface surface{.flux = ingredients.fluxes && one_in(2) ? random_value(ingredients, -2e3, 2e4) : 0};
  if (!ingredients.surroundings || one_in(4)) return surface;
  if (one_in(2)) return {.temperature = random_value(ingredients, 0, 100)};
  surface.ambient = random_value(ingredients, 0, 100);
  surface.h = between(1, 5000);
  if (ingredients.radiation) surface.emissivity = between(0.1, 1);
  return surface;
}

Region random_region(const Ingredients& ingredients, Extent size) {
  Region region{.shape = random_shape(size), .fill = Body{.material = any_material()}};
  if (one_in(3)) {
    region.fill = random_surface(ingredients);
  } else if (ingredients.heaters && one_in(3)) {
    region.fill = one_in(2) ? Body{.power = random_value(ingredients, 0, ingredients.axisymmetric ? 0.1 : 100)}
                            : Body{.power_density = random_value(ingredients, -1e5, 1e6)};
  }
  return region;
}

Scene random_scene(const Ingredients& ingredients, Extent size) {
  Scene scene{.domain = {Unit::mm, double(size.x), double(size.y), size.x, {}, any_material()}};
  for (int n = 0; n < material_count; ++n) {
    scene.materials[fmt::format("m{}", n)] = {std::pow(10, between(-0.5, 1.5)), between(500, 3000), 1000};
  }
  if (ingredients.contacts) {
    scene.contacts = {{{"m0", "m1"}, between(1e-4, 1e-2)}, {{scene.domain.material}, between(1e-4, 1e-2)}};
  }
  if (ingredients.axisymmetric) {
    scene.domain.geometry = Geometry::axisymmetric;
  } else if (ingredients.grounded || (ingredients.surroundings && one_in(5))) {
    scene.domain.faces = {random_value(ingredients, 0, 100), between(1e3, 1e5)};
  }
  for (const Side side : {Side::left, Side::right, Side::bottom, Side::top}) {
    if (side == Side::left && ingredients.axisymmetric) continue;
    const double length = side == Side::left || side == Side::right ? size.y : size.x;
    scene.boundaries.push_back({.sides = {side}, .surface = random_surface(ingredients)});
    if (one_in(2)) scene.boundaries.back().span = {between(0, 0.4) * length, between(0.6, 1) * length};
  }
  for (int left = size.x * size.y > 1 ? pick(0, 6) : 0; left > 0; --left) {
    scene.regions.emplace_back(random_region(ingredients, size));
  }
  // Surroundings may have covered everything else.
  scene.regions.emplace_back(Region{.shape = Rect{0, 0, 1, 1}, .fill = Body{.material = any_material()}});
  return scene;
}

std::string noise(Extent size) {
  std::mt19937 generator(1);
  std::vector<double> field(std::size_t(size.x) * size.y);
  for (double& temperature : field) temperature = double(generator() % 6401) / 64;
  return npy_header({size.y, size.x})
      .append(reinterpret_cast<const char*>(field.data()), field.size() * sizeof(double));
}

}  // namespace

void expect_of_random_scenes(const Ingredients& ingredients, const SceneProperty& property) {
  setenv("RC_PARAMS", "seed=1 max_success=6", 0);
  const ScratchFolder folder;
  for (const Extent size : ingredients.sizes) {
    const std::filesystem::path start = folder.file("noise.npy", noise(size));
    EXPECT_TRUE(rc::check(fmt::format("{}x{}", size.x, size.y), [&] {
      Scene scene = random_scene(ingredients, size);
      scene.domain.initial_field = start;
      validate(scene);
      const int steps = pick(1, 70);
      const testing::AssertionResult result = property(scene, steps);
      if (!result) RC_FAIL(fmt::format("{}\nwith {} steps of\n{}", result.message(), steps, to_toml(scene)));
    }));
  }
}

}  // namespace hearth
