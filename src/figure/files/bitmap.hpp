#pragma once

#include <string>
#include <vector>

#include "figure/marks.hpp"

namespace hearth {

/// Pixels, from the top left.
struct Bitmap {
  Bitmap(int across = 0, int down = 0)
      : width(across), height(down), pixels(std::size_t(across) * down, Colour{255, 255, 255}) {}

  Colour& at(int x, int y) { return pixels[std::size_t(y) * width + x]; }
  /// `scale` is that of their pen.
  void draw(const std::vector<Mark>& marks, double scale);
  /// The bytes of a PNG file.
  [[nodiscard]] std::string png() const;

  int width;
  int height;
  std::vector<Colour> pixels;
};

Colour mixed(Colour from, Colour to, double share);

}  // namespace hearth
