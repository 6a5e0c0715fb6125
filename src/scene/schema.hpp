#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "scene/scene.hpp"

// Each key of a scene file is one row of a table in schema.cpp. The reader, the checks, the writer and the viewer's
// forms loop over the rows, and have one overload for each type of member.

namespace hearth {

inline constexpr int scene_format = 1;

/// Members that the file gives as one list, such as [x, y, radius].
struct NumberList {
  std::vector<std::string_view> names;
  std::vector<double*> numbers;
  const NumberList& operator*() const { return *this; }  // so that it is visited as the pointers in Member are
  /// With one more number, if that is there.
  [[nodiscard]] NumberList with(std::string_view name, std::optional<double>& last) const {
    NumberList longer = *this;
    if (!last) return longer;
    longer.names.push_back(name);
    longer.numbers.push_back(&*last);
    return longer;
  }
  bool operator==(const NumberList&) const = default;
};

/// Where a key's value is kept.
using Member =
    std::variant<bool*, int*, double*, std::string*, std::filesystem::path*, Value*, Unit*, Geometry*, Conductivity*,
                 NumberList, std::optional<double>*, std::optional<std::string>*, std::optional<Value>*,
                 std::optional<Interval>*, std::optional<Faces>*, decltype(RunSettings::until)*, std::vector<Point>*,
                 std::vector<Side>*, std::vector<std::string>*, Domain*, RunSettings*, ViewSettings*,
                 std::map<std::string, Material>*, std::vector<Boundary>*, std::vector<SharedRegion>*,
                 std::vector<Contact>*, std::vector<Probe>*, std::vector<Thermostat>*, Starts*, Trace*,
                 std::optional<Radiation>*, std::optional<Flow>*, std::optional<Velocity>*, Cavity*, HeatFlows*,
                 std::optional<Junction>*, std::vector<Flank>*, Property*, std::optional<Property>*,
                 std::optional<MeltingRange>*, GridType*, Slice*, TemperatureUnit*, std::optional<std::vector<double>>*,
                 std::optional<Rect>*, std::optional<Point>*>;

/// What a value may be. No number may be infinite or NaN.
enum class Allowed {
  any,
  positive,
  not_negative,
  fraction,
  temperature,
  coordinate,
  size,
  material,
  colormap,
  quantity
};

/// An optional key is not written while it is empty, zero or false, so one with another default must be `defaulted`.
enum class Presence { optional, defaulted, required };

struct KeySpec {
  std::string_view name;
  Member member;
  Allowed allowed = Allowed::any;
  std::string_view unit;  // temperatures and lengths need none
  Presence presence = Presence::optional;
  std::string_view hint;   // an example of a required key, or what the lack of an optional one means
  std::string_view label;  // in the viewer's forms, which leave out a key that has none
  std::string_view help;
  std::string_view variables;  // those that a formula may name, one letter each

  /// Calls `action` with a reference to the member. A lambda within a template would be compiled for every member
  /// once for each of that template's types, which takes most of a minute.
  auto visit(const auto& action) const {
    return std::visit([&](const auto& place) { return action(*place); }, member);
  }
};

/// It points into one struct, and lists the keys in the order in which they are written and shown.
using KeyTable = std::vector<KeySpec>;

KeyTable operator+(KeyTable first, const KeyTable& second);

namespace schema {
KeyTable keys(Scene& item);
KeyTable keys(Domain& item);
KeyTable keys(Faces& item);
KeyTable keys(Conductivity& item);
KeyTable keys(Material& item);
KeyTable keys(Surface& item);
KeyTable keys(Body& item);
KeyTable keys(Rect& item);
KeyTable keys(Circle& item);
KeyTable keys(Polygon& item);
KeyTable keys(Stroke& item);
KeyTable keys(Image& item);
KeyTable keys(Region& item);
KeyTable keys(Boundary& item);
KeyTable keys(Contact& item);
KeyTable keys(Probe& item);
KeyTable keys(Thermostat& item);
KeyTable keys(Flow& item);
KeyTable keys(Radiation& item);
KeyTable keys(Flank& item);
KeyTable keys(Junction& item);
KeyTable keys(RunSettings& item);
KeyTable keys(ViewSettings& item);
}  // namespace schema

template <class Struct>
concept HasKeys = requires(Struct& item) { schema::keys(item); };

/// Nothing may be written through the table of a struct that is const.
template <HasKeys Struct>
KeyTable keys_of(const Struct& item) {
  return schema::keys(const_cast<Struct&>(item));
}

}  // namespace hearth
