#pragma once

#include <optional>

#include "figure/figure.hpp"
#include "viewer/editor/app.hpp"
#include "viewer/widgets/ui.hpp"

// What is drawn on the canvas over the field: the figure that a file also gets, and the marks of the tools.
// `pointer` is empty unless it is over the canvas.

namespace hearth {

/// What the overlay and the plots need measured.
ViewRequest view_request_for(const App& app, const Ui& ui, std::optional<Pixel> pointer);
void draw_overlay(const App& app, Ui& ui, const Colouring& colouring, const PictureInfo& info,
                  std::optional<Pixel> pointer);

}  // namespace hearth
