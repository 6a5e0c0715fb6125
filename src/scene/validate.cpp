#include "scene/validate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/colormap.hpp"
#include "scene/contact_names.hpp"
#include "scene/key.hpp"
#include "scene/limits.hpp"
#include "scene/materials.hpp"
#include "scene/quantities.hpp"
#include "scene/resolution.hpp"
#include "scene/schema.hpp"
#include "scene/switches.hpp"
#include "scene/text.hpp"

// Checker holds each value to its row in schema.hpp. What ties several values together is in a check_rules().

namespace hearth {
namespace {

void check_number(const Key& key, double number, Allowed allowed, std::string_view unit) {
  using enum Allowed;
  if ((allowed == positive || allowed == size) && !(std::isfinite(number) && number > 0)) {
    key.fail(fmt::format("must be a finite number above 0, in {}, not {}", allowed == size ? "the scene's unit" : unit,
                         number));
  }
  if (allowed == fraction && !(number > 0 && number <= 1)) {
    key.fail(fmt::format("must be above 0 and at most 1, not {}", number));
  }
  if (!std::isfinite(number)) key.fail(fmt::format("must be a finite number, not {}", number));
  if (allowed == not_negative && number < 0) key.fail(fmt::format("must be 0 or more, in {}, not {}", unit, number));
  if (allowed == temperature && number < absolute_zero) {
    key.fail(fmt::format("{} °C is below absolute zero; it must be at least {}", number, absolute_zero));
  }
  if ((allowed == coordinate || allowed == size) && std::abs(number) > limits::length) {
    key.fail(fmt::format("{} is past the limit of ±{:g} for a length", number, limits::length));
  }
  if (allowed == size && number < 1 / limits::length) {
    key.fail(fmt::format("{} is under the limit of {:g}", number, 1 / limits::length));
  }
}

void check_count(const Key& key, std::size_t count, std::size_t limit, std::string_view things) {
  if (count > limit) key.fail(fmt::format("{} {} are over the limit of {}", count, things, limit));
}

void check_points(const Key& key, const std::vector<Point>& points, std::size_t fewest) {
  if (points.size() < fewest) key.fail(fmt::format("needs {} or more points [x, y], not {}", fewest, points.size()));
}

void check_rules(const Key& /*key*/, const auto& /*struct_without_rules*/) {}
void check_rules(const Key& region, const Polygon& polygon) { check_points(region / "polygon", polygon.points, 3); }
void check_rules(const Key& region, const Stroke& stroke) { check_points(region / "stroke", stroke.points, 1); }

void check_rules(const Key& region, const Rect& rect) {
  if (rect.x0 <= rect.x1 && rect.y0 <= rect.y1) return;
  (region / "rect")
      .fail(fmt::format("must be [x0, y0, x1, y1], the bottom left corner and then the top right, not [{}, {}, {}, {}]",
                        rect.x0, rect.y0, rect.x1, rect.y1));
}

void check_rules(const Key& region, const Circle& circle) {
  if (circle.radius <= 0) (region / "circle").fail(fmt::format("the radius must be above 0, not {}", circle.radius));
}

void check_rules(const Key& region, const Image& image) {
  if (!image.mask) (region / "image").fail("the picture has not been read");
  if (!image.rect) return;
  check_rules(region, *image.rect);
  if (image.rect->x0 == image.rect->x1 || image.rect->y0 == image.rect->y1) {
    (region / "rect").fail("needs both a width and a height to hold a picture");
  }
}

void check_rules(const Key& key, const Body& body) {
  if (body.erase && body != Body{.erase = true}) {
    (key / "erase").fail("an eraser takes no material, power or initial; put those in a region after it");
  }
  if (body.power && body.power_density) (key / "power_density").fail("conflicts with power; give one of the two");
}

void check_rules(const Key& key, const Surface& surface) {
  const char* exchange = surface.h            ? "h"
                         : surface.resistance ? "resistance"
                         : surface.emissivity ? "emissivity"
                                              : nullptr;
  if (surface.surface_emissivity && surface == Surface{.surface_emissivity = surface.surface_emissivity}) {
    (key / "surface_emissivity")
        .fail(
            "needs a condition, such as temperature or flux = 0. For a part of the body, give its material an "
            "emissivity");
  }
  if (surface == Surface{}) {
    key.fail("needs temperature, flux, or ambient with h, resistance or emissivity; flux = 0 insulates");
  }
  if (surface.temperature && (surface.ambient || surface.flux || exchange)) {
    const char* other = surface.ambient ? "ambient" : surface.flux ? "flux" : exchange;
    (key / other).fail("conflicts with temperature, which holds the surface and takes no other condition");
  }
  if (surface.h && surface.resistance) (key / "resistance").fail("conflicts with h, which is 1/resistance; give one");
  if (exchange && !surface.ambient) (key / exchange).fail("needs ambient, the temperature of the surroundings");
  if (surface.ambient && !exchange) {
    (key / "ambient").fail("needs h, resistance or emissivity; to hold the surface, use temperature");
  }
}

void check_rules(const Key& key, const Region& region) {
  std::visit([&](const auto& shape) { check_rules(key, shape); }, region.shape);
  std::visit([&](const auto& fill) { check_rules(key, fill); }, region.fill);
  const auto* body = std::get_if<Body>(&region.fill);
  const bool is_drawn_freely =
      std::holds_alternative<Stroke>(region.shape) || std::holds_alternative<Image>(region.shape);
  if (body && body->cavity != Cavity::none && is_drawn_freely) {
    (key / "cavity").fail("is sized from its outline, and so must be a rect, a circle or a polygon");
  }
  if (body && region.name.empty() && *body == Body{}) {
    key.fail("sets nothing; give it a material, a power, a temperature, an ambient, or a name to measure it by");
  }
}

void check_rules(const Key& key, const Boundary& boundary) {
  if (boundary.sides.empty()) (key / "side").fail("must name left, right, top, bottom or all");
  const Surface& surface = boundary.surface;
  if (boundary.open) {
    if (!surface.ambient) (key / "open").fail("needs ambient, the temperature of the fluid outside");
    if (boundary.velocity ||
        surface != Surface{.ambient = surface.ambient, .surface_emissivity = surface.surface_emissivity}) {
      (key / "open")
          .fail("takes only ambient: an opening conducts nothing, and the flow through it follows the pressure");
    }
  } else if (!boundary.velocity || surface != Surface{}) {
    check_rules(key, surface);
  }
}

void check_rules(const Key& key, const Faces& faces) {
  if (!faces.h && !faces.emissivity) (key / "h").fail("is missing; give h, as in h = 10, or an emissivity, or both");
}

void check_rules(const Key& key, const Material& material) {
  if (material.melts_at && !material.latent_heat) (key / "latent_heat").fail("is needed beside melts_at, in J/kg");
  if (material.latent_heat && !material.melts_at) (key / "melts_at").fail("is needed beside latent_heat, in °C");
  if (material.expansion && !material.viscosity) (key / "viscosity").fail("is needed: a fluid with none cannot flow");
  if (!material.viscosity) return;
  if (!material.expansion) (key / "expansion").fail("is needed beside viscosity; 0 means no buoyancy");
  if (!material.density || !material.specific_heat) key.fail("has a viscosity, and so needs density and specific_heat");
}

void check_rules(const Key& key, const Flank& flank) {
  if (flank.u.has_value() != flank.through.empty()) key.fail("needs u or else through, a line across its layers");
  if (!flank.u && (flank.through.size() != 2 || flank.through[0] == flank.through[1])) {
    (key / "through").fail("must be two different points, as in [[0, 1500], [400, 1500]]");
  }
}

void check_rules(const Key& key, const Junction& junction) {
  if (junction.inside.empty() || junction.outside.empty()) key.fail("needs a name for both inside and outside");
  if (junction.humidity && !(*junction.humidity > 1 && *junction.humidity <= 100)) {
    (key / "humidity").fail(fmt::format("is in per cent, above 1 and at most 100, not {}", *junction.humidity));
  }
}

constexpr const char* needs_flow = "needs a [flow] table, without which nothing moves";

void refuse_a_fan(const Key& key, const Region& region) {
  if (const auto* body = std::get_if<Body>(&region.fill); body && body->velocity) (key / "velocity").fail(needs_flow);
}

void check_flow(const Scene& scene) {
  if (scene.flow) return;
  if (scene.run.mean_from)
    (Key() / "run" / "mean_from").fail("is for a scene with a [flow] table, which may never settle");
  for (std::size_t i = 0; i < scene.boundaries.size(); ++i) {
    const Boundary& boundary = scene.boundaries[i];
    const Key key = (Key() / "boundary").entry(i, boundary.name);
    if (boundary.velocity || boundary.open) (key / (boundary.open ? "open" : "velocity")).fail(needs_flow);
  }
  for (std::size_t i = 0; i < scene.regions.size(); ++i) {
    const auto* body = std::get_if<Body>(&scene.regions[i]->fill);
    if (body && body->velocity) refuse_a_fan((Key() / "region").entry(i, scene.regions[i]->name), *scene.regions[i]);
  }
}

void check_rules(const Key& key, const Domain& domain) {
  blame(key / "cells", [&] { check_grid_size(domain); });
  if (domain.depth && (domain.thickness || domain.faces)) {
    (key / (domain.thickness ? "thickness" : "faces"))
        .fail("is for a plate in two dimensions. With a depth in its size, give the sides back and front a boundary");
  }
  if (domain.depth && domain.geometry == Geometry::axisymmetric) {
    (key / "geometry").fail("\"axisymmetric\" turns a plane round its axis, and so takes a size of two numbers");
  }
  if (domain.geometry == Geometry::axisymmetric && (domain.thickness || domain.faces)) {
    (key / (domain.thickness ? "thickness" : "faces"))
        .fail("conflicts with geometry = \"axisymmetric\": a whole ring has no depth, and no front or back");
  }
}

void check_rules(const Key& key, const Thermostat& thermostat) {
  const bool cools = thermostat.cools();
  const std::optional<double> low = cools ? thermostat.off_below : thermostat.on_below;
  const std::optional<double> high = cools ? thermostat.on_above : thermostat.off_above;
  if (!low || !high || (cools && (thermostat.on_below || thermostat.off_above))) {
    key.fail("needs on_below and off_above to heat, or else on_above and off_below to cool");
  }
  if (*low < *high) return;
  (key / (cools ? "off_below" : "on_below"))
      .fail(fmt::format("must be under {} = {}, not {}: the band between them keeps it from switching without end",
                        cools ? "on_above" : "off_above", *high, *low));
}

void check_thermostats(const Scene& scene) {
  if (scene.thermostats.empty()) return;
  const std::set<std::string> switchable = switchable_names(scene);
  const std::vector<std::string_view> loads(switchable.begin(), switchable.end());
  std::vector<std::string_view> probes;
  probes.reserve(scene.probes.size());
  for (const Probe& probe : scene.probes) probes.push_back(probe.name);
  for (std::size_t i = 0; i < scene.thermostats.size(); ++i) {
    const Thermostat& thermostat = scene.thermostats[i];
    const Key key = (Key() / "thermostat").entry(i);
    if (std::ranges::find(probes, thermostat.probe) == probes.end()) {
      (key / "probe")
          .fail(fmt::format("no probe is named \"{}\"; {}", excerpt(thermostat.probe),
                            suggestion(thermostat.probe, probes)));
    }
    if (!switchable.contains(thermostat.switches)) {
      (key / "switches")
          .fail(fmt::format("nothing with a power, a flux or a fan is named \"{}\"; {}", excerpt(thermostat.switches),
                            suggestion(thermostat.switches, loads)));
    }
  }
}

void check_axis(const Scene& scene) {
  if (scene.domain.geometry != Geometry::axisymmetric) return;
  if (scene.flow) (Key() / "flow").fail("is for planar scenes, and this one is axisymmetric");
  if (scene.junction) (Key() / "junction").fail("is for planar scenes, and this one is axisymmetric");
  if (scene.radiation) {
    (Key() / "radiation").fail("between surfaces is for planar scenes, and this one is axisymmetric");
  }
  for (std::size_t i = 0; i < scene.boundaries.size(); ++i) {
    if (std::ranges::count(scene.boundaries[i].sides, Side::left) == 0) continue;
    ((Key() / "boundary").entry(i, scene.boundaries[i].name) / "side")
        .fail("\"left\" is the axis of an axisymmetric scene, which no heat crosses; draw a bore as surroundings");
  }
}

void check_fitted(const Scene& scene) {
  if (!scene.domain.is_fitted()) return;
  constexpr const char* needs_uniform = "needs the uniform grid, and this scene has grid = \"fitted\"";
  if (scene.flow) (Key() / "flow").fail(needs_uniform);
  if (scene.radiation) (Key() / "radiation").fail(std::string("between surfaces ") + needs_uniform);
}

constexpr const char* needs_depth = "is only for three dimensions, where domain.size is [width, height, depth]";

void check_depth(const Key& key, const Region& region, const Domain& domain) {
  if (!region.z) return;
  if (!domain.depth) (key / "z").fail(needs_depth);
  if (const auto* body = std::get_if<Body>(&region.fill); body && body->cavity != Cavity::none) {
    (key / "cavity").fail("is a long hollow by ISO 10077-2, and so takes no z");
  }
}

void check_depth(const Key& key, const Boundary& boundary, const Domain& domain) {
  const auto end = std::ranges::find_if(boundary.sides, [](Side side) { return side >= Side::back; });
  if (end == boundary.sides.end()) return;
  if (!domain.depth) (key / "side").fail(fmt::format("\"{}\" {}", name_of(*end), needs_depth));
  if (boundary.span) {
    (key / "span")
        .fail(fmt::format("runs along x or y through all depths, so the side \"{}\" takes none. Draw a patch "
                          "there as surroundings with a z",
                          name_of(*end)));
  }
}

void check_depth(const Scene& scene) {
  const Domain& domain = scene.domain;
  for (std::size_t i = 0; i < scene.regions.size(); ++i) {
    const Region& region = *scene.regions[i];
    if (region.z) check_depth((Key() / "region").entry(i, region.name), region, domain);
  }
  for (std::size_t i = 0; i < scene.boundaries.size(); ++i) {
    check_depth((Key() / "boundary").entry(i, scene.boundaries[i].name), scene.boundaries[i], domain);
  }
  for (const auto& [name, material] : scene.materials) {
    const Conductivity& k = material.conductivity;
    if (k.is_isotropic() || k.z.has_value() == domain.depth.has_value()) continue;
    (Key() / "materials" / name / "conductivity" / "z").fail(k.z ? needs_depth : "is needed beside x and y");
  }
  const ViewSettings& view = scene.view;
  if (!domain.depth) {
    if (view.slice_at || view.slice != Slice::z) (Key() / "view" / "slice").fail(needs_depth);
    if (view.orbit) (Key() / "view" / "orbit").fail(needs_depth);
    return;
  }
  constexpr const char* needs_plane = "is for planar scenes, and this one has three dimensions";
  if (scene.flow) (Key() / "flow").fail(needs_plane);
  if (scene.radiation) (Key() / "radiation").fail(std::string("between surfaces ") + needs_plane);
  if (scene.junction && !scene.junction->flanks.empty()) {
    (Key() / "junction" / "flanks")
        .fail("give the ψ of a planar detail. In three dimensions there is only the coupling");
  }
  if (const Interval inside{0, domain.size()[axis_of(view.slice)]}; !inside.holds(view.slice_at.value_or(0))) {
    (Key() / "view" / "slice_at")
        .fail(fmt::format("{} = {} is outside the domain, which runs from 0 to {} {}", name_of(view.slice),
                          *view.slice_at, inside.high, name_of(domain.unit)));
  }
}

std::string spelled(Point3 point, const Domain& domain) {
  return fmt::format("[{}, {}{}]", point.x, point.y, domain.depth ? fmt::format(", {}", point.z) : "");
}

void check_contacts(const Scene& scene) {
  if (scene.contacts.empty()) return;
  const ContactNames names(scene);
  for (std::size_t i = 0; i < scene.contacts.size(); ++i) {
    if (const auto fault = names.fault_in(scene.contacts[i])) ((Key() / "contact").entry(i) / "between").fail(*fault);
  }
}

void check_probes(const Scene& scene) {
  std::set<std::string_view> names;
  for (std::size_t i = 0; i < scene.probes.size(); ++i) {
    const Probe& probe = scene.probes[i];
    const Key key = (Key() / "probe").entry(i, probe.name);
    if (probe.name.empty()) (key / "name").fail("a probe needs a name");
    if (!names.insert(probe.name).second) (key / "name").fail("an earlier probe has this name; each needs its own");
    const Domain& domain = scene.domain;
    if (probe.z.has_value() != domain.depth.has_value()) (key / "at").fail("needs as many numbers as domain.size");
    if (!contains(domain, probe.place())) {
      (key / "at")
          .fail(fmt::format("{} is outside the domain, which runs from {} to {} {}", spelled(probe.place(), domain),
                            spelled({}, domain), spelled(domain.size(), domain), name_of(domain.unit)));
    }
  }
}

struct Checker {
  const Scene& scene;  // for its materials, and its clock for values that change
  Key key;
  KeySpec spec;

  void check(const HasKeys auto& item) const {
    check_all(keys_of(item));
    check_rules(key, item);
  }

  void check_all(const KeyTable& keys) const {
    for (const KeySpec& inner : keys) {
      inner.visit([&](const auto& member) { Checker{scene, key / inner.name, inner}.check(member); });
    }
  }

  template <class Item>
  void check(const std::optional<Item>& item) const {
    if (item) check(*item);
  }

  template <class Item>
  void check(const std::vector<Item>& list) const {
    check_count(key, list.size(), limits::entries, "entries");
    for (std::size_t i = 0; i < list.size(); ++i) check_entry(i, list[i]);
  }

  void check_entry(std::size_t index, const SharedRegion& region) const { check_entry(index, *region); }
  void check_entry(std::size_t index, const auto& item) const {
    if constexpr (requires { item.name; }) {
      Checker{scene, key.entry(index, item.name)}.check(item);
    } else {
      Checker{scene, key.entry(index)}.check(item);
    }
  }

  void check(const std::map<std::string, Material>& materials) const {
    check_count(key, materials.size(), limits::materials, "materials");
    std::set<std::string> names;
    for (const auto& [name, material] : materials) {
      if (!names.insert(lower_case(name)).second) (key / name).fail("is defined twice: names match in any letter case");
      Checker{scene, key / name}.check(material);
    }
  }

  // These have no range of their own.
  void check(Enumerated auto /*choice*/) const {}
  void check(const std::vector<std::string>& /*names*/) const {}
  void check(const std::vector<Side>& /*sides*/) const {}
  void check(const std::filesystem::path& /*path*/) const {}

  void check(double number) const { check_number(key, number, spec.allowed, spec.unit); }
  void check(const Conductivity& k) const {
    // One number is blamed as a whole, even NaN.
    const bool is_one_number = k.is_isotropic() || (std::isnan(k.x.typical()) && std::isnan(k.y.typical()));
    is_one_number ? check(k.x) : check<Conductivity>(k);
  }
  void check(const Property& property) const {
    const Table* table = property.value().table();
    if (table != nullptr && (table->repeat || !table->file.empty()))
      key.fail("takes a table as [[T, value], ...] only");
    check(property.value());
  }
  void check(const MeltingRange& range) const {
    for (const double end : {range.from, range.to}) check(end);
    if (range.from > range.to) key.fail(fmt::format("must be [from, to], rising, not [{}, {}]", range.from, range.to));
  }
  /// Its values are checked on the grid.
  void check(const Velocity& velocity) const {
    for (const Value& value : {velocity.u, velocity.v})
      Checker{scene, key, {.variables = "txy"}}.check_variables(value);
  }
  void check(const NumberList& list) const {
    for (const double* number : list.numbers) check(*number);
  }
  void check(const std::variant<double, Steady>& until) const {
    if (const auto* time = std::get_if<double>(&until)) check(*time);
  }

  void check(const std::string& name) const {
    if (spec.allowed == Allowed::material) blame(key, [&] { find_material(scene, name); });
    if (spec.allowed == Allowed::colormap) blame(key, [&] { find_colormap(name); });
    if (spec.allowed == Allowed::quantity) blame(key, [&] { quantity_named(name); });
  }

  void check(const std::vector<Point>& points) const {
    check_count(key, points.size(), limits::points, "points");
    for (const Point& point : points) {
      for (const double coordinate : {point.x, point.y}) check(coordinate);
    }
  }

  void check(const Point& point) const { check(std::vector{point}); }
  void check(const std::vector<double>& levels) const {
    check_count(key, levels.size(), limits::isotherms, "levels");
    for (const double level : levels) check(level);
  }
  void check(const std::optional<Rect>& crop) const {
    if (!crop) return;
    check(std::vector<Point>{{crop->x0, crop->y0}, {crop->x1, crop->y1}});
    if (crop->x0 >= crop->x1 || crop->y0 >= crop->y1)
      key.fail("must be [x0, y0, x1, y1], the bottom left corner and then the top right");
  }

  void check(const Interval& interval) const {
    for (const double end : {interval.low, interval.high}) check(end);
    if (interval.low >= interval.high) {
      key.fail(fmt::format("must be [low, high] with low under high, not [{}, {}]", interval.low, interval.high));
    }
  }

  /// A formula can be checked only where it starts; the run watches the rest.
  void check(const Value& value) const {
    check_variables(value);
    if (value.is_local()) return;
    const double first = value.at(scene.run.start);
    if (!std::isfinite(first) && !value.formula().empty()) {
      key.fail(fmt::format("the formula gives {} at t = {}; it must be finite", first, scene.run.start));
    }
    // An h that follows the clock may pass through 0, as when a fan stops.
    const bool may_be_zero = spec.allowed == Allowed::positive && spec.variables.starts_with('t') && value.varies();
    const Allowed allowed = may_be_zero ? Allowed::not_negative : spec.allowed;
    check_number(key, first, allowed, spec.unit);
    if (value.table() == nullptr) return;
    for (const TimePoint& point : value.table()->points) check_number(key, point.value, allowed, spec.unit);
  }

  void check_variables(const Value& value) const {
    std::string allowed(spec.variables);
    if (!scene.domain.depth) std::erase(allowed, 'z');
    for (const auto& [name, variable] : formula::variables) {
      if (!value.names(variable) || allowed.find(name) != std::string::npos) continue;
      key.fail(fmt::format("its formula may name only {}, not {}", fmt::join(allowed, ", "), name));
    }
    if (value.table() != nullptr && spec.variables.find_first_of("tT") == std::string_view::npos) {
      key.fail("must be a number or a formula in x and y, not a table");
    }
    if (value.is_local()) blame(key, [&] { formula::in_registers(value.program()); });
  }
};

}  // namespace

void validate(const Scene& scene) {
  Checker{scene, Key() / "run"}.check(scene.run);  // first, since values that change are read at its start
  Checker{scene}.check(scene);
  check_axis(scene);
  check_contacts(scene);
  check_depth(scene);
  check_fitted(scene);
  check_flow(scene);
  check_probes(scene);
  check_thermostats(scene);
}

void validate(const Scene& scene, const Region& region) {
  const Key regions = Key() / "region";
  check_count(regions, scene.regions.size() + 1, limits::entries, "regions");
  Checker{scene, regions}.check_entry(scene.regions.size(), region);
  check_depth(regions.entry(scene.regions.size(), region.name), region, scene.domain);
  if (!scene.flow) refuse_a_fan(regions.entry(scene.regions.size(), region.name), region);
}

}  // namespace hearth
