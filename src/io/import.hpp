#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace hearth {

struct ImportOptions {
  std::filesystem::path power;                   // a floorplan's .ptrace; without one its blocks give no heat
  std::optional<double> interval;                // seconds for each row of the trace
  bool whole_trace = false;                      // follow the trace in time instead of taking its mean
  std::optional<double> picture_width;           // in millimetres
  std::optional<std::filesystem::path> package;  // HotSpot's config; empty for that of its example
  std::filesystem::path materials;
  bool invert = false;
  std::optional<double> foil;             // its thickness in micrometres
  std::vector<std::string> python_flags;  // those of a drawing or a board, as "--name=value"
};

struct Imported {
  Scene scene;
  std::vector<std::string> notes;     // what was assumed, for the user to read
  std::vector<std::string> warnings;  // what looks wrong in the files
};

/// A new scene from a HotSpot floorplan (.flp) or stack (.lcf), a picture (.png), a drawing or a board, by the path's
/// ending. Throws InputError. To add a picture to a scene that exists, see scene/mask.hpp.
Imported import_file(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace hearth
