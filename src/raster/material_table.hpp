#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernels/laws.hpp"
#include "raster/region_stack.hpp"

namespace hearth {

/// The materials that a scene's cells have used, in order of first use, with the laws of those that vary.
class MaterialTable {
 public:
  /// Throws InputError if the scene has no such material, or if a formula of it is nowhere above 0.
  int index_of(const Scene& scene, const Cover& cover);
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const Material& operator[](int index) const { return entries_[index].material; }
  [[nodiscard]] const std::vector<LawPiece>& pieces() const { return pieces_; }

  /// With its conductivity, its capacity and its law, and nothing else.
  [[nodiscard]] const Kind& kind_of(int index) const { return entries_[index].kind; }
  /// The kind with the greatest conductivity and the least capacity that it has at these temperatures.
  [[nodiscard]] Kind quickest(Kind kind, Interval temperatures) const;
  /// Says what is wrong if a property is not above 0 at all these temperatures.
  [[nodiscard]] std::optional<std::string> fault_in(int index, Interval temperatures, bool stores_heat) const;

  /// Temperatures at which a formula gives no usable value.
  struct Fault {
    Interval temperatures;
    std::string_view property;
  };

 private:
  struct Entry {
    Material material;
    Kind kind;
    std::vector<Fault> faults;
  };

  std::vector<std::string> names_;
  std::vector<Entry> entries_;
  std::vector<LawPiece> pieces_;
};

}  // namespace hearth
