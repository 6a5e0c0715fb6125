#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "io/output_file.hpp"
#include "viewer/editor/workspace.hpp"

// Opening scenes, floorplans and pictures, and exporting measurements as CSV.

namespace hearth {

struct Opened {
  Scene scene;
  std::filesystem::path file;       // empty for an import, which is not to be saved over its source
  std::filesystem::path floorplan;  // if the scene came from one
  std::vector<std::string> notes;
};

/// One scene, drawing, board, floorplan or picture, or a floorplan with its power trace. A trace alone is for
/// `last_floorplan`. Throws InputError for anything else.
Opened open_files(std::span<const std::filesystem::path> paths, const std::filesystem::path& last_floorplan);

/// A PNG as a shape, as large as fits in the middle of the domain without stretching.
Image fitted_picture(const std::filesystem::path& path, const Domain& domain);

// The next two draw a graph if the name ends in .png or .svg.

/// Seconds and °C, with a column for each of the scene's probes that has a curve.
void save_curves(const Workspace& workspace, const std::filesystem::path& path);
/// The place of each sample along the line, in the scene's unit, with its temperature and heat flux.
void save_profile(const Workspace& workspace, const std::filesystem::path& path);

/// One row, with a column for each number. Temperatures are in °C and heat flows in W.
void save_readings(const Workspace& workspace, const std::filesystem::path& path);

}  // namespace hearth
