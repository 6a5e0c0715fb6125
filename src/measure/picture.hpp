#pragma once

#include "kernels/picture.hpp"
#include "scene/quantities.hpp"

namespace hearth {

/// An index into Field::material_names(). In surroundings it is -1 where they convect, radiate or give a flux, else
/// NaN.
inline int material_quantity() { return int(quantities().size()) - 1; }
inline int speed_quantity() { return material_quantity() - 1; }

// These are drawn over another.
inline int outline_quantity() { return int(quantities().size()); }
inline int smoke_quantity() { return outline_quantity() + 1; }
inline int streamline_quantity() { return outline_quantity() + 2; }
/// How brightly the surface is lit that an orbit shows.
inline int light_quantity() { return outline_quantity() + 3; }

enum class Memory { host, device };

}  // namespace hearth
