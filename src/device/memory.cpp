#include "device/memory.hpp"

#include <fmt/core.h>

#include "scene/error.hpp"

namespace hearth {

void require_memory(std::string_view task, const Layout& layout, std::size_t needed, std::size_t free,
                    std::string_view owner) {
  if (needed <= free) return;
  constexpr double gibibyte = 1 << 30;
  throw InputError(fmt::format(
      "{} {}×{}{} cells needs {:.1f} GiB of memory, and the {} has {:.1f} GiB free. Use fewer cells", task,
      layout.columns, layout.rows_in_a_layer(), layout.has_depth() ? fmt::format("×{}", layout.layers()) : "",
      double(needed) / gibibyte, owner, double(free) / gibibyte));
}

}  // namespace hearth
