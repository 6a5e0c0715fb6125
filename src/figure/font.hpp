#pragma once

#include <functional>
#include <string_view>

#include "figure/marks.hpp"

namespace hearth {

/// The OpenType file of Inter, which is compiled into the program.
std::string_view font_file(FontFace face = FontFace::regular);

/// Of one line in Inter, in pixels of an ordinary screen.
double text_width(std::string_view text, FontFace face);
/// Calls `plot(x, y, coverage)` for the pixels of that line. They are measured from its middle, with y downwards.
void rasterise(std::string_view text, FontFace face, double scale, const std::function<void(int, int, double)>& plot);

/// Whether stb_truetype, which Dear ImGui also uses, reads this face of a font file and finds the character in it.
bool has_glyph(std::string_view file, int face, char32_t character);

}  // namespace hearth
