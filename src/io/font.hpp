#pragma once

#include <string_view>

namespace hearth {

/// The OpenType file of Inter, which is compiled into the program.
std::string_view font_file();

}  // namespace hearth
