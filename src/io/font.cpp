#include "io/font.hpp"

#include "embedded/typeface.hpp"

namespace hearth {

std::string_view font_file() { return embedded::typeface().begin()->second; }

}  // namespace hearth
