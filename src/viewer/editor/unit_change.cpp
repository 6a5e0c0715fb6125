#include "viewer/editor/unit_change.hpp"

#include <fmt/core.h>

#include <regex>

#include "scene/schema.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

/// Has one overload for each type of member that can hold a length.
struct Scaler {
  double factor;
  bool is_length = false;

  template <class Other>
  void operator()(Other& other) const {
    if constexpr (HasKeys<Other>) {
      for (const KeySpec& key : keys_of(other))
        key.visit(Scaler{factor, key.allowed == Allowed::size || key.allowed == Allowed::coordinate});
    }
  }
  template <class Item>
  void operator()(std::optional<Item>& item) const {
    if (item) (*this)(*item);
  }
  template <class Item>
  void operator()(std::vector<Item>& items) const {
    for (Item& item : items) (*this)(item);
  }
  void each(auto&... members) const { ((*this)(members), ...); }

  void operator()(double& number) const {
    if (is_length) number = round_to_digits(number * factor, 12);
  }
  void operator()(Point& point) const { each(point.x, point.y); }
  void operator()(Interval& interval) const { each(interval.low, interval.high); }
  void operator()(Velocity& velocity) const { each(velocity.u, velocity.v); }
  void operator()(const NumberList& list) const {
    for (double* number : list.numbers) (*this)(*number);
  }
  void operator()(SharedRegion& shared) const {
    Region region = *shared;
    (*this)(region);
    shared = std::move(region);
  }
  void operator()(Value& value) const {
    if (!value.is_local()) return;
    static const std::regex place(R"(\b[xyz]\b)");
    value = Value::from_formula(std::regex_replace(value.formula(), place, fmt::format("($&*{:.12g})", 1 / factor)));
  }
};

}  // namespace

void convert_unit(Scene& scene, Unit unit) {
  if (unit != scene.domain.unit) Scaler{metres_per(scene.domain.unit) / metres_per(unit)}(scene);
  scene.domain.unit = unit;
}

}  // namespace hearth
