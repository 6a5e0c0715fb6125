#include "viewer/editor/scene_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/contact_names.hpp"
#include "scene/error.hpp"
#include "scene/layers.hpp"
#include "scene/mask.hpp"
#include "scene/materials.hpp"
#include "scene/switches.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

bool is_made_of(const Region& region, const std::string& material) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body && body->material && same_name(*body->material, material);
}

bool has_region(const Scene& scene, const std::string& name) {
  return std::ranges::any_of(scene.regions, [&](const SharedRegion& region) { return region->name == name; });
}

void follow_renamed_load(Scene& scene, const std::string& old_name, const std::string& name) {
  for (Thermostat& thermostat : scene.thermostats) {
    if (thermostat.switches == old_name && !switchable_names(scene).contains(old_name)) thermostat.switches = name;
  }
}

}  // namespace

void clear_side(Scene& scene, Side side) {
  for (Boundary& boundary : scene.boundaries) std::erase(boundary.sides, side);
  std::erase_if(scene.boundaries, [](const Boundary& boundary) { return boundary.sides.empty(); });
}

std::size_t cover_side(Scene& scene, Side side, const std::string& name, const Surface& surface) {
  const auto same = std::ranges::find_if(scene.boundaries, [&](const Boundary& boundary) {
    return boundary.name == name && !boundary.span && boundary.surface.ambient && surface.ambient;
  });
  if (same == scene.boundaries.end()) {
    scene.boundaries.push_back({.name = name, .sides = {side}, .surface = surface});
    return scene.boundaries.size() - 1;
  }
  same->sides.insert(std::ranges::upper_bound(same->sides, side), side);
  return same - scene.boundaries.begin();
}

bool set_domain(Scene& scene, const Domain& domain) {
  scene.domain = domain;
  if (domain.geometry != Geometry::axisymmetric) return false;
  const Scene before = scene;
  clear_side(scene, Side::left);
  scene.domain.thickness.reset();
  scene.domain.faces.reset();
  scene.radiation.reset();
  scene.junction.reset();
  stop_flow(scene);
  return scene != before;
}

void add_depth(Scene& scene) {
  Domain& domain = scene.domain;
  domain.depth = domain.thickness.value_or(round_to_digits(std::min(domain.width, domain.height) / 4, 2));
  if (const auto& faces = domain.faces; faces && faces->h.value_or(0).is_constant()) {
    const std::optional<Value> h = faces->h ? std::optional(Value(faces->h->at(0) / 2)) : std::nullopt;
    scene.boundaries.push_back(
        {"faces", {Side::back, Side::front}, {}, {.ambient = faces->ambient, .h = h, .emissivity = faces->emissivity}});
  }
  // A plane's cells would be too many in every layer.
  constexpr double most_cells = 2e6;
  while (domain.cells > 1 &&
         double(domain.cells) * domain.rows() * domain.layers() > most_cells / (domain.is_fitted() ? 20 : 1))
    domain.cells = (domain.cells + 1) / 2;
  domain.thickness.reset();
  domain.faces.reset();
  domain.initial_field.clear();
  domain.geometry = Geometry::planar;
  scene.radiation.reset();
  stop_flow(scene);
  if (scene.junction) scene.junction->flanks.clear();
  for (Probe& probe : scene.probes) probe.z = *domain.depth / 2;
  for (auto& [name, material] : scene.materials) {
    if (!material.conductivity.is_isotropic()) material.conductivity.z = material.conductivity.x;
  }
}

void remove_depth(Scene& scene, double z) {
  std::erase_if(scene.regions, [&](const SharedRegion& region) { return !region->reaches(z); });
  const double depth = *scene.domain.depth;
  scene = section_of(scene, z);
  scene.domain.thickness = depth;
  scene.domain.initial_field.clear();
  for (const Side side : {Side::back, Side::front}) clear_side(scene, side);
  for (Probe& probe : scene.probes) probe.z.reset();
  for (auto& [name, material] : scene.materials) material.conductivity.z.reset();
}

bool stop_flow(Scene& scene) {
  scene.flow.reset();
  scene.run.mean_from.reset();
  const Scene before = scene;
  for (Boundary& boundary : scene.boundaries) boundary.velocity.reset();
  std::erase_if(scene.boundaries, [](const Boundary& each) { return each.open || each.surface == Surface{}; });
  scene.regions.clear();
  for (const SharedRegion& shared : before.regions) {
    const auto* body = std::get_if<Body>(&shared->fill);
    if (body == nullptr || !body->velocity) {
      scene.regions.push_back(shared);
      continue;
    }
    Region region = *shared;
    std::get<Body>(region.fill).velocity.reset();
    if (std::get<Body>(region.fill) != Body{}) scene.regions.emplace_back(std::move(region));
  }
  return scene != before;
}

void replace_region(Scene& scene, std::size_t index, const Region& region) {
  const std::string old_name = scene.regions.at(index)->name;
  Region replacement = region;
  if (auto* image = std::get_if<Image>(&replacement.shape);
      image && image->invert != std::get<Image>(scene.regions[index]->shape).invert) {
    image->mask = read_image(image->path, image->invert).mask;
  }
  scene.regions[index] = std::move(replacement);
  if (has_region(scene, old_name)) return;
  for (Contact& contact : scene.contacts) std::ranges::replace(contact.between, old_name, region.name);
  follow_renamed_load(scene, old_name, region.name);
}

void replace_boundary(Scene& scene, std::size_t index, const Boundary& boundary) {
  const std::string old_name = std::exchange(scene.boundaries.at(index), boundary).name;
  follow_renamed_load(scene, old_name, boundary.name);
}

void replace_probe(Scene& scene, std::size_t index, const Probe& probe) {
  const std::string old_name = std::exchange(scene.probes.at(index), probe).name;
  for (Thermostat& thermostat : scene.thermostats) {
    if (thermostat.probe == old_name) thermostat.probe = probe.name;
  }
}

void add_thermostat(Scene& scene, const std::string& probe, double temperature) {
  const std::set<std::string> loads = switchable_names(scene);
  if (loads.empty()) throw InputError("A thermostat needs something to switch. Paint a heater, or name one, first.");
  const double middle = std::isfinite(temperature) ? std::round(temperature) : 20;
  scene.thermostats.push_back({probe, *loads.begin(), middle - 1, middle + 1});
}

void remove_orphans(Scene& scene) {
  std::erase_if(scene.thermostats, [&](const Thermostat& thermostat) {
    return std::ranges::count(scene.probes, thermostat.probe, &Probe::name) == 0 ||
           !switchable_names(scene).contains(thermostat.switches);
  });
  if (scene.contacts.empty()) return;
  const ContactNames names(scene);
  std::erase_if(scene.contacts, [&](const Contact& contact) { return names.fault_in(contact).has_value(); });
}

std::string copy_material(Scene& scene, const std::string& name) {
  std::string copy = "my " + name;
  for (int number = 2; defines_material(scene, copy); ++number) copy = fmt::format("my {} {}", name, number);
  scene.materials.emplace(copy, find_material(scene, name));
  return copy;
}

void rename_material(Scene& scene, const std::string& name, const std::string& new_name) {
  if (new_name.empty()) throw InputError("A material needs a name.");
  auto entry = scene.materials.extract(name);
  if (defines_material(scene, new_name))
    throw InputError(fmt::format("The scene has a material \"{}\" already.", new_name));
  entry.key() = new_name;
  scene.materials.insert(std::move(entry));

  for (Contact& contact : scene.contacts) {
    for (std::string& named : contact.between) {
      if (!same_name(named, name) || has_region(scene, named)) continue;
      if (has_region(scene, new_name)) {
        throw InputError(fmt::format("A contact would take \"{}\" for the region of that name.", new_name));
      }
      named = new_name;
    }
  }
  if (same_name(scene.domain.material, name)) scene.domain.material = new_name;
  for (SharedRegion& shared : scene.regions) {
    if (!is_made_of(*shared, name)) continue;
    Region region = *shared;
    std::get<Body>(region.fill).material = new_name;
    shared = std::move(region);
  }
}

void remove_material(Scene& scene, const std::string& name) {
  const bool used = same_name(scene.domain.material, name) ||
                    std::ranges::any_of(scene.regions, [&](const SharedRegion& r) { return is_made_of(*r, name); });
  const bool overrides = std::ranges::any_of(material_library(),
                                             [&](const LibraryMaterial& entry) { return same_name(entry.name, name); });
  if (used && !overrides) {
    throw InputError(fmt::format("\"{}\" is in use. Give its regions, or the domain, another material first.", name));
  }
  scene.materials.erase(name);
}

}  // namespace hearth
