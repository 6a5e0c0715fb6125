#include "io/summaries.hpp"

#include <fmt/core.h>

namespace hearth {
namespace {

std::string summary(const Value& value, const DisplayUnit& unit) {
  if (!value.is_constant()) return fmt::format("varying {}", unit.symbol);
  return fmt::format("{} {}", brief(unit.shown(value.at(0)), 5), unit.symbol);
}

}  // namespace

std::string_view name_of(const Shape& shape) {
  static constexpr std::array<std::string_view, 5> names{"Rectangle", "Circle", "Polygon", "Stroke", "Picture"};
  return names[shape.index()];
}

std::string summary(const Conductivity& k) {
  const auto at_20 = [](const Property& along) { return (along.varies() ? "about " : "") + brief(along.typical()); };
  if (k.is_isotropic()) return fmt::format("{} W/mK", at_20(k.x));
  return fmt::format("{} / {}{} W/mK", at_20(k.x), at_20(k.y), k.z ? " / " + at_20(*k.z) : "");
}

std::string summary(const Surface& surface, const DisplayUnit& degrees) {
  if (surface.temperature) return summary(*surface.temperature, degrees);
  if (surface.ambient) return "air, " + summary(*surface.ambient, degrees);
  return surface.flux.value_or(0) == Value(0) ? "insulated" : summary(surface.flux.value_or(0), {"W/m²"});
}

std::string summary(const Region& region, const DisplayUnit& degrees) {
  if (const auto* surface = std::get_if<Surface>(&region.fill)) return summary(*surface, degrees);
  const Body& body = std::get<Body>(region.fill);
  if (body.erase) return "erases";
  std::string text = body.material.value_or("");
  const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
  if (body.cavity != Cavity::none) add("cavity");
  if (body.velocity) add("fan");
  if (body.power) add(summary(*body.power, {"W"}));
  if (body.power_density) add(summary(*body.power_density, {"W/m³"}));
  return text;
}

std::vector<Named<HeatFlow>> all_heat_flows(const Readings& readings) {
  std::vector<Named<HeatFlow>> flows = readings.heat_flows;
  if (readings.unnamed_surfaces) flows.push_back({"(unnamed surfaces)", {*readings.unnamed_surfaces}});
  if (readings.unnamed_heaters) flows.push_back({"(unnamed heaters)", {*readings.unnamed_heaters}});
  return flows;
}

}  // namespace hearth
