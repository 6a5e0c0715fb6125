#pragma once

#include <optional>
#include <string>

#include "scene/scene.hpp"

namespace hearth {

/// Air beside a surface.
struct Air {
  std::string name;
  double temperature = 20;
  double resistance = 0.13;  // m²K/W

  /// With the conventional surface resistances of a wall.
  static Air inside() { return {"inside", 20, 0.13}; }
  static Air outside() { return {"outside", -5, 0.04}; }
  [[nodiscard]] Surface surface() const { return {.ambient = temperature, .resistance = resistance}; }
  bool operator==(const Air&) const = default;
};

/// What the drawing tools fill their shapes with.
struct Paint {
  enum class Kind { held, heater, material, air, fan, opening };

  Kind kind = Kind::held;
  double width = 1;  // of a stroke, in the scene's unit
  double temperature = 100;
  std::string heater_name = "heater";
  std::optional<double> watts;  // estimated if left out
  std::string material = "copper";
  std::optional<double> initial;  // of the material
  Air air = Air::inside();
  Point fan_velocity{0.5, 0};
  std::optional<Interval> depths;
  double outside = 20;  // the temperature beyond an opening

  /// Fits the brush to a scene that has just been opened.
  void fit_to(const Scene& scene);
  /// Undo or Delete may have removed it.
  void forget_missing_material(const Scene& scene);
  [[nodiscard]] double watts_in(const Scene& scene) const;
  /// As chosen. Or else a material that would be melted from the start is frozen, and others start as what is beneath.
  [[nodiscard]] std::optional<double> initial_in(const Scene& scene) const;
  [[nodiscard]] Region region(Shape shape, const Scene& scene) const;
  /// An opening's region clears the way, and this opens the edges that it covers. Throws InputError if it covers none.
  void open_edges(const Shape& shape, Scene& scene) const;
};

Region eraser(Shape shape);

/// That of what is made in the window.
Origin drawn();
/// Whether Clear takes it: drawn since the scene was opened, or a saved stroke that nobody has named.
bool is_drawn(const Region& region);
bool is_drawn(const Boundary& boundary);

/// About the watts that raise a round spot in the middle of the bare domain by 50 K.
double watts_for_a_warm_spot(const Scene& scene, double radius);

}  // namespace hearth
