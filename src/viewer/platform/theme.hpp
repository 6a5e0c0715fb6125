#pragma once

#include <imgui.h>

#include "figure/theme.hpp"
#include "viewer/editor/icons.hpp"

namespace hearth {

/// The theme that was last applied.
inline Theme colours;

/// Sets Dear ImGui's colours and sizes.
void apply_theme(const Theme& theme, float scale);

}  // namespace hearth
