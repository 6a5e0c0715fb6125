#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/colormap.hpp"

namespace hearth {

/// A picture to draw on without OpenGL. Pixel (0, 0) is at the top left, and whatever falls outside is clipped.
class Canvas {
 public:
  Canvas(int width, int height, Colour background);

  void fill(int left, int top, int width, int height, Colour colour);
  /// Writes one line of text, centred in height on `middle`.
  void write(int left, int middle, std::wstring_view text, Colour colour);
  /// The bytes of a PNG file.
  [[nodiscard]] std::string png() const;

 private:
  void blend(int x, int y, Colour colour, double cover);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace hearth
