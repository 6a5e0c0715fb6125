#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "geometry/grid.hpp"

namespace hearth {

/// Takes whole rows of a field, from `first_row` up.
using RowSink = std::function<void(int first_row, std::span<const double> rows)>;

/// Takes a row of Field::face_velocities().
using VelocitySink = std::function<void(Axis axis, int row, std::span<const double> velocities)>;

/// Hands a saved field to `sink` in bands, and to `velocities`, if given, those that the file may hold as a second
/// array. Throws InputError if it is missing, damaged or of another shape.
void read_npy(const std::filesystem::path& path, const Grid& grid, const RowSink& sink,
              const VelocitySink& velocities = {});

/// The same for `domain.initial_field`, with errors that say where the scene names it.
void read_initial_field(const Domain& domain, const RowSink& sink, const VelocitySink& velocities);

/// For a fitted grid, whose saved field has the temperatures of its nodes as a second array.
std::vector<double> read_initial_nodes(const Domain& domain, const Grid& grid, int nodes);

/// Of a field on this grid: any layers, then rows, then columns.
std::vector<int> shape_of(const Grid& grid);

/// What comes before the numbers of an array.
std::string npy_header(const std::vector<int>& shape, std::string_view type = "<f8");

}  // namespace hearth
