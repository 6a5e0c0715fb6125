#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "kernels/kind.hpp"
#include "raster/region_stack.hpp"

namespace hearth {

inline constexpr int no_point_heater = -1;

/// What the host knows of a kind besides its physics.
struct KindTag {
  std::string name;  // of the region or boundary
  int power_region = no_region;
  int fan_region = no_region;
  int point_heater =
      no_point_heater;        // set for a single cell that takes the watts of shapes too small to hold a centre
  std::vector<int> contacts;  // that act on its faces
  std::int64_t cells = 0;
  double weight = 0;  // the sum of the cells' Metric::weight
};

/// What tells one kind from another. Power is no part of it: it follows from the tag, once all cells are counted.
inline auto key_of(const Kind& k, const KindTag& tag) {
  return std::tuple(k.role, k.material, k.initial, std::to_array(k.contact), k.has_temperature, k.is_open,
                    k.temperature, k.flux, k.h, k.emissivity, std::to_array(k.outline_share), tag.power_region,
                    tag.fan_region, tag.point_heater, tag.contacts, tag.name);
}

/// Gives cells with the same properties the same 16-bit kind, and takes back kinds that no cell has any more.
class Palette {
 public:
  Palette();

  /// Throws InputError when the kinds run out.
  KindId intern(const Kind& kind, const KindTag& tag);
  void count(int id, std::int64_t cells, double weight) {
    tags_[id].cells += cells;
    tags_[id].weight += weight;
  }
  void set_power(int id, Load power, Load local_power) {
    kinds_[id].power = power;
    kinds_[id].local_power = local_power;
  }
  void reclaim();

  [[nodiscard]] int size() const { return int(kinds_.size()); }
  /// A free entry is insulated, with no cells.
  [[nodiscard]] const std::vector<Kind>& kinds() const { return kinds_; }
  [[nodiscard]] const KindTag& tag(int id) const { return tags_[id]; }

 private:
  using Key = decltype(key_of({}, {}));

  std::vector<Kind> kinds_;
  std::vector<KindTag> tags_;
  std::map<Key, KindId> ids_;
  std::vector<KindId> free_;
};

}  // namespace hearth
