#include "viewer/editor/paint.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "geometry/grid.hpp"
#include "geometry/spans.hpp"
#include "io/numbers.hpp"
#include "scene/error.hpp"
#include "scene/materials.hpp"

namespace hearth {
namespace {

constexpr std::string_view drawn_place = "drawing";
constexpr std::string_view hot_name = "hot";
constexpr std::string_view cold_name = "cold";
constexpr std::string_view fan_name = "fan";

/// In metres, at a share of the way from the left edge to the right. That of a ring is its circumference.
double depth_at(const Domain& domain, double across) {
  if (domain.depth) return *domain.depth * metres_per(domain.unit);
  const Metric metric = Grid::of(domain).metric;
  const Cell cell{static_cast<int>(across * (domain.cells - 1)), 0};
  return metric.area(cell, south) / (2 * metric.half_width(cell, along_x));
}

/// On a surface that is somewhat warmer than a room.
double typical_h(const Scene& scene, const Value& h, double emissivity) {
  constexpr double of_radiation = 6;
  return std::fmax(h.at(scene.run.start, 0, 0, 50), 0) + of_radiation * emissivity;
}

double h_of_faces(const Scene& scene) {
  const std::optional<Faces>& faces = scene.domain.faces;
  return faces ? typical_h(scene, faces->h.value_or(0), 2 * faces->emissivity.value_or(0)) : 0;
}

/// Watts for each kelvin from the whole body to whatever is around it. Infinite if any edge is held.
double conductance_to_the_outside(const Scene& scene) {
  const Domain& domain = scene.domain;
  const double metres = metres_per(domain.unit);
  double conductance = h_of_faces(scene) * domain.width * domain.height * metres * metres;
  for (const Boundary& boundary : scene.boundaries) {
    const Surface& surface = boundary.surface;
    if (surface.temperature) return INFINITY;
    const double h = typical_h(scene, surface.resistance ? 1 / *surface.resistance : surface.h.value_or(0),
                               surface.emissivity.value_or(0));
    for (const Side side : boundary.sides) {
      if (side >= Side::back) {
        conductance += h * domain.width * domain.height * metres * metres;
        continue;
      }
      const double length = boundary.span ? boundary.span->high - boundary.span->low : domain.length_of(side);
      conductance += h * length * metres * depth_at(domain, side == Side::left ? 0 : side == Side::right ? 1 : 0.5);
    }
  }
  return conductance;
}

}  // namespace

double watts_for_a_warm_spot(const Scene& scene, double radius) {
  constexpr double rise = 50;
  const Domain& domain = scene.domain;
  const double metres = metres_per(domain.unit);
  const double sheet_conductance = find_material(scene, domain.material).conductivity.x.typical() *
                                   std::min(depth_at(domain, 0.5), domain.depth ? 2 * radius * metres : HUGE_VAL);

  // Heat spreads as far as the nearest edges or, in a plate that loses it through its faces, the fin's length.
  double reach = std::min(domain.width, domain.height) / 2 * metres;
  if (domain.faces) reach = std::min(reach, std::sqrt(sheet_conductance / h_of_faces(scene)));
  const double spreading = (0.5 + std::log1p(reach / (radius * metres))) / (2 * std::numbers::pi * sheet_conductance);
  const double leaving = conductance_to_the_outside(scene);
  return round_to_digits(rise / (spreading + (leaving > 0 ? 1 / leaving : 0)), 2);
}

void Paint::fit_to(const Scene& scene) {
  const Domain& domain = scene.domain;
  width =
      round_to_digits(std::max(std::sqrt(domain.width * domain.height) / 25, 1.5 * Grid::of(domain).resolution()), 1);
  watts.reset();
  depths.reset();
  initial.reset();
  material = "copper";
  outside = domain.initial;
  if (kind >= Kind::fan && !scene.flow) kind = Kind::held;
}

void Paint::forget_missing_material(const Scene& scene) {
  if (defines_material(scene, material)) return;
  if (std::ranges::count(material_library(), material, &LibraryMaterial::name) == 0) material = "copper";
}

double Paint::watts_in(const Scene& scene) const { return watts ? *watts : watts_for_a_warm_spot(scene, width / 2); }

std::optional<double> Paint::initial_in(const Scene& scene) const {
  if (initial) return initial;
  // The library's plain ice has no melting range to go by.
  if (same_name(material, "ice")) return scene.domain.initial > 0 ? std::optional(-10.0) : std::nullopt;
  const std::optional<MeltingRange> melts_at = find_material(scene, material).melts_at;
  return melts_at && melts_at->from < scene.domain.initial ? std::optional(melts_at->from - 10) : std::nullopt;
}

Region Paint::region(Shape shape, const Scene& scene) const {
  Region region{.shape = std::move(shape), .origin = drawn()};
  switch (kind) {
    case Kind::held:
      region.name = temperature > scene.domain.initial ? hot_name : cold_name;
      region.fill = Surface{.temperature = temperature};
      break;
    case Kind::heater:
      region.name = heater_name;
      region.fill = Body{.power = watts_in(scene)};
      break;
    case Kind::material:
      region.fill = Body{.material = material, .initial = initial_in(scene)};
      break;
    case Kind::air:
      region.name = air.name;
      region.fill = air.surface();
      break;
    case Kind::fan:
      region.name = fan_name;
      region.fill = Body{.velocity = Velocity{fan_velocity.x, fan_velocity.y}};
      break;
    case Kind::opening:
      region.fill = Body{.erase = true};
      break;
  }
  return region;
}

void Paint::open_edges(const Shape& shape, Scene& scene) const {
  const Grid grid = Grid::of(scene.domain);
  const std::size_t before = scene.boundaries.size();
  for (const Side side : {Side::left, Side::right, Side::bottom, Side::top}) {
    const Axis along = side <= Side::right ? along_y : along_x;
    const int count = along == along_y ? grid.rows : grid.columns;
    const double across = side == Side::right ? grid.columns - 0.5 : side == Side::top ? grid.rows - 0.5 : 0.5;
    const auto covers = [&](int n) {
      return n < count &&
             contains(shape, grid, grid.point_at(along == along_y ? Point{across, n + 0.5} : Point{n + 0.5, across}));
    };
    const auto place = [&](int n) {
      return std::min(round_to_digits(grid.coordinate_at(along, n), 7),
                      along == along_y ? scene.domain.height : scene.domain.width);
    };
    for (int begin = 0, end = 0; begin < count; begin = ++end) {
      while (covers(end)) ++end;
      if (end == begin) continue;
      scene.boundaries.push_back({.name = "opening",
                                  .sides = {side},
                                  .span = {{place(begin), place(end)}},
                                  .surface = {.ambient = outside},
                                  .open = true,
                                  .origin = drawn()});
    }
  }
  if (scene.boundaries.size() == before) throw InputError("An opening must reach an edge of the domain.");
}

Region eraser(Shape shape) { return {.shape = std::move(shape), .fill = Body{.erase = true}, .origin = drawn()}; }

Origin drawn() { return {std::string(drawn_place)}; }

bool is_drawn(const Boundary& boundary) { return boundary.origin.place == drawn_place; }

bool is_drawn(const Region& region) {
  const std::string& name = region.name;
  const bool named_by_paint =
      name.empty() || name == hot_name || name == cold_name || name == fan_name || name == Paint().heater_name;
  return region.origin.place == drawn_place || (named_by_paint && std::holds_alternative<Stroke>(region.shape));
}

}  // namespace hearth
