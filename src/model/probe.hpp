#pragma once

#include <span>
#include <vector>

#include "model/backend.hpp"
#include "model/readings.hpp"

namespace hearth {

/// The temperature at exact points, to second order on straight surfaces and between materials too.
std::vector<Sample> sample_points(const Model& model, const Backend& backend, std::span<const Point> points);

}  // namespace hearth
