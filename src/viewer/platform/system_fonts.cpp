#include "viewer/platform/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <span>
#include <sstream>

#include "figure/font.hpp"

namespace hearth {
namespace {

std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts_by_preference() {
  const std::unique_ptr<FcPattern, void (*)(FcPattern*)> plain(FcPatternCreate(), FcPatternDestroy);
  FcConfigSubstitute(nullptr, plain.get(), FcMatchPattern);
  FcDefaultSubstitute(plain.get());
  FcResult result{};
  return {FcFontSort(nullptr, plain.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
}

/// The outlines of a colour font are empty, if it has any.
bool offers_any(const FcPattern* pattern, const std::u32string& characters) {
  FcBool in_colour = FcFalse;
  FcPatternGetBool(pattern, FC_COLOR, 0, &in_colour);
  FcCharSet* offered = nullptr;
  if (in_colour || FcPatternGetCharSet(pattern, FC_CHARSET, 0, &offered) != FcResultMatch) return false;
  return std::ranges::any_of(characters, [&](char32_t character) { return FcCharSetHasChar(offered, character); });
}

/// Empty if the file has gone.
SystemFont read_font(const FcPattern* pattern) {
  FcChar8* path = nullptr;
  if (FcPatternGetString(pattern, FC_FILE, 0, &path) != FcResultMatch) return {};
  int index = 0;
  FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
  std::ostringstream contents;
  contents << std::ifstream(reinterpret_cast<const char*>(path), std::ios::binary).rdbuf();
  return {std::move(contents).str(), index & 0xFFFF};  // the upper bits choose an instance of a variable font
}

}  // namespace

std::vector<SystemFont> system_fonts_for(std::u32string characters) {
  if (characters.empty()) return {};
  const auto installed = fonts_by_preference();
  if (!installed) return {};

  std::vector<SystemFont> chosen;
  for (const FcPattern* pattern : std::span(installed->fonts, installed->nfont)) {
    if (!offers_any(pattern, characters)) continue;
    SystemFont font = read_font(pattern);
    for (const char32_t character : characters) {
      if (has_glyph(font.file, font.face, character)) font.characters += character;
    }
    for (const char32_t character : font.characters) std::erase(characters, character);
    if (!font.characters.empty()) chosen.push_back(std::move(font));
  }
  return chosen;
}

}  // namespace hearth
