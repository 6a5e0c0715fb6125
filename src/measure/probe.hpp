#pragma once

#include <span>
#include <vector>

#include "measure/face_sources.hpp"
#include "measure/field_reader.hpp"
#include "measure/readings.hpp"

namespace hearth {

/// The temperature at exact points, to second order on straight surfaces and between materials too.
std::vector<Sample> sample_points(const Model& model, const FieldReader& reader, FaceSources sources,
                                  std::span<const Point3> points);

}  // namespace hearth
