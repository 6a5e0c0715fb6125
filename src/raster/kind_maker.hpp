#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "raster/contacts.hpp"
#include "raster/loads.hpp"
#include "raster/material_table.hpp"
#include "raster/palette.hpp"
#include "raster/region_stack.hpp"

namespace hearth {

/// Turns rows of covers into rows of kinds, adding what it needs to the tables. It serves one edit.
class KindMaker {
 public:
  KindMaker(const Scene& scene, const RegionStack& stack, Palette& palette, MaterialTable& materials, Loads& loads);

  /// Row y, which may be one of the ring's, from its covers and those of the rows beside it.
  RunRow row(int y, const RowsAround& covers);
  /// These two are without contacts, and for faces that are their true size.
  KindId kind_of(int cover_id);
  KindId kind_of(const Boundary& boundary) {
    return palette_.intern(surface_kind(boundary.surface, boundary.name), {.name = boundary.name});
  }

 private:
  Kind surface_kind(const Surface& surface, const std::string& name);
  RunRow edge(Side side);
  [[nodiscard]] bool is_body(int cover_id) const;
  /// For a cell of exposed surroundings that touches the body, whose faces may stand for a slanted outline.
  KindId outlined_kind(KindId plain, int x, int y, const Around& covers);
  /// For a cell of the body, with the contacts on its faces.
  KindId contact_kind(KindId plain, int x, int y, const Around& covers);
  [[nodiscard]] double share_of_outline(int region, Cell cell, int direction) const;

  const Scene& scene_;
  Grid grid_;
  const RegionStack& stack_;
  Palette& palette_;
  MaterialTable& materials_;
  Loads& loads_;
  ContactFinder contacts_;
  std::set<std::string> switched_;
  std::array<RunRow, directions_in_depth> edges_;  // for each Side, along its length or along x
  std::vector<std::optional<KindId>> kinds_of_covers_;
};

}  // namespace hearth
