#pragma once

#include <vector>

#include "raster/model.hpp"

namespace hearth {

/// The cells of a connected piece of the body, by rising row. A fitted grid's nodes are one row.
using Piece = std::vector<Span>;

/// The pieces that are tied to no held or ambient temperature. In the steady state each keeps the heat that it has.
/// Throws InputError, saying where, if one gains or loses heat and so has no steady state.
std::vector<Piece> floating_pieces(const Model& model);

/// Whether there is such a piece besides another of any sort.
bool has_floating_part(const Model& model);

}  // namespace hearth
