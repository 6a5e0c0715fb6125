#pragma once

#include <span>
#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace hearth {

struct LibraryMaterial {
  std::string_view name;
  std::string_view group;
  Material material;
};

std::span<const LibraryMaterial> material_library();

/// The scene's material of that name in any letter case, or else the library's. Throws InputError with the nearest
/// name.
Material find_material(const Scene& scene, const std::string& name);

/// Under [materials], in any letter case.
bool defines_material(const Scene& scene, const std::string& name);

/// Of a region that sets a material. A cavity's is named by its conductivity, and stores heat as air does, or as the
/// material that it names.
std::string material_name(const Region& region, const Domain& domain);
Material find_material(const Scene& scene, const Region& region);

/// Whether the domain or any region is of a material that melts.
bool melts(const Scene& scene);

}  // namespace hearth
