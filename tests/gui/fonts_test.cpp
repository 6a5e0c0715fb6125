#include "viewer/platform/fonts.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "figure/font.hpp"
#include "viewer/platform/theme.hpp"

namespace hearth {
namespace {

TEST(Fonts, TheInstalledFontAwesomeHasEveryIcon) {
  for (const std::string_view icon : icons::all) {
    unsigned character = 0;
    ImTextCharFromUtf8(&character, icon.begin(), icon.end());
    EXPECT_TRUE(has_glyph(icon_font_file(), 0, character)) << std::hex << character;
  }
}

TEST(Fonts, WhatIsNoReadableFaceHasNoGlyphs) {
  EXPECT_TRUE(has_glyph(font_file(), 0, U'A'));
  EXPECT_FALSE(has_glyph(font_file(), 1, U'A'));
  EXPECT_FALSE(has_glyph("", 0, U'A'));
  EXPECT_FALSE(has_glyph("a text that is longer than a header", 0, U'A'));
}

TEST(Fonts, ACharacterThatNoFontHasDoesNotCostAnotherItsFont) {
  const std::vector<SystemFont> fonts = system_fonts_for(U"\uFDD0铜");
  ASSERT_EQ(fonts.size(), 1);
  EXPECT_TRUE(fonts[0].characters == U"铜");
}

}  // namespace
}  // namespace hearth
