#include "viewer/editor/unit_change.hpp"

#include <fmt/core.h>

#include <cctype>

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
    const std::string old = value.formula();
    const auto is_in_a_name = [&](std::size_t n) { return n < old.size() && std::isalnum(std::uint8_t(old[n])) != 0; };
    std::string text;
    for (std::size_t n = 0; n < old.size(); ++n) {
      const bool is_place = old[n] >= 'x' && old[n] <= 'z' && !is_in_a_name(n - 1) && !is_in_a_name(n + 1);
      text += is_place ? fmt::format("({}*{:.12g})", old[n], 1 / factor) : old.substr(n, 1);
    }
    value = Value::from_formula(text);
  }
};

}  // namespace

void convert_unit(Scene& scene, Unit unit) {
  if (unit != scene.domain.unit) Scaler{metres_per(scene.domain.unit) / metres_per(unit)}(scene);
  scene.domain.unit = unit;
}

}  // namespace hearth
