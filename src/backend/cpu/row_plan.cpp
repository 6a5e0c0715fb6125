#include "backend/cpu/row_plan.hpp"

#include <algorithm>
#include <array>

#include "kernels/physics.hpp"
#include "kernels/stencil.hpp"

namespace hearth::cpu {
namespace {

constexpr int shortest_uniform = 3;  // in vectors; a shorter segment saves less than it costs to begin

bool is_listed_surface(const Kind& kind) {
  const bool exchanges = kind.role == Role::held || kind.role == Role::exposed;
  return exchanges && (kind.emissivity > 0 || kind.h.changes() || kind.temperature.changes() || kind.flux.changes());
}

bool is_listed_source(const Kind& kind, const Plate& plate) {
  return kind.is_body() && (kind.power.changes() || plate.ambient.changes());
}

template <class Real>
class RowPlanner {
 public:
  RowPlanner(const Model& model, int lanes) : model_(model), physics_(model.conduction()), lanes_(lanes) {
    for (const Kind& kind : model.kinds()) {
      palette_.push_back(coefficients_of<double>(kind, physics_, 1));
      if (is_listed_source(kind, model.plate())) palette_.back().source = 0;
    }
  }

  RowPlan<Real> plan(int y) {
    plan_ = {};
    const bool is_square = physics_.metric.spacing[along_x] == physics_.metric.spacing[along_y];
    model_.map().for_each_stretch(y, [&](int begin, int end, const Around& kinds) {
      plan_.powered = plan_.powered || model_.palette().tag(kinds.centre).power_region != no_region ||
                      model_.palette().tag(kinds.centre).point_heater != no_point_heater;
      add_to_lists(y, begin, end, kinds);
      const Coefficients<double>& c = palette_[kinds.centre];
      // A uniform segment has one rate for all faces. Surroundings have no gain, so theirs is 0.
      const bool is_isotropic =
          is_square && c.resistance_x == c.resistance_y && std::ranges::max(model_.kinds()[kinds.centre].contact) == 0;
      const bool alike = kinds.west == kinds.centre && kinds.east == kinds.centre && kinds.south == kinds.centre &&
                         kinds.north == kinds.centre && (c.gain == 0 || is_isotropic);
      const int first_whole = (begin + lanes_ - 1) / lanes_ * lanes_;
      const int last_whole = end / lanes_ * lanes_;
      if (!alike || last_whole - first_whole < shortest_uniform * lanes_) return add_mixed(begin, end, kinds);
      add_mixed(begin, first_whole, kinds);
      plan_.segments.push_back({.begin = first_whole,
                                .end = last_whole,
                                .rate = Real(uniform_rate(c)),
                                .gain = Real(c.gain),
                                .source = Real(c.source)});
      add_mixed(last_whole, end, kinds);
    });
    return std::move(plan_);
  }

 private:
  void add_to_lists(int y, int begin, int end, const Around& kinds) {
    const Kind& kind = model_.kinds()[kinds.centre];
    if (!kind.is_body()) return;
    if (is_listed_source(kind, model_.plate())) {
      auto& sources = plan_.sources;
      if (sources.empty() || sources.back().end != begin || sources.back().kind != kinds.centre) {
        sources.push_back({begin, end, kinds.centre, Real(palette_[kinds.centre].gain)});
      }
      sources.back().end = end;
    }
    const auto is_listed = [&](int direction) { return is_listed_surface(model_.kinds()[toward(kinds, direction)]); };
    if (std::ranges::none_of(std::array{west, east, south, north}, is_listed)) return;
    for (Cell cell{begin, y}; cell.x < end; ++cell.x) {
      for (int direction = 0; direction < directions; ++direction) {
        if (!is_listed(direction)) continue;
        const double gain = physics_.metric.area(cell, direction) / (kind.capacity * physics_.metric.volume(cell));
        plan_.surfaces.push_back({cell.x, KindId(toward(kinds, direction)), axis_of(direction),
                                  Real(physics_.resistance(kind, cell, direction)), Real(gain)});
      }
    }
  }

  /// Cells past the end of the row keep all zeros, and so never change.
  void add_mixed(int begin, int end, const Around& kinds) {
    if (begin == end) return;
    const Coefficients<double>& c = palette_[kinds.centre];
    double conductances[directions] = {};
    for (int direction = 0; direction < directions; ++direction) {
      const Kind& beyond = model_.kinds()[toward(kinds, direction)];
      if (is_listed_surface(beyond)) continue;
      conductances[direction] = conductance(face_resistance_of(model_.kinds()[kinds.centre], physics_, direction),
                                            face_resistance_of(beyond, physics_, opposite(direction)));
    }
    const int vector_size = RowPlan<Real>::numbers * lanes_;
    for (int x = begin; x < end; ++x) {
      if (x % lanes_ == 0) {
        if (plan_.segments.empty() || plan_.segments.back().is_uniform()) {
          plan_.segments.push_back({.begin = x, .first_number = int(plan_.mixed.size())});
        }
        plan_.segments.back().end = x + lanes_;
        plan_.mixed.resize(plan_.mixed.size() + vector_size);
      }
      Real* cell = &plan_.mixed[plan_.mixed.size() - vector_size + x % lanes_];
      for (int direction = 0; direction < directions; ++direction) {
        cell[direction * lanes_] = Real(conductances[direction] * face_weight_of(physics_, x, direction));
      }
      cell[RowPlan<Real>::gain * lanes_] = Real(c.gain);
      cell[RowPlan<Real>::source * lanes_] = Real(c.source);
    }
  }

  const Model& model_;
  Conduction physics_;
  int lanes_;
  std::vector<Coefficients<double>> palette_;
  RowPlan<Real> plan_;
};

}  // namespace

template <class Real>
void RowPlans<Real>::update(const Model& model, int lanes) {
  if (stale_.empty()) return;
  RowPlanner<Real> planner(model, lanes);
  plans_.resize(model.grid().rows);
  for (int y = 0; y < model.grid().rows; ++y) {
    // Covering part of a heater raises the power of the rest, in rows whose kinds are the same.
    if ((y < stale_.begin || y >= stale_.end) && !plans_[y]->powered) continue;
    plans_[y] = model.map().repeats_row_below(y) ? plans_[y - 1] : std::make_shared<RowPlan<Real>>(planner.plan(y));
  }
  stale_ = {};
  have_lists_ =
      std::ranges::any_of(plans_, [](const auto& plan) { return !plan->surfaces.empty() || !plan->sources.empty(); });
  for (const int direction : {west, east}) {
    weights_[direction].resize(model.grid().metric.has_equal_squares() ? 0 : model.grid().columns);
    for (int x = 0; x < std::ssize(weights_[direction]); ++x) {
      weights_[direction][x] = Real(face_weight_of(model.conduction(), x, direction));
    }
  }
}

template class RowPlans<float>;
template class RowPlans<double>;

}  // namespace hearth::cpu
