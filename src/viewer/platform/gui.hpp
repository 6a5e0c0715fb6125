#pragma once

#include <imgui.h>

#include <map>
#include <string_view>

#include "render/gl.hpp"
#include "viewer/platform/fonts.hpp"

namespace hearth {

class Window;

/// Dear ImGui's context, back ends, theme and fonts, kept to the scale of the display.
class Gui {
 public:
  explicit Gui(Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  /// `zoom` is the user's own scale, on top of the display's.
  void begin_frame(double zoom, const Theme& theme);
  void render();

  /// Window units to a pixel of an ordinary screen.
  [[nodiscard]] float scale() const { return scale_; }
  Fonts& fonts() { return fonts_; }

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
  Window& window_;
  float scale_ = 0;
  Fonts fonts_;
  std::map<const char*, gl::Object> textures_;
};

}  // namespace hearth
