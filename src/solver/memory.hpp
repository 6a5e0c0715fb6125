#pragma once

#include <cstddef>
#include <string_view>

#include "kernels/layout.hpp"

namespace hearth {

/// Two fields of temperatures and one of kinds.
std::size_t stepping_bytes(const Layout& layout, std::size_t real_bytes);
/// What the steady and implicit solvers add to that.
std::size_t solver_bytes(const Layout& layout);

/// Throws InputError, naming both amounts, if `needed` is more than `free`.
void require_memory(std::string_view task, const Layout& layout, std::size_t needed, std::size_t free,
                    std::string_view machine);

}  // namespace hearth
