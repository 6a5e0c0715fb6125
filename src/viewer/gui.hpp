#pragma once

#include <imgui.h>

#include <map>
#include <set>
#include <string_view>

#include "render/gl.hpp"

namespace hearth {

class Window;

enum class Face { regular, bold, small };

/// Dear ImGui's context, back ends, theme and fonts, kept to the scale of the display.
class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  /// `zoom` is the user's own scale, on top of the display's.
  void begin_frame(double zoom);
  void render();

  /// Window units to a pixel of an ordinary screen.
  [[nodiscard]] float scale() const { return scale_; }
  [[nodiscard]] static ImFont* font(Face face) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(face)]; }
  /// Characters that the built-in font lacks come from one of the system's, from the next frame on.
  void need_glyphs(std::string_view text);
  [[nodiscard]] bool fonts_stale() const { return fonts_stale_; }

  /// Of a PNG file that is compiled into the program. It is uploaded once, and lasts as long as this.
  ImTextureID texture_of(std::string_view png_file);

  /// A menu, a list or a dialog is open.
  [[nodiscard]] static bool has_popup();
  static void close_popups();
  /// The window behind a dialog is still growing darker.
  [[nodiscard]] static bool fading();
  /// As if the user had left the field.
  static void finish_typing();

 private:
  bool build_fonts(bool with_system_font);

  Window& window_;
  float scale_ = 0;
  float font_scale_ = 0;  // framebuffer pixels to a pixel of an ordinary screen
  std::set<ImWchar> foreign_glyphs_;
  bool fonts_stale_ = true;
  std::map<const char*, gl::Object> textures_;
};

}  // namespace hearth
