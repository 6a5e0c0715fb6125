#pragma once

#include <span>
#include <vector>

#include "measure/field_reader.hpp"
#include "measure/readings.hpp"

// What FieldReader and Field give, for a fitted grid.

namespace hearth {

/// A node on a border starts with the heat of all its parts.
std::vector<double> initial_temperatures(const Model& model);

std::vector<KindTotals> kind_totals_of(const Model& model, const Nodes& nodes);
std::vector<VolumeTotals> volume_totals_of(const Model& model, const Nodes& nodes);
/// Each face is named by its node, as the Cell (n, 0).
std::vector<FaceTotals> face_totals_of(const Model& model, const Nodes& nodes);

/// A probe allows for the field's curvature. If it is just outside the body, as on a curve, it reads the nearest point.
std::vector<Sample> sample_mesh(const Model& model, const FieldReader& reader, std::span<const Point3> points,
                                bool as_probes);
/// Of the element that holds a point of the domain.
const Kind& kind_at_point(const Model& model, Point3 point);

}  // namespace hearth
