#include "measure/run_record.hpp"

#include <cmath>

namespace hearth {
namespace {

/// NaN stands for no reading, as in a hole.
void raise(Peak& peak, double temperature, double time) {
  if (std::isnan(peak.temperature) || temperature > peak.temperature)
    peak = {temperature, std::isnan(temperature) ? NAN : time};
}

template <class Reading, class Highest>
void raise_all(std::vector<Named<Peak>>& peaks, const std::vector<Named<Reading>>& now, double time, Highest highest) {
  for (std::size_t n = 0; n < now.size(); ++n) {
    if (n == peaks.size()) peaks.push_back({now[n].name, {}});
    raise(peaks[n].value, highest(now[n].value), time);
  }
}

}  // namespace

void note_peaks(RunRecord& record, const Readings& readings, double time) {
  raise(record.body, readings.temperature.max, time);
  raise_all(record.probes, readings.probes, time, [](double temperature) { return temperature; });
  raise_all(record.regions, readings.regions, time, [](const Statistics& region) { return region.max; });
}

void add_energy(RunRecord& record, const Readings& readings, double seconds) {
  for (std::size_t n = 0; n < readings.heat_flows.size(); ++n) {
    if (n == record.energy.size()) record.energy.push_back({readings.heat_flows[n].name, 0});
    record.energy[n].value += readings.heat_flows[n].value.watts * seconds;
  }
}

}  // namespace hearth
