#pragma once

#include <optional>

#include "io/numbers.hpp"
#include "render/field_view.hpp"
#include "runner/runner.hpp"

namespace hearth {

/// How the field is shown, beyond the colour map and range of temperatures that the scene itself holds.
class Appearance {
 public:
  int quantity = 0;  // an index into quantities()
  bool isotherms = false;
  bool arrows = false;
  bool outlines = true;
  bool grid_lines = false;
  bool side_panels = true;
  TemperatureUnit temperature_unit = TemperatureUnit::celsius;
  std::optional<Interval> other_range;  // locked, for a quantity other than temperature
  double interface_zoom = 1;

  void show(int new_quantity);
  [[nodiscard]] DisplayUnit unit_of(int shown_quantity) const;
  [[nodiscard]] std::optional<Interval> locked_range(const Scene& scene, int shown_quantity) const;
  /// Takes the range of the values in the field, for when none is locked.
  void follow(Interval found);
  [[nodiscard]] const Interval& found_range() const { return found_; }
  /// Cells that are `crisp` are not blended into each other.
  [[nodiscard]] FieldStyle style(const Scene& scene, const PictureInfo& info, bool crisp) const;

 private:
  Interval found_{0, 100};
};

}  // namespace hearth
