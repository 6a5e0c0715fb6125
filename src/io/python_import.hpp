#pragma once

#include "io/import.hpp"

// Drawings and boards are read by the Python package, in python/hearth/importers.

namespace hearth {

/// A DXF drawing, or a board: a folder, a zip, a job file or a Gerber layer.
bool is_imported_by_python(const std::filesystem::path& path);

/// With $HEARTH_PYTHON, or else the python3 on the PATH. Throws InputError, also if that lacks the package.
Imported import_with_python(const std::filesystem::path& path, const std::vector<std::string>& flags);

}  // namespace hearth
