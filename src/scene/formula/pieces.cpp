#include "scene/formula/pieces.hpp"

#include <cfloat>

#include "scene/formula/series.hpp"

namespace hearth::formula {
namespace {

constexpr double remainder_share = 1e-3;  // of the change within a piece; a sine then takes about 8 pieces a period
constexpr double shortest_piece = 64;     // in resolutions; it lets pieces pass a cusp such as that of sqrt(t)

bool is_level(Bounds values) {
  return values.is_finite() && values.high - values.low <= 1e-12 * values.magnitude() + 1e-18;
}

bool has_no_switch(const Program& program, double from, double to) {
  const Series<1> series = series_over<1>(program, from, to);
  return is_level(series[0]) || (series[0].is_finite() && series[1].is_finite());
}

bool is_nearly_cubic(const Program& program, double from, double to) {
  const Series<4> series = series_over<4>(program, from, to);
  if (is_level(series[0])) return true;
  // The change is taken from values, since bounds overstate it.
  Bounds seen = Bounds::of(evaluate(program, {from}).back());
  for (const double time : {(from + to) / 2, to}) seen = hull(seen, Bounds::of(evaluate(program, {time}).back()));
  return seen.is_finite() &&
         series[4].magnitude() <= remainder_share * (seen.high - seen.low) + 1e-12 * seen.magnitude();
}

}  // namespace

double resolution_at(double time) { return 8 * DBL_EPSILON * std::abs(time) + 1e-18; }

std::optional<double> end_of_piece(const Program& program, double from, double to) {
  // A piece may start and end on a switch, so its very ends are left out.
  const double first = from + resolution_at(from);
  const double last = to - resolution_at(to);
  const double shortest = std::min(to, from + shortest_piece * resolution_at(from));

  double end = last;
  if (end > shortest && !has_no_switch(program, first, last)) {
    end = first;
    for (double beyond = last; beyond - end > resolution_at(end) / 4;) {
      const double middle = (end + beyond) / 2;
      (has_no_switch(program, first, middle) ? end : beyond) = middle;
    }
  }
  while (end > shortest && !is_nearly_cubic(program, first, end)) end = (first + end) / 2;
  if (end > shortest) return end == last ? to : end;

  const Bounds values = series_over<1>(program, first, shortest + resolution_at(shortest))[0];
  if (!values.is_finite() && !values.is_undefined()) return std::nullopt;
  return shortest;
}

}  // namespace hearth::formula
