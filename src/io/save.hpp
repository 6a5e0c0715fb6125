#pragma once

#include <filesystem>
#include <optional>

#include "measure/field.hpp"
#include "scene/scene.hpp"

// Files are written whole or not at all. A path that cannot be written is an InputError, a full disk a RunError.

namespace hearth {

void save_scene(const Scene& scene, const std::filesystem::path& path);

/// Writes a .npy, .npz, .csv, .vti or .vtr, by the path's ending. `time` is for VTK; a steady state has none.
void save_field(const Field& field, const std::filesystem::path& path, std::optional<double> time);

/// Throws the InputError that save_field() would, so that a long run need not end in it.
void check_field_path(const std::filesystem::path& path, const Domain& domain);
void check_writable(const std::filesystem::path& path);

/// Throws InputError if the path is a file that the scene is made from, as `run board.toml -o board.png` may be.
void check_spares_inputs(const std::filesystem::path& path, const Scene& scene);

}  // namespace hearth
