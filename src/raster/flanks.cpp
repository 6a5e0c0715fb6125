#include "raster/flanks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "geometry/outline.hpp"
#include "geometry/spans.hpp"
#include "raster/contacts.hpp"
#include "raster/edges.hpp"
#include "scene/error.hpp"
#include "scene/materials.hpp"

namespace hearth {
namespace {

constexpr double hair = 1e-7;  // of the line's length

/// A stretch of the line with one cover. It ends where the next begins.
struct Layer {
  double begin = 0;  // as a share of the line
  int cover = 0;
};

class LineAcross {
 public:
  LineAcross(const Flank& flank, const Scene& scene)
      : flank_(flank), scene_(scene), grid_(Grid::of(scene.domain)), stack_(grid_, regions_in_contacts(scene)) {}

  double resistance() {
    const std::vector<Layer> layers = find_layers();
    const auto is_body = [&](const Layer& layer) {
      return layer.cover != RegionStack::outside && stack_.cover(layer.cover).surroundings == no_region;
    };
    const auto first = std::ranges::find_if(layers, is_body);
    const auto last = std::find_if_not(first, layers.end(), is_body);
    if (first == layers.end()) fail("does not cross the body");
    if (first == layers.begin() || last == layers.end()) fail("ends within the body; draw it from air to air");
    if (std::any_of(last, layers.end(), is_body)) fail("leaves the body and enters it again");

    const auto [entry_name, entry] = surface_at(first[-1].cover, first->begin - hair);
    const auto [exit_name, exit] = surface_at(last->cover, last->begin + hair);
    const Junction& junction = *scene_.junction;
    if (std::minmax(entry_name, exit_name) != std::minmax(junction.inside, junction.outside)) {
      fail(fmt::format(R"(must run from "{}" to "{}")", junction.inside, junction.outside));
    }
    double sum = resistance_of(*entry) + resistance_of(*exit);
    ContactFinder contacts(scene_, stack_);
    for (auto layer = first; layer <= last; ++layer) {
      const int contact = contacts.between(layer[-1].cover, layer->cover);
      if (contact != no_contact) sum += scene_.contacts[contact].resistance;
      if (layer != last) sum += (layer[1].begin - layer->begin) * resistance_if_all(layer->cover);
    }
    return sum;
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(flank_.origin.says(fmt::format("the flank's line from ({:g}, {:g}) to ({:g}, {:g}) {}",
                                                    ends()[0].x, ends()[0].y, ends()[1].x, ends()[1].y, problem)));
  }
  [[nodiscard]] const std::vector<Point>& ends() const { return flank_.through; }
  [[nodiscard]] Point point_at(double share) const {
    return {std::lerp(ends()[0].x, ends()[1].x, share), std::lerp(ends()[0].y, ends()[1].y, share)};
  }
  int cover_at(double share) {
    const Point point = point_at(share);
    const bool is_within =
        point.x >= 0 && point.x <= scene_.domain.width && point.y >= 0 && point.y <= scene_.domain.height;
    return is_within ? stack_.cover_at(scene_.regions, point) : RegionStack::outside;
  }

  /// Places between which the cover changes once at most: those where outlines are crossed, and many for a picture.
  [[nodiscard]] std::vector<double> crossings() const {
    std::vector<double> shares{-2 * hair, 1 + 2 * hair};  // an end may lie on a surface
    const Point along{ends()[1].x - ends()[0].x, ends()[1].y - ends()[0].y};
    const auto cross = [&](const Shape& shape) {
      const std::vector<Point> outline = outline_of(shape, grid_);
      for (std::size_t n = 0; n < outline.size(); ++n) {
        const Point a = outline[n];
        const Point b = outline[(n + 1) % outline.size()];
        const double share = ((a.x - ends()[0].x) * (b.y - a.y) - (a.y - ends()[0].y) * (b.x - a.x)) /
                             (along.x * (b.y - a.y) - along.y * (b.x - a.x));
        const auto side_of = [&](Point p) { return along.x * (p.y - ends()[0].y) - along.y * (p.x - ends()[0].x); };
        if (side_of(a) * side_of(b) <= 0 && share > -hair && share < 1 + hair) shares.push_back(share);
      }
    };
    cross(Rect{0, 0, scene_.domain.width, scene_.domain.height});
    int steps = 0;
    for (const SharedRegion& region : scene_.regions) {
      cross(region->shape);
      const auto* image = std::get_if<Image>(&region->shape);
      if (image != nullptr) steps = std::max(steps, image->mask->width + image->mask->height);
    }
    for (int step = 1; step < steps; ++step) shares.push_back(double(step) / steps);
    std::ranges::sort(shares);
    return shares;
  }

  std::vector<Layer> find_layers() {
    const std::vector<double> shares = crossings();
    double known = shares[0];
    std::vector<Layer> layers{{known, cover_at(known)}};
    for (std::size_t n = 1; n <= shares.size(); ++n) {
      if (n < shares.size() && shares[n] - shares[n - 1] < hair / 2) continue;
      const double place = n < shares.size() ? (shares[n - 1] + shares[n]) / 2 : shares.back();
      if (const int cover = cover_at(place); cover != layers.back().cover) {
        for (double beyond = place; beyond - known > 1e-14;) {
          const double middle = (known + beyond) / 2;
          (cover_at(middle) == layers.back().cover ? known : beyond) = middle;
        }
        layers.push_back({known, cover});
      }
      known = place;
    }
    return layers;
  }

  /// With its name. That of an insulated edge is empty.
  [[nodiscard]] std::pair<std::string, const Surface*> surface_at(int cover, double share) const {
    if (cover != RegionStack::outside) {
      const Region& region = *scene_.regions[stack_.cover(cover).surroundings];
      return {region.name, &std::get<Surface>(region.fill)};
    }
    const Point at = point_at(share);
    const Side side = at.x < 0                     ? Side::left
                      : at.x > scene_.domain.width ? Side::right
                      : at.y < 0                   ? Side::bottom
                                                   : Side::top;
    const int boundary = boundary_on(scene_, side, is_upright(side) ? at.y : at.x);
    if (boundary == no_boundary) return {};
    return {scene_.boundaries[boundary].name, &scene_.boundaries[boundary].surface};
  }

  [[nodiscard]] double resistance_of(const Surface& surface) const {
    if (surface.emissivity) fail("meets a surface that radiates, and so has no one resistance; give the flank its u");
    if (surface.h && !surface.h->is_constant()) fail("meets a surface whose h varies; give the flank its u");
    return surface.h ? 1 / surface.h->at(0) : surface.resistance.value_or(0);
  }

  /// If the whole line had this cover.
  [[nodiscard]] double resistance_if_all(int cover) const {
    const Material material = material_of(stack_.cover(cover), scene_);
    if ((scene_.flow && material.viscosity) || (scene_.radiation && material.transparent)) {
      fail("crosses a layer that does more than conduct; give the flank its u");
    }
    if (material.conductivity.x.varies() || material.conductivity.y.varies()) {
      fail("crosses a layer whose conductivity follows the temperature; give the flank its u");
    }
    const double length = distance(ends()[0], ends()[1]);
    const double share_of_x = std::pow((ends()[1].x - ends()[0].x) / length, 2);
    return length * metres_per(scene_.domain.unit) /
           std::lerp(material.conductivity.y.typical(), material.conductivity.x.typical(), share_of_x);
  }

  const Flank& flank_;
  const Scene& scene_;
  Grid grid_;
  RegionStack stack_;
};

}  // namespace

double transmittance_of(const Flank& flank, const Scene& scene) {
  return flank.u ? *flank.u : 1 / LineAcross(flank, scene).resistance();
}

}  // namespace hearth
