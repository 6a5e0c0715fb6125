#include "scene/dimensions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/layers.hpp"

namespace hearth {
namespace {

/// Where a shape has edges square to one axis. `along` picks that axis from a point, and `across` the other.
std::set<double> edges_of(const Shape& shape, double Point::* along, double Point::* across) {
  std::set<double> edges;
  if (const auto* rect = std::get_if<Rect>(&shape)) {
    edges = {Point{rect->x0, rect->y0}.*along, Point{rect->x1, rect->y1}.*along};
  } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    for (std::size_t n = 0; n < polygon->points.size(); ++n) {
      const double at = polygon->points[n].*along;
      if (at == polygon->points[(n + 1) % polygon->points.size()].*along) edges.insert(at);
    }
  } else if (const auto* stroke = std::get_if<Stroke>(&shape)) {
    for (std::size_t n = 1; n < stroke->points.size(); ++n) {
      const Point from = stroke->points[n - 1];
      const Point to = stroke->points[n];
      if (from.*along != to.*along || std::abs(to.*across - from.*across) < stroke->width) continue;
      edges.insert({from.*along - stroke->width / 2, from.*along + stroke->width / 2});
    }
  }
  return edges;
}

}  // namespace

double Dimension::misfit(double cell) const {
  constexpr double rounding = 1e-9;
  const double moved = std::abs(std::remainder(extent.low, cell)) + std::abs(std::remainder(extent.high, cell));
  const double share = moved / (extent.high - extent.low);
  return share < rounding ? 0 : share;
}

std::vector<Dimension> find_dimensions(const Scene& scene) {
  const Domain& domain = scene.domain;
  std::vector<Dimension> dimensions;
  const auto add = [&](const std::string& subject, const Origin& origin, Interval extent, double limit) {
    constexpr double sliver = 1e-7;  // of the domain; thinner ones come from rounded coordinates
    extent = {std::max(extent.low, 0.0), std::min(extent.high, limit)};
    if (extent.high - extent.low > sliver * limit) dimensions.push_back({subject, extent, origin});
  };
  add("the domain's height", domain.origin, {0, domain.height}, domain.height);
  if (domain.depth) add("the domain's depth", domain.origin, {0, *domain.depth}, *domain.depth);
  for (const MaterialLayer& layer : find_layers(scene)) {
    add("the layer of " + layer.material, layer.origin, layer.extent, domain.size()[layer.axis]);
  }
  for (const Boundary& boundary : scene.boundaries) {
    if (!boundary.span) continue;
    for (const Side side : boundary.sides) {
      add("a boundary's span", boundary.origin, *boundary.span, domain.length_of(side));
    }
  }
  for (std::size_t n = 0; n < scene.regions.size(); ++n) {
    const Region& region = *scene.regions[n];
    const auto add_between = [&](const std::set<double>& edges, double limit) {
      for (auto low = edges.begin(); low != edges.end() && std::next(low) != edges.end(); ++low) {
        add(fmt::format("region {}", n), region.origin, {*low, *std::next(low)}, limit);
      }
    };
    add_between(edges_of(region.shape, &Point::x, &Point::y), domain.width);
    add_between(edges_of(region.shape, &Point::y, &Point::x), domain.height);
    if (region.z) add_between({region.z->low, region.z->high}, *domain.depth);
  }
  return dimensions;
}

}  // namespace hearth
