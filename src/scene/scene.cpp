#include "scene/scene.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace hearth {

double metres_per(Unit unit) {
  constexpr std::array metres{1.0, 1e-2, 1e-3, 1e-6, 0.0254, 0.3048};
  return metres.at(static_cast<std::size_t>(unit));
}

int Domain::cells_over(double length) const {
  return static_cast<int>(std::clamp<double>(std::round(length / width * cells), 1, std::numeric_limits<int>::max()));
}

std::vector<Side> Domain::sides() const {
  std::vector<Side> all{Side::left, Side::right, Side::bottom, Side::top};
  if (depth) all.insert(all.end(), {Side::back, Side::front});
  return all;
}

}  // namespace hearth
