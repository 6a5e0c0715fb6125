#include "figure/marks.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

namespace hearth {

std::vector<std::string> Pen::wrapped(std::string_view text, double width) const {
  std::vector<std::string> lines;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word;) {
    if (lines.empty() || width_of(lines.back() + " " + word, FontFace::small) > width) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  return lines;
}

void Pen::text(Pixel at, std::string_view text, Ink ink, double anchor, FontFace face) {
  marks.emplace_back(TextMark{{at.x + (0.5 - anchor) * width_of(text, face), at.y}, std::string(text), ink, face});
}

bool Pen::label(Pixel middle, std::string_view text, Ink ink, Orientation orientation) {
  const std::optional<PixelRect> room = reserve(middle, text, orientation, {px(5), px(2)});
  if (!room) return false;
  plate(*room, theme.backplate, 4);
  marks.emplace_back(TextMark{middle, std::string(text), ink, FontFace::small, orientation});
  return true;
}

std::optional<PixelRect> Pen::reserve(Pixel middle, std::string_view text, Orientation orientation, Pixel padding) {
  Pixel size = measure(text);
  size = {size.x + 2 * padding.x, size.y + 2 * padding.y};
  if (orientation == Orientation::upright) std::swap(size.x, size.y);
  const PixelRect room = PixelRect::around({std::round(middle.x), std::round(middle.y)}, size.x, size.y);
  const bool overlaps = std::ranges::any_of(labelled, [&](const PixelRect& other) {
    return room.min.x < other.max.x && other.min.x < room.max.x && room.min.y < other.max.y && other.min.y < room.max.y;
  });
  return overlaps ? std::nullopt : std::optional(labelled.emplace_back(room));
}

}  // namespace hearth
