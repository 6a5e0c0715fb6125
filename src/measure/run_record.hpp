#pragma once

#include "measure/readings.hpp"

namespace hearth {

/// Raises the record's peaks to these readings.
void note_peaks(RunRecord& record, const Readings& readings, double time);
/// Adds what the readings' heat flows deliver in this many seconds.
void add_energy(RunRecord& record, const Readings& readings, double seconds);

}  // namespace hearth
