#pragma once

#include "figure/files/sheet.hpp"
#include "measure/grid_error.hpp"

namespace hearth {

/// How far a result can be trusted.
struct Caveats {
  std::vector<std::string> warnings;
  std::optional<GridError> grid_error;
};

/// One page of HTML that needs no other file: the drawing, materials, conditions, picture and results.
std::string html_report(const Moment& moment, const Caveats& caveats);

}  // namespace hearth
