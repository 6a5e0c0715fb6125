#pragma once

#include <vector>

#include "cuda/strips.hpp"

namespace hearth::cuda {

/// What the schedule assumes of the kernel and the card.
struct JobCosts {
  int resident_blocks = 1;  // on the whole card
  // The time for one row, where a wide one takes 1.
  double narrow = 0.55;
  double mixed = 1.7;
  double fill_rows = 28;  // what starting and ending a job costs, in rows
  int longest = 800;      // in rows; several waves of jobs even out what these costs get wrong
};

/// Cuts the strips into jobs that keep all resident blocks busy until the same moment. The card starts blocks in
/// order, so the longest come first.
std::vector<fused::Job> schedule(const Strips& strips, const JobCosts& costs);

}  // namespace hearth::cuda
