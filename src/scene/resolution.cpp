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

bool within_limits(int columns, int rows) {
  return std::max(columns, rows) <= limits::grid_side && std::int64_t{columns} * rows <= limits::grid_cells;
}

double cell_of(const Domain& domain) { return domain.width / domain.cells; }

bool rows_are_whole(const Domain& domain) {
  return std::abs(domain.height / cell_of(domain) - domain.rows()) < rounding;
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
  while (++domain.cells, within_limits(domain.cells, domain.rows())) {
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
  const auto is_image = [](const SharedRegion& region) { return std::holds_alternative<Image>(region->shape); };
  const bool can_be_fitted = !scene.flow && !scene.radiation && std::ranges::none_of(scene.regions, is_image);
  return can_be_fitted ? "; grid = \"fitted\" keeps it as drawn" : "";
}

void check_grid_size(int columns, int rows) {
  if (columns < 1 || rows < 1)
    throw InputError(fmt::format("a grid needs at least 1 cell each way, not {}", std::min(columns, rows)));
  if (!within_limits(columns, rows)) {
    throw InputError(fmt::format("a grid of {}x{} cells is over the limit of {} a side and {} in all", columns, rows,
                                 limits::grid_side, limits::grid_cells));
  }
}

bool contains(const Domain& domain, Point point) {
  const double margin = domain.width * 1e-12;
  const double top = domain.is_fitted() ? domain.height : std::max(domain.height, domain.rows() * cell_of(domain));
  return point.x >= -margin && point.x <= domain.width + margin && point.y >= -margin && point.y <= top + margin;
}

std::vector<std::string> set_resolution(Scene& scene, int columns, std::optional<int> rows) {
  Domain domain = scene.domain;
  domain.cells = columns;
  check_grid_size(columns, rows.value_or(domain.rows()));
  if (rows) domain.height = domain.width * *rows / columns;
  scene.domain = domain;

  std::vector<std::string> warnings;
  std::erase_if(scene.probes, [&](const Probe& probe) {
    if (contains(domain, probe.at)) return false;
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
  if (!rows_are_whole(domain)) {
    warnings.push_back(
        domain.origin.says(fmt::format("the height is {:.8g} cells, so the top edge moves from {:.8g} to {:.8g} {}{}",
                                       domain.height / cell, domain.height, domain.rows() * cell, unit, advice)));
  }
  for (const MaterialLayer& layer : std::span(layers).first(std::min(misfits, layers_reported))) {
    warnings.push_back(layer.origin.says(
        fmt::format("the layer of {} from {} = {:g} to {:g} is {:g} {} thick, but {:.4g} {} on the grid{}",
                    layer.material, layer.axis, layer.extent.low, layer.extent.high,
                    layer.extent.high - layer.extent.low, unit, thickness_on_grid(layer, cell), unit, advice)));
  }
  if (misfits > layers_reported) {
    warnings.push_back(fmt::format("{} more layers are of another thickness on the grid", misfits - layers_reported));
  }
  return warnings;
}

}  // namespace hearth
