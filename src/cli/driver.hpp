#pragma once

#include "cli/commands.hpp"
#include "cli/recorder.hpp"
#include "report/report.hpp"

namespace hearth::cli {

/// Takes a simulation to the end of its run, stopping on the way wherever there is something to record. Adds the
/// time taken, the iterations and any interruption to `summary`.
void drive(const RunArguments& arguments, Simulation& simulation, Recorder& recorder, RunSummary& summary);

}  // namespace hearth::cli
