#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "viewer/editor/app.hpp"
#include "viewer/widgets/ui.hpp"

namespace hearth {

/// Draws over the field for one frame, and keeps labels from covering one another.
struct Painter {
  const App& app;
  Ui& ui;
  const Scene& scene = app.scene();
  Grid grid = app.workspace.grid();
  Projection projection = app.tools.projection();
  const Measurements& measured = app.workspace.progress().measured;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  std::vector<PixelRect> labelled;

  [[nodiscard]] ImVec2 at(Point point) const { return to_imgui(app.camera.to_window(point)); }
  [[nodiscard]] ImVec2 at_place(Point3 place) const { return at(projection.on_plane(place)); }
  /// For a picture of the plan.
  [[nodiscard]] bool shows(const Region& region) const { return region.reaches(app.tools.viewpoint.at); }
  /// Reserves the room for a label, with `padding` along and across its text. Empty if it overlaps an earlier one.
  std::optional<PixelRect> reserve(ImVec2 middle, std::string_view text, Orientation orientation, ImVec2 padding = {});
  /// Text on a dark plate. False, and nothing is drawn, if it would cover an earlier label.
  bool label(ImVec2 middle, std::string_view text, ImU32 colour, Orientation orientation = Orientation::level);
};

}  // namespace hearth
