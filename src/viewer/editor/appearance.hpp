#pragma once

namespace hearth {

/// How the window looks, beyond what a scene's [view] holds.
struct Appearance {
  bool side_panels = true;
  bool curves = true;
  bool difference = false;  // from the kept result
  bool light = false;
  bool presenting = false;
  double interface_zoom = 1;

  [[nodiscard]] double zoom() const { return presenting && interface_zoom < 1.5 ? 1.5 : interface_zoom; }
};

}  // namespace hearth
