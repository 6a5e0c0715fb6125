#include "bench/recipes.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>
#include <random>

namespace hearth {
namespace {

using Fill = std::variant<Body, Surface>;

class Painter {
 public:
  explicit Painter(Scene& scene) : scene_(scene), width_(scene.domain.width), height_(scene.domain.height) {}

  /// Straight strokes at random, which take the fills in turn.
  void strokes(int count, double length, double width, const std::vector<Fill>& fills) {
    for (int n = 0; n < count; ++n) {
      const Point start{random() * width_, random() * height_};
      const double angle = random() * 2 * std::numbers::pi;
      const Point end{start.x + length * std::cos(angle), start.y + length * std::sin(angle)};
      scene_.regions.emplace_back(Region{.shape = Stroke{{start, end}, width}, .fill = fills[n % fills.size()]});
    }
  }

  void hold_edges() {
    scene_.boundaries = {
        {.sides = {Side::left, Side::right, Side::bottom, Side::top}, .surface = {.temperature = 20}},
        {.sides = {Side::top}, .span = {{0.3 * width_, 0.7 * width_}}, .surface = {.temperature = 100}}};
  }

  void hold_four_strokes() { strokes(4, width_ / 16, 3, {Surface{.temperature = 0}, Surface{.temperature = 100}}); }

  /// Lays `body` on the blocks of `block` cells for which `is_dark(column, row)` holds.
  template <class IsDark>
  void blocks(Point block, const Body& body, IsDark is_dark) {
    Mask mask{int(std::ceil(width_ / block.x)), int(std::ceil(height_ / block.y))};
    for (int y = 0; y < mask.height; ++y) {
      for (int x = 0; x < mask.width; ++x) mask.dark.push_back(is_dark(x, y));
    }
    const Rect rect{0, 0, mask.width * block.x, mask.height * block.y};
    scene_.regions.emplace_back(
        Region{.shape = Image{.mask = std::make_shared<Mask>(std::move(mask)), .rect = rect}, .fill = body});
  }

  void sixteen_materials() {
    for (int n = 0; n < 16; ++n) {
      const std::string name = fmt::format("material {}", n);
      scene_.materials[name] = {1.0 / (n + 1), 1000, 1000 / (1 + 0.05 * n)};
      blocks({13, 11}, {.material = name, .power_density = 1000.0 * (n % 3), .initial = 10 + 5 * n},
             [&](int x, int y) { return (7 * x + 3 * y) % 16 == n; });
    }
  }

  /// Thirty bars of copper, brick and heater, between a held top and bottom.
  void block() {
    const double side = width_;
    scene_.domain.depth = side;
    scene_.boundaries = {{.sides = {Side::bottom}, .surface = {.temperature = 20}},
                         {.sides = {Side::top}, .surface = {.temperature = 100}}};
    strokes(30, side / 2, side / 16, {Body{.material = "copper"}, Body{.material = "brick"}, Body{.power = 0.001}});
    for (SharedRegion& bar : scene_.regions) {
      const double back = std::floor(random() * (side - side / 16));
      bar = Region{.shape = bar->shape, .fill = bar->fill, .z = Interval{back, back + std::max(side / 16, 1.0)}};
    }
  }

  /// Moving air between a hot block and a cold wall, round ten pillars.
  void room() {
    scene_.domain.width = 4000;
    scene_.domain.height = 4000 * height_ / width_;
    scene_.flow = Flow{};
    scene_.materials["air"].viscosity = 1.8e-5;
    scene_.materials["air"].expansion = 3.4e-3;
    scene_.boundaries = {{.sides = {Side::right}, .surface = {.temperature = 5}}};
    scene_.regions.emplace_back(Region{.shape = Rect{500, 0, 1000, 500}, .fill = Surface{.temperature = 80}});
    for (int n = 0; n < 10; ++n) {
      const Point centre{1300 + 2400 * random(), 300 + 3400 * random()};
      scene_.regions.emplace_back(Region{.shape = Circle{centre, 120}, .fill = Body{.material = "brick"}});
    }
  }

  /// The standard's distributions differ from library to library; its generators do not.
  double random() { return double(generator_()) / 0x1p32; }

 private:
  Scene& scene_;
  double width_;
  double height_;
  std::mt19937 generator_{1};
};

}  // namespace

Scene bench_scene(std::string_view recipe, int columns, int rows) {
  Scene scene{.domain = {.unit = Unit::mm,
                         .width = double(columns),
                         .height = double(rows),
                         .cells = columns,
                         .material = recipe == "cracks" ? "copper" : "air",
                         .initial = 15},
              .materials = {{"air", {0.026, 1.2, 1005}}, {"copper", {400, 8960, 385}}, {"brick", {0.7, 1900, 840}}}};
  const double side = columns;
  const Body copper{.material = "copper"};
  Painter painter(scene);
  const bool is_painted = recipe == "painted" || recipe == "layered" || recipe == "pulsed" || recipe == "radiating" ||
                          recipe == "nonlinear";
  if (is_painted) {
    Body heater{.power = 1};
    Surface surroundings{.temperature = 60};
    if (recipe == "pulsed") {
      heater.power = Value::from_formula("1 + sin(t)");
      surroundings.temperature = Value::from_formula("60 + 20*sin(t/3)");
    }
    if (recipe == "radiating") surroundings = {.ambient = 60, .h = 10, .emissivity = 0.9};
    painter.strokes(50, side / 4, side / 100, {copper, Body{.material = "brick"}, heater, surroundings});
  }
  Material& air = scene.materials["air"];
  if (recipe == "layered") air.conductivity.x = 1000 * air.conductivity.x.typical();
  if (recipe == "nonlinear") {
    air.conductivity = Property(Value::from_formula("0.024 + 7.5e-5*T"));
    air.specific_heat = Property(Value::from_table({{0, 1005}, {1000, 1185}}));
  }
  if (recipe == "materials") painter.sixteen_materials();
  if (recipe == "strokes") painter.strokes(25, side / 4, side / 32, {copper});
  if (recipe == "wires") painter.strokes(60, side / 4, 2, {copper});
  if (recipe == "cracks") painter.strokes(60, side / 3, 2, {Body{.material = "air"}});
  if (recipe == "random") painter.blocks({1, 1}, copper, [&](int, int) { return painter.random() < 0.5; });

  if (recipe == "room") {
    painter.room();
  } else if (recipe == "block") {
    painter.block();
  } else if (recipe == "plain" || is_painted || recipe == "materials") {
    painter.hold_edges();
  } else {
    painter.hold_four_strokes();
  }
  return scene;
}

}  // namespace hearth
