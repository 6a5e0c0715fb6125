#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "scene/scene.hpp"

namespace hearth {

/// Takes whole rows of a field, from `first_row` up.
using RowSink = std::function<void(int first_row, std::span<const double> rows)>;

/// Hands a saved field to `sink` in bands. Throws InputError if it is missing, damaged or of another shape.
void read_npy(const std::filesystem::path& path, int columns, int rows, const RowSink& sink);

/// The same for `domain.initial_field`, with errors that say where the scene names it.
void read_initial_field(const Domain& domain, const RowSink& sink);

/// What comes before the numbers, bottom row first, in a .npy file of doubles.
std::string npy_header(int columns, int rows);

}  // namespace hearth
