#pragma once

#include "measure/readings.hpp"

namespace hearth {

/// How far each reading on the finest grid is likely to be from that on an infinitely fine one.
struct GridError {
  std::vector<Named<double>> probes;      // in K
  std::vector<Named<double>> heat_flows;  // in W
};

}  // namespace hearth
