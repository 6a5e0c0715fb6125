#pragma once

#include <cmath>
#include <vector>

#include "kernels/laws.hpp"

namespace hearth {

/// Of the temperatures of all cells of one kind. The sums are by Metric::weight, and NaN if any temperature is.
struct KindTotals {
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
  double sum = 0;
  double below_ambient = 0;  // the sum of how far each is below the plate's ambient

  HEARTH_HD static KindTotals of(double temperature, double ambient, double weight) {
    return {temperature, temperature, weight * temperature,
            ambient > temperature ? weight * (ambient - temperature) : 0};
  }
  template <class Cells>
  HEARTH_HD static KindTotals of(const Cells& cells, Cell cell) {
    return of(cells.temperature_at(cell), cells.plate.ambient.at(cells.loads), cells.metric.weight(cell.x));
  }
  HEARTH_HD KindTotals operator+(const KindTotals& other) const {
    return {min < other.min ? min : other.min, max > other.max ? max : other.max, sum + other.sum,
            below_ambient + other.below_ambient};
  }
};

/// What only a model with laws has, for all cells of one kind.
struct VolumeTotals {
  double plate_watts = 0;
  double local_watts = 0;   // from a formula for the power density
  double inflow_watts = 0;  // of both, where they are gains
  double melted = 0;        // in m³

  HEARTH_HD static VolumeTotals of(const Laws& laws, const Plate& plate, const double* loads, const Kind& body,
                                   Location at, double temperature, double volume) {
    const double from_plate = volume * laws.from_plate(plate, loads, at, temperature).inflow;
    const double local = volume * laws.value(body.local_power, loads, at, temperature);
    return {from_plate, local, larger(0.0, from_plate) + larger(0.0, local),
            volume * body.law.liquid_share(temperature)};
  }
  template <class Cells>
  HEARTH_HD static VolumeTotals of(const Cells& cells, Cell cell) {
    if (!cells.kind_at(cell).is_body()) return {};
    return of(cells.laws, cells.plate, cells.loads, cells.kind_at(cell), cells.centre_of(cell),
              cells.temperature_at(cell), cells.metric.volume(cell));
  }
  HEARTH_HD VolumeTotals operator+(const VolumeTotals& other) const {
    return {plate_watts + other.plate_watts, local_watts + other.local_watts, inflow_watts + other.inflow_watts,
            melted + other.melted};
  }
};

/// Adds up several lists of `kinds` totals that lie end to end.
template <class Totals>
std::vector<Totals> merged(std::vector<Totals> totals, std::size_t kinds) {
  for (std::size_t n = kinds; n < totals.size(); ++n) totals[n % kinds] = totals[n % kinds] + totals[n];
  totals.resize(kinds);
  return totals;
}

}  // namespace hearth
