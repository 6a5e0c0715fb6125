#pragma once

#include "raster/mesh/mesh.hpp"
#include "raster/mesh/section.hpp"

namespace hearth {

/// Makes the nodes of a mesh in three dimensions from the sections of its slabs. Its lines, and each layer's section,
/// must be there already.
void extrude(const MeshPlan& plan, const std::vector<Section>& sections, Mesh& mesh);

}  // namespace hearth
