#pragma once

#include <optional>
#include <string>

#include "io/summaries.hpp"
#include "scene/schema.hpp"
#include "viewer/widgets/ui.hpp"

// Forms that several panels share. Each edits a copy in place, and says whether it changed.

namespace hearth {

/// The scene's own materials and the library's. With `none`, that entry stands for no material.
bool material_form(Ui& ui, const Scene& scene, std::optional<std::string>& material, std::string_view none = {});
bool material_form(Ui& ui, const Scene& scene, std::string& material);
/// A field for each key that has a label, but for the `hidden` ones.
bool form(Ui& ui, const Scene& scene, const KeyTable& keys, const std::vector<Member>& hidden = {});

enum class SurfaceKind { held, air, flux };
SurfaceKind kind_of(const Surface& surface);
/// A valid surface of that kind, with the temperature of the one before.
Surface converted(const Surface& before, SurfaceKind kind);
/// The values of whichever kind it is.
bool surface_form(Ui& ui, const Scene& scene, Surface& surface);

}  // namespace hearth
