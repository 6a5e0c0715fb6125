#include "raster/kind_maker.hpp"

#include <cmath>

#include "geometry/outline.hpp"
#include "kernels/physics.hpp"
#include "raster/edges.hpp"
#include "scene/materials.hpp"
#include "scene/switches.hpp"

namespace hearth {
namespace {

/// Shares of an outline are rounded to a few levels, so that a circle takes hundreds of kinds at any size.
double rounded(double share) {
  constexpr double levels = 256;
  return std::max(1.0, std::round(share * levels)) / levels;
}

}  // namespace

KindMaker::KindMaker(const Scene& scene, const RegionStack& stack, Palette& palette, MaterialTable& materials,
                     Loads& loads)
    : scene_(scene),
      grid_(Grid::of(scene.domain)),
      stack_(stack),
      palette_(palette),
      materials_(materials),
      loads_(loads),
      contacts_(scene, stack),
      switched_(switched_names(scene)) {
  for (const Side side : scene.domain.sides()) edges_[int(side)] = edge(side);
}

RunRow KindMaker::row(int y, const RowsAround& covers) {
  const Cell first = grid_.metric.in_its_layer({0, y});
  const bool is_past_y = first.y < 0 || first.y >= grid_.rows;
  const bool is_past_z = first.z < 0 || first.z >= grid_.layers;
  if (is_past_y && is_past_z) return {{grid_.columns + 1, 0}};
  if (is_past_y) return edges_[int(first.y < 0 ? Side::bottom : Side::top)];
  if (is_past_z) return edges_[int(first.z < 0 ? Side::back : Side::front)];
  RunRow kinds;
  kinds.reserve(covers.row.size());
  kinds.push_back({0, run_at(edges_[int(Side::left)], first.y)->value});
  for_each_run(covers.row, 0, grid_.columns, [&](int run_begin, int run_end, int cover) {
    const KindId plain = kind_of(cover);
    const Role role = palette_.kinds()[plain].role;
    const bool may_touch = role == Role::body && !scene_.contacts.empty();
    if (role != Role::exposed && !may_touch) return extend(kinds, run_end, plain);
    for_each_stretch(covers, run_begin, run_end, [&](int begin, int end, const Around& around) {
      const auto matters = [&](int other) {
        return may_touch ? contacts_.between(cover, other) != no_contact : is_body(other);
      };
      // Only an outline changes from cell to cell, and faces across z have none.
      if (std::ranges::none_of(std::array{around.west, around.east, around.south, around.north}, matters)) {
        const bool touches = may_touch && (matters(around.backward) || matters(around.frontward));
        return extend(kinds, end, touches ? contact_kind(plain, begin, y, around) : plain);
      }
      for (int x = begin; x < end; ++x) {
        extend(kinds, x + 1, may_touch ? contact_kind(plain, x, y, around) : outlined_kind(plain, x, y, around));
      }
    });
  });
  extend(kinds, grid_.columns + 1, run_at(edges_[int(Side::right)], first.y)->value);
  return kinds;
}

Kind KindMaker::surface_kind(const Surface& surface, const std::string& name) {
  Kind kind;
  const std::optional<Value>& temperature = surface.temperature ? surface.temperature : surface.ambient;
  kind.has_temperature = temperature.has_value();
  if (temperature) kind.temperature = loads_.share(*temperature);
  if (surface.temperature || surface.resistance == 0) {
    kind.role = Role::held;
    return kind;
  }
  kind.h = loads_.share(surface.resistance ? 1 / *surface.resistance : surface.h.value_or(0));
  kind.emissivity = surface.emissivity.value_or(0);
  kind.flux =
      loads_.share(Loads::Sum{{1, surface.flux.value_or(0.0), surface.flux && switched_.contains(name) ? name : ""}});
  std::ranges::fill(kind.outline_share, 1);
  kind.role = kind.ties() || kind.flux.scale != 0 ? Role::exposed : Role::insulated;
  return kind;
}

RunRow KindMaker::edge(Side side) {
  RunRow kinds{{0, 0}};
  for (const EdgePart& part : parts_of_side(scene_, side)) {
    if (part.begin == part.end) continue;
    if (part.boundary == no_boundary) {
      extend(kinds, part.end, 0);
      continue;
    }
    const Boundary& boundary = scene_.boundaries[part.boundary];
    Kind whole = surface_kind(boundary.surface, boundary.name);
    whole.is_open = boundary.open;
    // The first face, those in the middle, and the last.
    for (const int end : {part.begin + 1, part.end - 1, part.end}) {
      if (end <= kinds.back().end) continue;
      Kind kind = whole;
      if (kind.role == Role::exposed) {
        const auto [low, high] = part.extent_of(end - 1);
        std::ranges::fill(kind.outline_share, is_upright(side)
                                                  ? high - low
                                                  : grid_.metric.weight(low, high) / grid_.metric.weight(end - 1));
      }
      extend(kinds, end, palette_.intern(kind, {.name = boundary.name}));
    }
  }
  extend(kinds, kinds.back().end + 1, 0);
  return kinds;
}

KindId KindMaker::kind_of(int cover_id) {
  if (cover_id >= std::ssize(kinds_of_covers_)) kinds_of_covers_.resize(cover_id + 1);
  if (const std::optional<KindId> known = kinds_of_covers_[cover_id]) return *known;
  const Cover& cover = stack_.cover(cover_id);
  const auto body_of = [&](int region) -> const Body& { return std::get<Body>(scene_.regions[region]->fill); };
  Kind kind;
  if (cover.surroundings != no_region) {
    const Region& region = *scene_.regions[cover.surroundings];
    kind = surface_kind(std::get<Surface>(region.fill), region.name);
  } else {
    kind = materials_.kind_of(materials_.index_of(scene_, cover));
    const Material& material = materials_[kind.material];
    kind.is_transparent = scene_.radiation && material.transparent;
    if (scene_.flow && material.viscosity) {
      kind.viscosity = *material.viscosity / material.density->typical();
      kind.expansion = *material.expansion;
    }
    kind.initial = loads_.share(cover.initial == no_region ? scene_.domain.initial : *body_of(cover.initial).initial);
  }
  const KindTag tag{.name = cover.name == no_region ? "" : scene_.regions[cover.name]->name,
                    .power_region = cover.power,
                    .fan_region = kind.is_fluid() ? cover.fan : no_region};
  return kinds_of_covers_[cover_id].emplace(palette_.intern(kind, tag));
}

bool KindMaker::is_body(int cover_id) const {
  return cover_id != RegionStack::outside && stack_.cover(cover_id).surroundings == no_region;
}

KindId KindMaker::outlined_kind(KindId plain, int x, int y, const Around& covers) {
  double shares[2] = {};
  int faces[2] = {};
  for (int direction = 0; direction < directions; ++direction) {
    const int neighbour = toward(covers, direction);
    if (!is_body(neighbour)) continue;
    // Whichever was laid down later drew the outline.
    const int region = std::max(stack_.cover(covers.centre).surroundings, stack_.cover(neighbour).opened);
    shares[axis_of(direction)] += share_of_outline(region, {x, y}, direction);
    ++faces[axis_of(direction)];
  }
  Kind kind = palette_.kinds()[plain];
  for (const Axis axis : {along_x, along_y}) {
    if (faces[axis] > 0) kind.outline_share[axis] = rounded(shares[axis] / faces[axis]);
  }
  return palette_.intern(kind, KindTag(palette_.tag(plain)));
}

KindId KindMaker::contact_kind(KindId plain, int x, int y, const Around& covers) {
  Kind kind = palette_.kinds()[plain];
  KindTag tag = palette_.tag(plain);
  for (int direction = 0; direction < grid_.metric.faces(); ++direction) {
    const int other = toward(covers, direction);
    const int contact = contacts_.between(covers.centre, other);
    if (contact == no_contact) continue;
    tag.contacts.push_back(contact);
    kind.contact[direction] = scene_.contacts[contact].resistance / (is_body(other) ? 2 : 1);
    if (other == RegionStack::outside || axis_of(direction) == along_z) continue;
    // The staircase has more area than the outline, so each face resists more.
    const int region = outline_between(stack_.cover(covers.centre), stack_.cover(other));
    kind.contact[direction] /= rounded(share_of_outline(region, {x, y}, direction));
  }
  return palette_.intern(kind, tag);
}

double KindMaker::share_of_outline(int region, Cell cell, int direction) const {
  return outline_share(scene_.regions[region]->shape, grid_, grid_.middle_of_face(cell, direction), axis_of(direction));
}

}  // namespace hearth
