#include "sim/grid_study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "geometry/shapes.hpp"
#include "geometry/spans.hpp"
#include "raster/distortions.hpp"
#include "scene/error.hpp"
#include "scene/limits.hpp"

namespace hearth {
namespace {

constexpr std::size_t grids_compared = 3;
constexpr int third_over_first = 4;  // on the uniform grid
constexpr double most_cells_unasked = 1e8;

// The least grids that may settle. Coarse staircases often agree by chance. Distortions are worth many cells to be rid
// of, but some never go, such as the cusp between circles that touch.
constexpr double least_cells_with_staircases = 1e5;
constexpr double least_cells_with_distortions = 1e6;

/// At least a millikelvin, since a body at one temperature has only the solver's noise for a span.
double span_of(const Readings& readings) { return std::max(readings.temperature.max - readings.temperature.min, 1e-3); }

double outflow_of(const Readings& readings) { return readings.inflow.watts - readings.net_watts; }

/// Whether a shape lies in the domain and holds no cell's centre. Grids that all miss it would agree.
bool loses_a_shape(const Scene& scene) {
  const Grid grid = Grid::of(scene.domain);
  return std::ranges::any_of(scene.regions, [&](const SharedRegion& region) {
    const Rect bounds = bounds_of(region->shape, grid);
    return bounds.x1 > 0 && bounds.y1 > 0 && bounds.x0 < grid.width() && bounds.y0 < grid.height() &&
           (!region->z || (region->z->high > 0 && region->z->low < grid.front)) &&
           (layers_of(*region, grid).empty() || spans_of(region->shape, grid, {0, grid.rows}).empty());
  });
}

bool forms_a_staircase(const SharedRegion& region) {
  const auto* polygon = std::get_if<Polygon>(&region->shape);
  if (polygon == nullptr) return !std::holds_alternative<Rect>(region->shape);
  const auto slants = [](Point from, Point to) { return from.x != to.x && from.y != to.y; };
  const std::vector<Point>& points = polygon->points;
  return std::ranges::adjacent_find(points, slants) != points.end() || slants(points.back(), points.front());
}

/// The size of the error that is left in `fine`, from one reading on three grids that are each r times finer.
/// At order p each change is r^p times smaller than the one before, so those still to come add up to the last one over
/// r^p − 1 (Roache, J. Fluids Eng. 116, 1994). `falls` are the r^p that the grid may show.
double richardson_error(double coarse, double medium, double fine, Interval falls) {
  const auto [slowest, fastest] = falls;
  const double earlier = std::abs(medium - coarse);
  const double last = std::abs(fine - medium);
  if (std::isnan(earlier + last)) return NAN;
  const double change = std::max(last, earlier / fastest);       // one that fell faster did so by chance
  const bool swings = (medium - coarse) * (fine - medium) <= 0;  // then there is no order to observe
  return swings ? change : change / (std::clamp(earlier / last, slowest, fastest) - 1);
}

/// Halving the cells keeps a uniform grid's lines. A fitted one has no need of that, and with a depth would grow too
/// fast.
double refinement_of(const Domain& domain) { return domain.is_fitted() && domain.depth ? 1.5 : 2; }

bool has_staircases(const Scene& scene) {
  return !scene.domain.is_fitted() && std::ranges::any_of(scene.regions, forms_a_staircase);
}

Interval falls_of(const Scene& scene) {
  const double refinement = refinement_of(scene.domain);
  if (scene.domain.is_fitted()) return {std::pow(refinement, 1.5), refinement * refinement};
  return {1.5, has_staircases(scene) ? 2.0 : 4.0};
}

}  // namespace

GridStudy::GridStudy(const Scene& scene, double share)
    : share_(share),
      domain_(scene.domain),
      dimensions_(scene.domain.is_fitted() ? std::vector<Dimension>() : find_dimensions(scene)),
      falls_(falls_of(scene)),
      has_staircases_(has_staircases(scene)),
      first_cells_(domain_.cells),
      most_cells_(std::max(most_cells_unasked / (domain_.is_fitted() ? 50 : 1), cells_in_all(cells_of_grid(2)))) {
  // An edge may be out by the same distance on three grids, which then agree on the answer to another problem.
  const auto misfit = [&](const Dimension& dimension) {
    return dimension.misfit(domain_.width / (third_over_first * first_cells_));
  };
  while (std::ranges::any_of(dimensions_, [&](const Dimension& each) { return misfit(each) > share / 2; })) {
    if (is_too_large(third_over_first * (first_cells_ + 1))) {
      const Dimension& worst = *std::ranges::max_element(dimensions_, {}, misfit);
      throw InputError(worst.origin.says(fmt::format(
          "no grid of up to {:.3g} cells gets every length of the drawing right to {:g}%. The worst is {}, from {:g} "
          "to {:g} {}. Round the coordinates, or allow a larger error",
          most_cells_, 50 * share, worst.subject, worst.extent.low, worst.extent.high, name_of(domain_.unit))));
    }
    ++first_cells_;
  }
}

double GridStudy::cells_in_all(int across) const {
  const double cell = domain_.width / across;
  return across * (domain_.height / cell) * (domain_.depth ? std::max(*domain_.depth / cell, 1.0) : 1);
}

int GridStudy::cells_of_grid(std::size_t index) const {
  return int(std::ceil(first_cells_ * std::pow(refinement_of(domain_), index)));
}

bool GridStudy::is_too_large(int across) const {
  return cells_in_all(across) > most_cells_ || across > limits::grid_side;
}

int GridStudy::next_cells() const {
  const int across = cells_of_grid(solves_.size());
  if (is_too_large(across)) throw RunError(fmt::format("a grid of {} cells across would be too large", across));
  return across;
}

void GridStudy::add(const Scene& solved, const Readings& readings) {
  solves_.push_back(readings);
  misfit_ = 0;
  for (const Dimension& dimension : dimensions_) {
    misfit_ = std::max(misfit_, dimension.misfit(domain_.width / solved.domain.cells));
  }
  is_distorted_ = !domain_.is_fitted() && (loses_a_shape(solved) || !find_distortions(solved).empty());
}

bool GridStudy::is_settled() const {
  if (uncertainty().value_or(HUGE_VAL) >= share_) return false;
  const double cells = cells_in_all(cells_of_grid(solves_.size() - 1));
  return is_distorted_ ? cells >= least_cells_with_distortions
                       : !has_staircases_ || cells >= least_cells_with_staircases;
}

std::optional<double> GridStudy::uncertainty() const {
  if (solves_.size() < grids_compared) return {};
  const auto last = std::span(solves_).last<grids_compared>();
  const Readings& finest = solves_.back();
  double most = 0;
  const auto watch = [&](double scale, const auto& reading) {
    const double fine = reading(last[2]);
    if (std::isnan(fine) || !(scale > 0)) return;
    const double left = richardson_error(reading(last[0]), reading(last[1]), fine, falls_) / scale + misfit_;
    most = std::isnan(left) ? HUGE_VAL : std::max({most, left, std::abs(fine - reading(last[1])) / scale});
  };
  if (finest.probes.empty()) {
    watch(span_of(finest), [](const Readings& readings) { return readings.temperature.min; });
    watch(span_of(finest), [](const Readings& readings) { return readings.temperature.max; });
  }
  for (std::size_t n = 0; n < finest.probes.size(); ++n) {
    watch(span_of(finest), [n](const Readings& readings) { return readings.probes[n].value; });
  }
  if (finest.inflow.depends_on_grid) return most;
  const double watts = std::max({finest.inflow.watts, outflow_of(finest), finest.noise_watts / share_});
  watch(watts, [](const Readings& readings) { return readings.inflow.watts; });
  watch(watts, outflow_of);  // a body that only cools has no inflow
  return most;
}

std::optional<GridError> GridStudy::error() const {
  if (solves_.size() < grids_compared) return {};
  const auto last = std::span(solves_).last<grids_compared>();
  const Readings& finest = solves_.back();
  GridError error;
  for (std::size_t n = 0; n < finest.probes.size(); ++n) {
    const auto& [name, fine] = finest.probes[n];
    const double left = richardson_error(last[0].probes[n].value, last[1].probes[n].value, fine, falls_);
    error.probes.push_back({name, left + misfit_ * span_of(finest)});
  }
  for (std::size_t n = 0; n < finest.heat_flows.size(); ++n) {
    const auto& [name, fine] = finest.heat_flows[n];
    const double left =
        richardson_error(last[0].heat_flows[n].value.watts, last[1].heat_flows[n].value.watts, fine.watts, falls_);
    error.heat_flows.push_back({name, fine.depends_on_grid ? NAN : left + misfit_ * std::abs(fine.watts)});
  }
  return error;
}

std::vector<std::string> GridStudy::doubts() const {
  std::vector<std::string> doubts;
  if (!solves_.empty() && solves_.back().inflow.depends_on_grid) {
    doubts.emplace_back("two held temperatures meet, so the inflow never settles; only temperatures were judged");
  }
  if (is_distorted_)
    doubts.emplace_back("the estimated error leaves out shapes that the finest grid loses or distorts");
  return doubts;
}

}  // namespace hearth
