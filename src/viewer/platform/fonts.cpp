#include "viewer/platform/fonts.hpp"

#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "embedded/icon_font.hpp"
#include "figure/font.hpp"
#include "viewer/platform/theme.hpp"

// Dear ImGui from 1.92 on rasterises each glyph when it is first drawn, at the framebuffer's density. Before that, the
// atlas is baked ahead from ranges of characters.
#define HEARTH_BAKED_ATLAS (IMGUI_VERSION_NUM < 19200)

namespace hearth {
namespace {

/// Pairs of first and last: Latin, Greek, Cyrillic, punctuation, raised and lowered digits, arrows, minus.
constexpr std::array<ImWchar, 15> text_ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010, 0x2027,
                                              0x2070, 0x2089, 0x2190, 0x2193, 0x2212, 0x2212, 0};

std::u32string decode(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    unsigned character = 0;
    text.remove_prefix(
        std::clamp<std::size_t>(ImTextCharFromUtf8(&character, text.begin(), text.end()), 1, text.size()));
    characters += static_cast<char32_t>(character);
  }
  return characters;
}

std::vector<ImWchar> ranges_of(const std::u32string& characters) {
  std::vector<ImWchar> ranges;
  for (const char32_t character : characters) ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
  ranges.push_back(0);
  return ranges;
}

void add_font(std::string_view file, float size, const ImWchar* ranges, ImFontConfig config) {
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()), size,
                                             &config, ranges);
}

bool is_loaded(char32_t character) {
#if HEARTH_BAKED_ATLAS
  return Fonts::of(FontFace::regular)->FindGlyphNoFallback(character) != nullptr;
#else
  return Fonts::of(FontFace::regular)->IsGlyphInFont(character);
#endif
}

}  // namespace

std::string_view icon_font_file() { return embedded::icon_font().begin()->second; }

float Fonts::size_of(FontFace face) {
#if HEARTH_BAKED_ATLAS
  return of(face)->FontSize * ImGui::GetIO().FontGlobalScale;
#else
  return of(face)->LegacySize;
#endif
}

void Fonts::update(float scale, float density) {
  if (!stale_ && scale == scale_ && density == density_) return;
  stale_ = false;
  scale_ = scale;
  density_ = density;
#if HEARTH_BAKED_ATLAS
  fill_atlas(scale * density);
  ImGui::GetIO().FontGlobalScale = 1 / density;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#else
  fill_atlas(scale);
  ImGui::GetStyle().FontSizeBase = size_of(FontFace::regular);
#endif
}

void Fonts::need_glyphs(std::string_view text) {
  for (const char32_t character : decode(text)) {
    if (character >= 0x80 && !is_loaded(character)) stale_ |= foreign_characters_.insert(character).second;
  }
}

void Fonts::fill_atlas(float scale) {
  ImGui::GetIO().Fonts->Clear();
  system_fonts_ = system_fonts_for({foreign_characters_.begin(), foreign_characters_.end()});
  std::u32string icon_characters;
  for (const std::string_view icon : icons::all) icon_characters += decode(icon);
  ranges_.clear();
  for (const SystemFont& font : system_fonts_) ranges_.push_back(ranges_of(font.characters));
  ranges_.push_back(ranges_of(icon_characters));

  for (const FontFace face : {FontFace::regular, FontFace::bold, FontFace::small}) {
    const float size = std::round(float(height_of(face)) * scale);
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    ImFontConfig text_config = config;
#if !HEARTH_BAKED_ATLAS
    static constexpr std::array<ImWchar, 3> private_use{0xE000, 0xF8FF, 0};  // Inter has glyphs where the icons are
    text_config.GlyphExcludeRanges = private_use.data();
#endif
    add_font(font_file(face), size, text_ranges.data(), text_config);
    config.MergeMode = true;
    add_font(icon_font_file(), std::round(size * 0.85F), ranges_.back().data(), config);
    for (std::size_t i = 0; i < system_fonts_.size(); ++i) {
      config.FontNo = system_fonts_[i].face;
      add_font(system_fonts_[i].file, size, ranges_[i].data(), config);
    }
  }
}

}  // namespace hearth
