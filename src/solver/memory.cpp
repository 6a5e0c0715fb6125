#include "solver/memory.hpp"

#include <fmt/core.h>

#include "kernels/kind.hpp"
#include "scene/error.hpp"

namespace hearth {

std::size_t stepping_bytes(const Layout& layout, std::size_t real_bytes) {
  return layout.size() * (2 * real_bytes + sizeof(KindId));
}

std::size_t solver_bytes(const Layout& layout) {
  // Eight fields of doubles, six of floats on the finest grid, and sixteen on coarser ones that sum to a third of it.
  return layout.size() * (8 * sizeof(double) + 12 * sizeof(float));
}

void require_memory(std::string_view task, const Layout& layout, std::size_t needed, std::size_t free,
                    std::string_view machine) {
  if (needed <= free) return;
  constexpr double gibibyte = 1 << 30;
  throw InputError(
      fmt::format("{} {}×{} cells needs {:.1f} GiB of memory, and the {} has {:.1f} GiB free. Use fewer cells", task,
                  layout.columns, layout.rows, double(needed) / gibibyte, machine, double(free) / gibibyte));
}

}  // namespace hearth
