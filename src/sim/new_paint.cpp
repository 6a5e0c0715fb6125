#include "sim/new_paint.hpp"

#include <algorithm>

#include "geometry/spans.hpp"

namespace hearth {
namespace {

std::optional<double> start_of(const Region& region) {
  const auto* body = std::get_if<Body>(&region.fill);
  return body && body->initial && body->initial->is_constant() ? std::optional(body->initial->at(0)) : std::nullopt;
}

void start_nodes(const Region& region, const Shape* spared, double start, const Model& model, Backend& backend) {
  const Rect bounds = bounds_of(region.shape, model.grid());
  std::vector<double> nodes(model.mesh()->node_count(), NAN);
  for (int n = 0; n < std::ssize(nodes); ++n) {
    const Point3 at = model.point_of_node(n);
    if (!region.reaches(at.z) || !contains(bounds, model.grid(), at) || !contains(region.shape, model.grid(), at))
      continue;
    if (!spared || !contains(*spared, model.grid(), at)) nodes[n] = start;
  }
  backend.write_rows(0, nodes);
}

void start_cells(const Region& region, const Shape* spared, double start, const Grid& grid, Backend& backend) {
  const Grid plane = grid.plane();
  const Rows rows = rows_of(bounds_of(region.shape, plane), plane);
  const Rows layers = layers_of(region, grid);
  constexpr int band = 64;
  for (int first = rows.begin; first < rows.end; first += band) {
    const Rows some{first, std::min(first + band, rows.end)};
    std::vector<double> cells(std::size_t(some.count()) * plane.columns, NAN);
    const auto fill = [&](const Shape& shape, double value) {
      for (const auto [y, begin, end] : spans_of(shape, plane, some))
        std::fill_n(cells.begin() + Index{y - first} * plane.columns + begin, end - begin, value);
    };
    fill(region.shape, start);
    if (spared) fill(*spared, NAN);
    for (int layer = layers.begin; layer < layers.end; ++layer)
      backend.write_rows(grid.metric.row_of({0, first, layer}), cells);
  }
}

}  // namespace

void start_new_paint(const std::vector<SharedRegion>& before, const Model& model, Backend& backend) {
  const std::vector<SharedRegion>& regions = model.scene().regions;
  const std::size_t first = std::ranges::mismatch(before, regions).in1 - before.begin();
  if (first + 1 < before.size()) return;
  for (std::size_t n = first; n < regions.size(); ++n) {
    const std::optional<double> start = start_of(*regions[n]);
    if (!start) continue;
    const Region* top = first < before.size() ? &*before.back() : nullptr;
    if (top && top->shape == regions[n]->shape) continue;
    const Shape* spared = top && n == first && start_of(*top) == start ? &top->shape : nullptr;
    model.mesh() ? start_nodes(*regions[n], spared, *start, model, backend)
                 : start_cells(*regions[n], spared, *start, model.grid(), backend);
  }
}

}  // namespace hearth
