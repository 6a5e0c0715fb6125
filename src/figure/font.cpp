#include "figure/font.hpp"

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_truetype.h>

#include <cmath>
#include <optional>

#include "embedded/bold_font.hpp"
#include "embedded/typeface.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

std::optional<stbtt_fontinfo> open_face(std::string_view file, int face) {
  constexpr std::size_t header_bytes = 16;
  if (file.size() < header_bytes) return {};
  const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
  const int offset = stbtt_GetFontOffsetForIndex(bytes, face);
  stbtt_fontinfo font{};
  if (offset < 0 || !stbtt_InitFont(&font, bytes, offset)) return {};
  return font;
}

stbtt_fontinfo built_in(FontFace face) {
  const std::optional<stbtt_fontinfo> font = open_face(font_file(face), 0);
  if (!font) throw RunError("the built-in font is damaged");
  return *font;
}

std::u32string characters_of(std::string_view text) { return std::filesystem::path(printable(text)).u32string(); }

/// A letter that Inter lacks gets the square that another font would give it in an SVG.
double advance_of(const stbtt_fontinfo& font, char32_t letter) {
  if (stbtt_FindGlyphIndex(&font, int(letter)) == 0) return 1 / stbtt_ScaleForMappingEmToPixels(&font, 1);
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font, int(letter), &advance, nullptr);
  return advance;
}

}  // namespace

std::string_view font_file(FontFace face) {
  return (face == FontFace::bold ? embedded::bold_font() : embedded::typeface()).begin()->second;
}

double text_width(std::string_view text, FontFace face) {
  const stbtt_fontinfo font = built_in(face);
  double width = 0;
  for (const char32_t letter : characters_of(text)) width += advance_of(font, letter);
  return width * stbtt_ScaleForPixelHeight(&font, float(height_of(face)));
}

void rasterise(std::string_view text, FontFace face, double scale, const std::function<void(int, int, double)>& plot) {
  const stbtt_fontinfo font = built_in(face);
  const float size = stbtt_ScaleForPixelHeight(&font, float(scale * height_of(face)));
  const int baseline = int(std::lround(0.3 * scale * height_of(face)));
  double pen = -scale * text_width(text, face) / 2;
  for (const char32_t letter : characters_of(text)) {
    int width = 0, height = 0, left = 0, top = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bitmap(
        stbtt_GetCodepointBitmapSubpixel(&font, size, size, float(pen - std::floor(pen)), 0, int(letter), &width,
                                         &height, &left, &top),
        std::free);
    for (int i = 0; bitmap && i < width * height; ++i)
      plot(int(std::floor(pen)) + left + i % width, baseline + top + i / width, bitmap.get()[i] / 255.0);
    pen += advance_of(font, letter) * size;
  }
}

bool has_glyph(std::string_view file, int face, char32_t character) {
  const std::optional<stbtt_fontinfo> font = open_face(file, face);
  return font && stbtt_FindGlyphIndex(&*font, static_cast<int>(character)) != 0;
}

}  // namespace hearth
