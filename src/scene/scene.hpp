#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "scene/property.hpp"
#include "scene/shape.hpp"
#include "scene/value.hpp"

// The scene is Hearth's only document: the file, the viewer and the tests all describe a problem with it.
// Temperatures are in °C, lengths in the domain's unit and all else in SI.

namespace hearth {

inline constexpr double absolute_zero = -273.15;

/// Where something was written, such as "wall.toml:12", for messages. It plays no part in comparisons.
struct Origin {
  std::string place;
  /// The message with the place before it, if one is known.
  [[nodiscard]] std::string says(const std::string& message) const {
    return place.empty() ? message : place + ": " + message;
  }
  bool operator==(const Origin& /*other*/) const { return true; }
};

/// An enum whose names_of() lists, in its order, how a scene file spells it.
template <class Enum>
concept Enumerated = requires(Enum choice) { names_of(choice); };
std::string_view name_of(Enumerated auto choice) { return names_of(choice).at(static_cast<std::size_t>(choice)); }

enum class Unit { m, cm, mm, um, in, ft };
constexpr auto names_of(Unit /*any*/) { return std::to_array<std::string_view>({"m", "cm", "mm", "um", "in", "ft"}); }
double metres_per(Unit unit);

/// In W/mK, along each axis.
struct Conductivity {
  Conductivity(double everywhere = 0) : x(everywhere), y(everywhere) {}
  Conductivity(const Property& everywhere) : x(everywhere), y(everywhere) {}
  Conductivity(Property along_x, Property along_y, std::optional<Property> along_z = {})
      : x(std::move(along_x)), y(std::move(along_y)), z(std::move(along_z)) {}
  [[nodiscard]] bool is_isotropic() const { return x == y && !z; }
  /// By Axis.
  [[nodiscard]] const Property& along(int axis) const { return axis == 1 ? y : axis == 2 && z ? *z : x; }
  bool operator==(const Conductivity&) const = default;
  Property x;
  Property y;
  std::optional<Property> z;  // only by direction, in three dimensions
};

/// In °C. The two are equal for a pure substance.
struct MeltingRange {
  double from = 0;
  double to = 0;
  bool operator==(const MeltingRange&) const = default;
};

struct Material {
  Conductivity conductivity;
  std::optional<Property> density;  // this and specific_heat are needed only for stepping in time
  std::optional<Property> specific_heat;
  std::optional<double> emissivity;  // this and the next matter only with radiation between surfaces
  bool transparent = false;
  std::optional<double> viscosity;  // with this and the next, it moves in a scene with flow
  std::optional<double> expansion;
  std::optional<MeltingRange> melts_at;
  std::optional<double> latent_heat;
  Origin origin;

  /// With the temperature.
  [[nodiscard]] bool varies() const {
    return conductivity.x.varies() || conductivity.y.varies() || conductivity.along(2).varies() ||
           density.value_or(0).varies() || specific_heat.value_or(0).varies() || melts_at;
  }
  bool operator==(const Material&) const = default;
};

/// What happens at the faces that the body shares with an edge or with surroundings.
struct Surface {
  std::optional<Value> temperature;  // held; excludes all the rest
  std::optional<Value> ambient;
  std::optional<Value> h;
  std::optional<double> resistance;
  std::optional<double> emissivity;
  std::optional<Value> flux;
  std::optional<double> surface_emissivity;  // towards transparent parts of the body; it goes with any of the above
  bool operator==(const Surface&) const = default;
};

/// In m/s. Its formulas may name x and y.
struct Velocity {
  Value u;
  Value v;
  bool operator==(const Velocity&) const = default;
};

/// An air space, which conducts as ISO 10077-2 has it.
enum class Cavity { none, unventilated, slightly_ventilated };
constexpr auto names_of(Cavity /*any*/) {
  return std::to_array<std::string_view>({"none", "unventilated", "slightly ventilated"});
}

/// A part of the body. It sets what it names, and each cell keeps the rest from beneath.
struct Body {
  std::optional<std::string> material;
  std::optional<Value> power;
  std::optional<Value> power_density;
  std::optional<Value> initial;
  bool erase = false;
  std::optional<Velocity> velocity;  // a fan
  Cavity cavity = Cavity::none;
  [[nodiscard]] bool sets_material() const { return material || cavity != Cavity::none; }
  [[nodiscard]] bool is_heated() const { return power || power_density; }
  bool operator==(const Body&) const = default;
};

struct Interval {
  double low = 0;
  double high = 0;
  [[nodiscard]] double length() const { return high - low; }
  [[nodiscard]] double middle() const { return (low + high) / 2; }
  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
  bool operator==(const Interval&) const = default;
};

struct Region {
  std::string name;
  Shape shape;
  std::variant<Body, Surface> fill;
  std::optional<Interval> z;  // the depths that it fills; by default all
  Origin origin;
  [[nodiscard]] bool reaches(double depth) const { return !z || z->holds(depth); }
  bool operator==(const Region&) const = default;
};

/// An immutable region that copies of a scene share, so that thousands of strokes are cheap to copy and compare.
class SharedRegion {
 public:
  SharedRegion(Region region = {}) : region_(std::make_shared<const Region>(std::move(region))) {}
  const Region& operator*() const { return *region_; }
  const Region* operator->() const { return region_.get(); }
  bool operator==(const SharedRegion& other) const { return region_ == other.region_ || *region_ == *other.region_; }

 private:
  std::shared_ptr<const Region> region_;
};

/// In the order of Direction.
enum class Side { left, right, bottom, top, back, front };
constexpr auto names_of(Side /*any*/) {
  return std::to_array<std::string_view>({"left", "right", "bottom", "top", "back", "front"});
}
constexpr bool is_upright(Side side) { return side == Side::left || side == Side::right; }

struct Boundary {
  std::string name;
  std::vector<Side> sides;
  std::optional<Interval> span;
  Surface surface;
  std::optional<Velocity> velocity;  // a moving wall, or an inlet
  bool open = false;
  Origin origin;
  bool operator==(const Boundary&) const = default;
};

/// A plate's loss of h·(T − ambient) watts for each square metre of plan area, and radiation from both its faces.
struct Faces {
  Value ambient;
  std::optional<Value> h;
  std::optional<double> emissivity;
  bool operator==(const Faces&) const = default;
};

/// In an axisymmetric scene x is the radius, and the left edge is the axis.
enum class Geometry { planar, axisymmetric };
constexpr auto names_of(Geometry /*any*/) { return std::to_array<std::string_view>({"planar", "axisymmetric"}); }

/// A fitted grid follows the drawing's outlines. A uniform one has square cells, each of one material.
enum class GridType { uniform, fitted };
constexpr auto names_of(GridType /*any*/) { return std::to_array<std::string_view>({"uniform", "fitted"}); }

/// The axis along which heat crosses cavities.
enum class HeatFlows { y, x };
constexpr auto names_of(HeatFlows /*any*/) { return std::to_array<std::string_view>({"y", "x"}); }

struct Domain {
  Unit unit = Unit::m;
  double width = 1;
  double height = 1;
  int cells = 100;                  // across the width
  std::optional<double> thickness;  // one metre if left out
  std::string material;
  double initial = 20;
  std::filesystem::path initial_field;  // a .npy file, absolute; it replaces every starting temperature
  std::optional<Faces> faces;
  Geometry geometry = Geometry::planar;
  HeatFlows heat_flows = HeatFlows::y;
  GridType grid = GridType::uniform;
  std::optional<double> depth;  // along z, in three dimensions
  Origin origin;
  Origin field_origin;  // of initial_field, which is read only when a run starts

  /// The nearest whole number of square cells up the height, and at least one.
  [[nodiscard]] int rows() const { return cells_over(height); }
  /// The same through the depth.
  [[nodiscard]] int layers() const { return depth ? cells_over(*depth) : 1; }
  [[nodiscard]] int cells_over(double length) const;
  [[nodiscard]] int axes() const { return depth ? 3 : 2; }
  [[nodiscard]] Point3 size() const { return {width, height, depth.value_or(0)}; }
  /// Four, or in three dimensions six.
  [[nodiscard]] std::vector<Side> sides() const;
  [[nodiscard]] bool is_fitted() const { return grid == GridType::fitted; }
  [[nodiscard]] double length_of(Side side) const { return is_upright(side) ? height : width; }
  bool operator==(const Domain&) const = default;
};

/// A resistance on the faces that two things share.
struct Contact {
  /// Names of regions, or else of materials. One name stands against everything else.
  std::vector<std::string> between;
  double resistance = 0;  // m²K/W
  Origin origin;
  bool operator==(const Contact&) const = default;
};

struct Probe {
  std::string name;
  Point at;
  std::optional<double> z;  // in three dimensions
  Origin origin;
  [[nodiscard]] Point3 place() const { return {at, z.value_or(0)}; }
  bool operator==(const Probe&) const = default;
};

enum class Starts { automatic, on, off };
constexpr auto names_of(Starts /*any*/) { return std::to_array<std::string_view>({"automatic", "on", "off"}); }

/// Switches the powers and fluxes of one name by a probe's temperature. It has the first two limits, or the last two.
struct Thermostat {
  std::string probe;
  std::string switches;
  std::optional<double> on_below;
  std::optional<double> off_above;
  std::optional<double> on_above;
  std::optional<double> off_below;
  Starts starts = Starts::automatic;
  Origin origin;
  [[nodiscard]] bool cools() const { return on_above || off_below; }
  bool operator==(const Thermostat&) const = default;
};

struct Flow {
  Point gravity{0, -9.81};  // m/s²
  bool fast_forward = false;
  bool operator==(const Flow&) const = default;
};

/// Between surfaces, across transparent materials.
struct Radiation {
  bool operator==(const Radiation&) const = default;
};
inline constexpr double default_emissivity = 0.9;

/// A plain wall, roof or window beside a junction. It has a U, or else the two ends of a line across its layers.
struct Flank {
  double length = 0;
  std::optional<double> u;
  std::vector<Point> through;
  Origin origin;
  bool operator==(const Flank&) const = default;
};

/// Asks for ISO 10211's figures between two names of surroundings or boundaries.
struct Junction {
  std::string inside;
  std::string outside;
  std::optional<double> humidity;  // inside, in per cent
  std::vector<Flank> flanks;
  Origin origin;
  bool operator==(const Junction&) const = default;
};

struct Steady {
  bool operator==(const Steady&) const = default;
};

struct RunSettings {
  std::optional<std::variant<double, Steady>> until;
  double start = 0;
  std::optional<double> step;
  std::optional<double> mean_from;  // the time from which a flow's readings are averaged
  bool peaks = false;               // whether each reading's peak and each flow's energy are kept

  [[nodiscard]] bool is_steady() const { return until && std::holds_alternative<Steady>(*until); }
  bool operator==(const RunSettings&) const = default;
};

/// What the viewer draws over a flow.
enum class Trace { none, smoke, streamlines };
constexpr auto names_of(Trace /*any*/) { return std::to_array<std::string_view>({"none", "smoke", "streamlines"}); }

/// The axis that a slice lies across.
enum class Slice { z, x, y };
constexpr auto names_of(Slice /*any*/) { return std::to_array<std::string_view>({"z", "x", "y"}); }
constexpr int axis_of(Slice slice) { return (static_cast<int>(slice) + 2) % 3; }
constexpr Slice slice_across(int axis) { return static_cast<Slice>((axis + 1) % 3); }

enum class TemperatureUnit { celsius, kelvin, fahrenheit };
constexpr auto names_of(TemperatureUnit /*any*/) { return std::to_array<std::string_view>({"C", "K", "F"}); }

/// What the window and every picture show.
struct ViewSettings {
  std::string quantity;  // one of quantities(); empty for the temperature
  TemperatureUnit degrees = TemperatureUnit::celsius;
  std::string colormap = "inferno";
  std::optional<Interval> range;                 // follows the field if left out
  std::optional<std::vector<double>> isotherms;  // their levels; empty for round ones
  bool arrows = false;
  bool outlines = true;
  bool labels = true;
  bool grid_lines = false;
  bool curves = false;  // whether a picture has the probes' graph
  std::optional<Rect> crop;
  std::optional<double> speed;  // simulated seconds to a real one, when the viewer opens the scene
  int steps_a_frame = 0;        // instead of that
  Trace trace = Trace::none;
  Slice slice = Slice::z;          // this and the rest are for three dimensions
  std::optional<double> slice_at;  // by default the middle
  std::optional<Point> orbit;      // the eye's azimuth and elevation, in degrees
  bool cut_away = false;
  bool operator==(const ViewSettings&) const = default;
};

struct Scene {
  std::string title;
  std::string description;  // a sentence or two for the viewer to show
  Domain domain;
  std::map<std::string, Material> materials;  // added to the built-in library, or overriding it
  std::vector<Boundary> boundaries;
  std::vector<SharedRegion> regions;
  std::vector<Contact> contacts;
  std::vector<Probe> probes;
  std::vector<Thermostat> thermostats;
  std::optional<Flow> flow;
  std::optional<Radiation> radiation;
  std::optional<Junction> junction;
  RunSettings run;
  ViewSettings view;
  bool operator==(const Scene&) const = default;
};

}  // namespace hearth
