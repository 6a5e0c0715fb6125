#include "scene/resolution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "scene/error.hpp"
#include "scene/layers.hpp"
#include "scene/limits.hpp"

namespace hearth {
namespace {

constexpr double rounding = 1e-6;         // of a cell
constexpr double layer_tolerance = 0.03;  // of a layer's thickness
constexpr double sliver = 0.01;           // of a cell; thinner layers come from rounded coordinates
constexpr std::size_t layers_reported = 5;

bool within_limits(const Domain& domain) {
  const std::int64_t rows = std::int64_t{domain.rows()} * domain.layers();
  return std::max({domain.cells, domain.rows(), domain.layers()}) <= limits::grid_side && rows <= limits::grid_rows &&
         rows * domain.cells <= limits::grid_cells;
}

double cell_of(const Domain& domain) { return domain.width / domain.cells; }

bool is_whole(double length, const Domain& domain) {
  return std::abs(length / cell_of(domain) - domain.cells_over(length)) < rounding;
}

bool rows_are_whole(const Domain& domain) {
  return is_whole(domain.height, domain) && (!domain.depth || is_whole(*domain.depth, domain));
}

/// The thickness of the cells whose centres the layer holds.
double thickness_on_grid(const MaterialLayer& layer, double cell) {
  const double first = std::ceil(layer.extent.low / cell - 0.5 - rounding);
  const double last = std::floor(layer.extent.high / cell - 0.5 + rounding);
  return (last - first + 1) * cell;
}

double error_of(const MaterialLayer& layer, double cell) {
  return std::abs(thickness_on_grid(layer, cell) / (layer.extent.high - layer.extent.low) - 1);
}

/// Advice on the next finer grid that fits every layer, with whole rows if any such grid has them.
std::string fitting_advice(Domain domain, const std::vector<MaterialLayer>& layers) {
  std::optional<int> with_moved_top;
  while (++domain.cells, within_limits(domain)) {
    if (with_moved_top && domain.cells > 4 * *with_moved_top) break;
    if (with_moved_top && !rows_are_whole(domain)) continue;
    const auto fits = [&](const MaterialLayer& layer) { return error_of(layer, cell_of(domain)) <= layer_tolerance; };
    if (!std::ranges::all_of(layers, fits)) continue;
    if (rows_are_whole(domain)) return fmt::format("; cells = {} fits", domain.cells);
    with_moved_top = domain.cells;
  }
  return with_moved_top && !layers.empty() ? fmt::format("; cells = {} fits the layers", *with_moved_top) : "";
}

}  // namespace

std::string fitted_grid_advice(const Scene& scene) {
  return scene.flow || scene.radiation ? "" : "; grid = \"fitted\" keeps it as drawn";
}

void check_grid_size(const Domain& domain) {
  if (domain.cells < 1) throw InputError(fmt::format("a grid needs at least 1 cell each way, not {}", domain.cells));
  if (within_limits(domain)) return;
  throw InputError(fmt::format("a grid of {}x{}{} cells is over the limit of {} a side{} and {} in all", domain.cells,
                               domain.rows(), domain.depth ? fmt::format("x{}", domain.layers()) : "",
                               limits::grid_side, domain.depth ? fmt::format(", {} rows", limits::grid_rows) : "",
                               limits::grid_cells));
}

bool contains(const Domain& domain, Point3 point) {
  const double margin = domain.width * 1e-12;
  const auto is_within = [&](double at, double length) {
    const double end = domain.is_fitted() ? length : std::max(length, domain.cells_over(length) * cell_of(domain));
    return at >= -margin && at <= end + margin;
  };
  return is_within(point.x, domain.width) && is_within(point.y, domain.height) &&
         (!domain.depth || is_within(point.z, *domain.depth));
}

std::vector<std::string> set_resolution(Scene& scene, int columns, std::optional<int> rows) {
  Domain domain = scene.domain;
  domain.cells = columns;
  if (rows && columns > 0) domain.height = domain.width * *rows / columns;
  check_grid_size(domain);
  scene.domain = domain;

  std::vector<std::string> warnings;
  std::erase_if(scene.probes, [&](const Probe& probe) {
    if (contains(domain, probe.place())) return false;
    warnings.push_back(
        probe.origin.says(fmt::format("probe \"{}\" is left out: it lies above the new top edge at {:g} {}", probe.name,
                                      domain.height, name_of(domain.unit))));
    return true;
  });
  return warnings;
}

std::vector<std::string> grid_warnings(const Scene& scene) {
  const Domain& domain = scene.domain;
  if (domain.is_fitted()) return {};
  const double cell = cell_of(domain);
  const std::string_view unit = name_of(domain.unit);
  std::vector<MaterialLayer> layers = find_layers(scene);
  std::erase_if(layers,
                [&](const MaterialLayer& layer) { return layer.extent.high - layer.extent.low < sliver * cell; });
  std::ranges::stable_sort(layers, std::greater(), [&](const MaterialLayer& layer) { return error_of(layer, cell); });
  const std::size_t misfits = std::ranges::count_if(
      layers, [&](const MaterialLayer& layer) { return error_of(layer, cell) > layer_tolerance; });
  if (misfits == 0 && rows_are_whole(domain)) return {};

  const std::string advice = fitting_advice(domain, layers) + fitted_grid_advice(scene);
  std::vector<std::string> warnings;
  const auto warn_of_edge = [&](double length, std::string_view size, std::string_view edge) {
    if (is_whole(length, domain)) return;
    warnings.push_back(
        domain.origin.says(fmt::format("the {} is {:.8g} cells, so the {} moves from {:.8g} to {:.8g} {}{}", size,
                                       length / cell, edge, length, domain.cells_over(length) * cell, unit, advice)));
  };
  warn_of_edge(domain.height, "height", "top edge");
  if (domain.depth) warn_of_edge(*domain.depth, "depth", "front");
  for (const MaterialLayer& layer : std::span(layers).first(std::min(misfits, layers_reported))) {
    warnings.push_back(layer.origin.says(
        fmt::format("the layer of {} from {} = {:g} to {:g} is {:g} {} thick, but {:.4g} {} on the grid{}",
                    layer.material, "xyz"[layer.axis], layer.extent.low, layer.extent.high,
                    layer.extent.high - layer.extent.low, unit, thickness_on_grid(layer, cell), unit, advice)));
  }
  if (misfits > layers_reported) {
    warnings.push_back(fmt::format("{} more layers are of another thickness on the grid", misfits - layers_reported));
  }
  return warnings;
}

}  // namespace hearth
