#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "figure/camera.hpp"

namespace hearth {

struct PointerEvent {
  enum class Kind { move, press, release, scroll };
  enum class Button { left, right, middle };

  Kind kind = Kind::move;
  Pixel at;
  Button button = Button::left;
  double scroll = 0;  // notches away from the user
  bool shift = false;
};

/// What the user did since the last frame. Every position of the pointer is here, so a fast stroke keeps its shape.
struct Input {
  std::vector<PointerEvent> pointer;
  std::vector<std::string> chords;  // keys as the menus spell them: "B", "Space", "Ctrl+Shift+Z"
  std::vector<std::filesystem::path> dropped;
  bool close = false;
};

}  // namespace hearth
