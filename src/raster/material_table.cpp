#include "raster/material_table.hpp"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cmath>

#include "raster/contacts.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

constexpr double tolerance = 2e-5;  // of a property, between knots

/// A property with a stand-in wherever its formula fails. A solve may pass through such temperatures, but not end
/// there.
class Curve {
 public:
  Curve(Property property, std::string_view name, std::vector<MaterialTable::Fault>& faults)
      : property_(std::move(property)), knots_(property_.knots(tolerance)) {
    double nearest = HUGE_VAL;
    for (std::size_t n = 0; n < knots_.size(); ++n) {
      const double value = property_.at(knots_[n]);
      if (!is_usable_property(value) && !property_.value().formula().empty()) {
        const bool goes_on = n > 0 && !is_usable_property(property_.at(knots_[n - 1]));
        if (!goes_on) faults.push_back({{knots_[n], 0}, name});
        faults.back().temperatures.high = knots_[n];
      } else if (std::abs(knots_[n] - 20) < nearest) {
        nearest = std::abs(knots_[n] - 20);
        typical_ = is_usable_property(property_.typical()) ? property_.typical() : value;
      }
    }
    if (!property_.varies() || property_.value().table() != nullptr) return;
    if (nearest == HUGE_VAL) throw InputError(fmt::format("its {} is not above 0 at any temperature", name));
    faults.push_back({{hottest_property, HUGE_VAL}, name});
  }

  [[nodiscard]] const std::vector<double>& knots() const { return knots_; }
  [[nodiscard]] double typical() const { return typical_; }
  /// At a jump, the value before it.
  [[nodiscard]] double at(double temperature) const {
    const double value = property_.at(std::nextafter(temperature, -HUGE_VAL));
    return is_usable_property(value) ? value : typical_;
  }

 private:
  Property property_;
  std::vector<double> knots_;
  double typical_ = property_.typical();
};

class LawMaker {
 public:
  LawMaker(const Material& material, std::vector<MaterialTable::Fault>& faults)
      : material_(material),
        conductivity_{{material.conductivity.x, "conductivity", faults},
                      {material.conductivity.y, "conductivity", faults},
                      {material.conductivity.along(along_z), "conductivity", faults}},
        density_(material.density.value_or(0), "density", faults),
        specific_heat_(material.specific_heat.value_or(0), "specific_heat", faults) {}

  /// Appends its pieces.
  Kind kind(std::vector<LawPiece>& pieces) const {
    Kind kind{.role = Role::body,
              .resistivity = {1 / conductivity_[along_x].typical(), 1 / conductivity_[along_y].typical(),
                              1 / conductivity_[along_z].typical()},
              .capacity = density_.typical() * specific_heat_.typical()};
    if (!material_.varies()) return kind;
    Law& law = kind.law;
    if (const auto& range = material_.melts_at) {
      law.melts_from = range->from;
      law.melts_over = std::max(range->to, range->from + jump_width) - range->from;
    }
    const std::vector<LawPiece> own = tabulate(law);
    law.first = int(pieces.size());
    law.count = int(own.size());
    pieces.insert(pieces.end(), own.begin(), own.end());
    return kind;
  }

 private:
  [[nodiscard]] double capacity_at(double temperature) const {
    return density_.at(temperature) * specific_heat_.at(temperature);
  }

  [[nodiscard]] std::vector<double> knots(const Law& law) const {
    std::vector<double> all{0};
    for (const Curve* curve :
         {&conductivity_[along_x], &conductivity_[along_y], &conductivity_[along_z], &density_, &specific_heat_}) {
      all.insert(all.end(), curve->knots().begin(), curve->knots().end());
    }
    if (material_.melts_at) all.insert(all.end(), {law.melts_from, law.melts_from + law.melts_over});
    std::ranges::sort(all);
    all.erase(std::unique(all.begin(), all.end()), all.end());
    // The product of two straight lines is a parabola.
    std::vector<double> divided{all.front()};
    for (std::size_t n = 1; n < all.size(); ++n) {
      const double low = capacity_at(all[n - 1]);
      const double high = capacity_at(all[n]);
      const double bulge = std::abs(capacity_at((all[n - 1] + all[n]) / 2) - (low + high) / 2);
      const bool is_curved = all[n] - all[n - 1] > 2 * jump_width && bulge > 0;
      const int parts =
          is_curved ? int(std::min(std::ceil(std::sqrt(bulge / (tolerance * std::min(low, high)))), 1e3)) : 1;
      for (int part = 1; part <= parts; ++part) divided.push_back(std::lerp(all[n - 1], all[n], double(part) / parts));
    }
    return divided;
  }

  [[nodiscard]] std::vector<LawPiece> tabulate(const Law& law) const {
    const std::vector<double> at = knots(law);
    const auto level_from = [&](double temperature) {
      return LawPiece{.from = temperature,
                      .capacity = capacity_at(temperature),
                      .conductivity = {conductivity_[along_x].at(temperature), conductivity_[along_y].at(temperature),
                                       conductivity_[along_z].at(temperature)}};
    };
    const double latent =
        material_.melts_at ? density_.at(law.melts_from) * *material_.latent_heat / law.melts_over : 0;
    std::vector<LawPiece> pieces(2, level_from(at.front()));
    for (std::size_t n = 1; n < at.size(); ++n) {
      LawPiece& piece = pieces.back();
      LawPiece next = level_from(at[n]);
      const double width = next.from - piece.from;
      piece.capacity_slope = (next.capacity - piece.capacity) / width;
      if (piece.from >= law.melts_from && piece.from < law.melts_from + law.melts_over) piece.capacity += latent;
      next.enthalpy = piece.enthalpy_at(next.from);
      for (const Axis axis : {along_x, along_y, along_z}) {
        piece.conductivity_slope[axis] = (next.conductivity[axis] - piece.conductivity[axis]) / width;
        next.potential[axis] = piece.potential_at(next.from, axis);
      }
      pieces.push_back(next);
    }
    // Both integrals start at 0 °C, to lose the least in rounding.
    const LawPiece zero = *std::ranges::find(pieces, 0.0, &LawPiece::from);
    for (LawPiece& piece : pieces) {
      piece.enthalpy -= zero.enthalpy;
      for (const Axis axis : {along_x, along_y, along_z}) piece.potential[axis] -= zero.potential[axis];
    }
    return pieces;
  }

  const Material& material_;
  Curve conductivity_[3];
  Curve density_;
  Curve specific_heat_;
};

}  // namespace

int MaterialTable::index_of(const Scene& scene, const Cover& cover) {
  const std::string name = material_name(cover, scene);
  const auto found = std::ranges::find_if(
      names_, [&](const std::string& known) { return strcasecmp(known.c_str(), name.c_str()) == 0; });
  if (found != names_.end()) return int(found - names_.begin());
  Entry entry{material_of(cover, scene)};
  try {
    entry.kind = LawMaker(entry.material, entry.faults).kind(pieces_);
  } catch (const InputError& error) {
    throw InputError(entry.material.origin.says(fmt::format("materials.{}: {}", name, error.what())));
  }
  entry.kind.material = int(names_.size());
  entries_.push_back(std::move(entry));
  names_.push_back(name);
  return int(names_.size()) - 1;
}

Kind MaterialTable::quickest(Kind kind, Interval temperatures) const {
  if (kind.law.count == 0) return kind;
  const Laws laws{pieces_.data()};
  const LawPiece* const last = laws.find(kind.law, temperatures.high);
  const LawPiece* const first = laws.find(kind.law, temperatures.low);
  kind.capacity = HUGE_VAL;
  std::ranges::fill(kind.resistivity, HUGE_VAL);
  for (const LawPiece* piece = first; piece <= last; ++piece) {
    for (const double at :
         {piece == first ? temperatures.low : piece->from, piece == last ? temperatures.high : piece[1].from}) {
      kind.capacity = std::min(kind.capacity, piece->capacity_at(at));
      for (const Axis axis : {along_x, along_y, along_z}) {
        kind.resistivity[axis] = std::min(kind.resistivity[axis], 1 / piece->conductivity_at(at, axis));
      }
    }
  }
  return kind;
}

std::optional<std::string> MaterialTable::fault_in(int index, Interval temperatures, bool stores_heat) const {
  for (const auto& [faulty, property] : entries_[index].faults) {
    if (faulty.low > temperatures.high || faulty.high < temperatures.low) continue;
    if (!stores_heat && property != "conductivity") continue;
    const double at = faulty.low < temperatures.low ? std::min(faulty.high, temperatures.high) : faulty.low;
    const std::string problem = faulty.low == hottest_property
                                    ? fmt::format("is followed only up to {:g} °C", hottest_property)
                                    : fmt::format("is not a number above 0 at {:.5g} °C", at);
    return entries_[index].material.origin.says(
        fmt::format("materials.{}.{} {}, and the material reaches from {:.5g} to {:.5g} °C. Bound the formula with min "
                    "or max, or use a table",
                    names_[index], property, problem, temperatures.low, temperatures.high));
  }
  return std::nullopt;
}

}  // namespace hearth
