#include "scene/materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "scene/cavity.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

Property formula_of(const char* text) { return Property(Value::from_formula(text)); }

// EN 1993-1-2, 3.4.1. The standard ends at 20 and 1200 °C, and the values stay level beyond.
Material eurocode_steel() {
  return {formula_of("T < 800 ? 54 - 0.0333*max(T, 20) : 27.3"), 7850,
          formula_of("T < 20 ? 439.8 : T < 600 ? 425 + 0.773*T - 1.69e-3*T^2 + 2.22e-6*T^3 : "
                     "T < 735 ? 666 + 13002/(738 - T) : T < 900 ? 545 + 17820/(T - 731) : 650")};
}

Property table_of(std::vector<TimePoint> points) { return Property(Value::from_table(std::move(points))); }

// EN 1992-1-2, 3.3, with the lower limit of conductivity and 1.5% of moisture by weight.
Material eurocode_concrete() {
  return {formula_of("1.36 - 0.136*min(max(T, 20), 1200)/100 + 0.0057*(min(max(T, 20), 1200)/100)^2"),
          table_of({{115, 2300}, {200, 2254}, {400, 2185}, {1200, 2024}}),
          table_of({{100, 900}, {100, 1470}, {115, 1470}, {200, 1000}, {400, 1100}})};
}

// A cell keeps its volume, so the water has the density of the ice that it was.
Material melting_ice() {
  return {.conductivity = table_of({{0, 2.2}, {0, 0.6}}),
          .density = 917,
          .specific_heat = table_of({{0, 2050}, {0, 4182}}),
          .melts_at = MeltingRange{0, 0},
          .latent_heat = 334'000};
}

Material paraffin_wax() {
  return {.conductivity = 0.2,
          .density = 850,
          .specific_heat = 2100,
          .melts_at = MeltingRange{52, 56},
          .latent_heat = 200'000};
}

// Typical handbook values near room temperature, in W/mK, kg/m³ and J/kgK. Saved scenes rely on them: add, but never
// change or remove.
std::vector<LibraryMaterial> make_library() {
  return {
      {"aluminium", "Metals", {237, 2700, 900}},
      {"aluminium 6061", "Metals", {167, 2700, 896}},
      {"brass", "Metals", {110, 8530, 380}},
      {"cast iron", "Metals", {50, 7200, 460}},
      {"copper", "Metals", {400, 8960, 385}},
      {"gold", "Metals", {317, 19300, 129}},
      {"iron", "Metals", {80, 7870, 447}},
      {"lead", "Metals", {35, 11340, 129}},
      {"silver", "Metals", {429, 10500, 235}},
      {"stainless steel", "Metals", {15, 7900, 477}},
      {"steel", "Metals", {50, 7800, 450}},
      {"eurocode steel", "Metals", eurocode_steel()},
      {"titanium", "Metals", {22, 4500, 522}},
      {"aerated concrete", "Building", {0.14, 500, 1000}},
      {"brick", "Building", {0.7, 1900, 840}},
      {"ceramic tile", "Building", {1.3, 2300, 840}},
      {"concrete", "Building", {1.65, 2200, 1000}},
      {"eurocode concrete", "Building", eurocode_concrete()},
      {"glass", "Building", {1, 2500, 750}},
      {"granite", "Building", {2.8, 2600, 790}},
      {"oak", "Building", {0.18, 700, 1600}},
      {"plaster", "Building", {0.57, 1300, 1000}},
      {"plasterboard", "Building", {0.25, 900, 1000}},
      {"reinforced concrete", "Building", {2.3, 2300, 1000}},
      {"screed", "Building", {1.4, 2000, 1000}},
      {"wood", "Building", {0.13, 500, 1600}},
      {"aerogel", "Insulation", {0.015, 150, 1000}},
      {"cork", "Insulation", {0.045, 120, 1800}},
      {"mineral wool", "Insulation", {0.037, 40, 1030}},
      {"polystyrene foam", "Insulation", {0.035, 20, 1450}},
      {"polyurethane foam", "Insulation", {0.025, 35, 1400}},
      {"alumina", "Electronics", {30, 3900, 780}},
      {"diamond", "Electronics", {2200, 3510, 509}},
      {"epoxy", "Electronics", {0.2, 1200, 1400}},
      {"fr4", "Electronics", {0.3, 1850, 1100}},
      {"silicon", "Electronics", {148, 2330, 712}},
      {"solder", "Electronics", {58, 7400, 230}},
      {"thermal paste", "Electronics", {4, 2500, 900}},
      {"oil", "Everyday", {0.17, 915, 1970, {}, false, 0.07, 7e-4}},
      {"paraffin wax", "Everyday", paraffin_wax()},
      {"pvc", "Everyday", {0.17, 1390, 900}},
      {"rubber", "Everyday", {0.13, 910, 1900}},
      {"still air", "Nature", {0.026, 1.2, 1005, {}, true, 1.8e-5, 3.4e-3}},
      {"stirred air", "Nature", {10000, 1.2, 1005}},
      {"water", "Nature", {0.6, 998, 4182, {}, false, 1e-3, 2.1e-4}},
      {"ice", "Nature", {2.2, 917, 2050}},
      {"melting ice", "Nature", melting_ice()},
      {"snow", "Nature", {0.12, 200, 2050}},
      {"sand", "Nature", {0.27, 1515, 800}},
      {"soil", "Nature", {1.5, 1800, 1400}},
      {"skin", "Nature", {0.37, 1100, 3400}},
  };
}

}  // namespace

std::span<const LibraryMaterial> material_library() {
  static const std::vector<LibraryMaterial> library = make_library();
  return library;
}

bool defines_material(const Scene& scene, const std::string& name) {
  return std::ranges::any_of(scene.materials, [&](const auto& own) { return same_name(own.first, name); });
}

Material find_material(const Scene& scene, const std::string& name) {
  if (const auto exact = scene.materials.find(name); exact != scene.materials.end()) return exact->second;
  std::vector<std::string_view> names;
  for (const auto& [own_name, material] : scene.materials) {
    if (same_name(own_name, name)) return material;
    names.push_back(own_name);
  }
  for (const LibraryMaterial& entry : material_library()) {
    if (same_name(entry.name, name)) return entry.material;
    names.push_back(entry.name);
  }
  throw InputError(fmt::format("unknown material \"{}\"; {} Or define it under [materials]", excerpt(name),
                               suggestion(name, names)));
}

std::string material_name(const Region& region, const Domain& domain) {
  const Body& body = std::get<Body>(region.fill);
  if (body.cavity == Cavity::none) return *body.material;
  return fmt::format("{} cavity of {:.6g} W/mK", body.material.value_or("air"), cavity_conductivity(region, domain));
}

Material find_material(const Scene& scene, const Region& region) {
  const Body& body = std::get<Body>(region.fill);
  Material named = find_material(scene, body.material.value_or("still air"));
  if (body.cavity == Cavity::none) return named;
  return {round_to_digits(cavity_conductivity(region, scene.domain), 6), named.density, named.specific_heat};
}

bool melts(const Scene& scene) {
  std::set<std::string_view> names{scene.domain.material};
  for (const SharedRegion& region : scene.regions) {
    if (const auto* body = std::get_if<Body>(&region->fill); body && body->material) names.insert(*body->material);
  }
  return std::ranges::any_of(
      names, [&](std::string_view name) { return find_material(scene, std::string(name)).melts_at.has_value(); });
}

}  // namespace hearth
