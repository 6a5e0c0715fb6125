#pragma once

#include <vector>

#include "io/numbers.hpp"
#include "measure/readings.hpp"
#include "scene/colormap.hpp"

namespace hearth {

/// How values become colours.
struct Ramp {
  std::vector<Colour> colours;  // at even spacing over the range
  bool banded = false;          // each colour is a flat band that includes its upper end
  Interval range{0, 1};

  [[nodiscard]] Colour at(double value) const;
};

/// How a picture of one quantity is shown.
struct Colouring {
  int quantity = 0;
  std::string title;
  DisplayUnit unit;
  Ramp ramp;
  std::vector<double> isotherms;
};

/// What a picture's colours depend on, beside the view.
struct Findings {
  int quantity = 0;
  Interval range;  // of the values in the body
  std::size_t materials = 0;
  bool is_difference = false;  // from a kept result
};

/// The range that does not follow the field, if there is one.
std::optional<Interval> locked_range(const ViewSettings& view);
DisplayUnit unit_of(int quantity, TemperatureUnit degrees);
Colouring colouring_of(const ViewSettings& view, const Findings& found);

}  // namespace hearth
