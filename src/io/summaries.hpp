#pragma once

#include "io/numbers.hpp"
#include "measure/readings.hpp"

// A few words for a part of a scene, in a list or a label.

namespace hearth {

std::string_view name_of(const Shape& shape);
/// "20 °C", "air at 20 °C", "copper, 5 W".
std::string summary(const Conductivity& k);
std::string summary(const Surface& surface, const DisplayUnit& degrees);
std::string summary(const Region& region, const DisplayUnit& degrees);

/// The named ones, and then the rest in two sums.
std::vector<Named<HeatFlow>> all_heat_flows(const Readings& readings);

}  // namespace hearth
