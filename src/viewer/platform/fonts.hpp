#pragma once

#include <imgui.h>

#include <set>
#include <string_view>
#include <vector>

#include "figure/marks.hpp"
#include "viewer/platform/system_fonts.hpp"

namespace hearth {

/// The compiled-in file of Font Awesome.
std::string_view icon_font_file();

/// What fills Dear ImGui's atlas: Inter, the icons, and the system's fonts for the characters that Inter lacks.
class Fonts {
 public:
  /// Between frames. `scale` is in window units to a pixel of an ordinary screen, and `density` in framebuffer pixels
  /// to a window unit.
  void update(float scale, float density);
  /// Characters that are not in the atlas are there after the next update(), if any font has them.
  void need_glyphs(std::string_view text);
  [[nodiscard]] bool stale() const { return stale_; }

  [[nodiscard]] static ImFont* of(FontFace face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }
  /// In window units.
  [[nodiscard]] static float size_of(FontFace face);

 private:
  void fill_atlas(float scale);

  float scale_ = 0;
  float density_ = 0;
  bool stale_ = true;
  std::set<char32_t> foreign_characters_;
  // The atlas points into these.
  std::vector<SystemFont> system_fonts_;
  std::vector<std::vector<ImWchar>> ranges_;
};

}  // namespace hearth
