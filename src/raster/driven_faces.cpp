#include "raster/driven_faces.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "geometry/pieces.hpp"
#include "raster/edges.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

using FaceRole = DrivenFace::Role;

const Kind& kind_at(const Model& model, Cell cell) { return model.kinds()[model.map().at(cell)]; }

double velocity_at(const Velocity& velocity, Axis axis, double time, Point at, const Origin& origin) {
  const double value = (axis == along_x ? velocity.u : velocity.v).at(time, at.x, at.y);
  if (std::isfinite(value)) return value;
  throw InputError(
      origin.says(fmt::format("the velocity is {} at ({:g}, {:g}) and t = {:g} s", value, at.x, at.y, time)));
}

/// Of still fluid at the ambient temperature, over that of fluid at `domain.initial`. The two agree in the middle.
double hydrostatic_pressure(const Model& model, const Kind& fluid, double ambient, Point at) {
  const Scene& scene = model.scene();
  const Point gravity = scene.flow->gravity;
  const double work = gravity.x * (at.x - model.grid().width() / 2) + gravity.y * (at.y - model.grid().height() / 2);
  return -fluid.expansion * (ambient - scene.domain.initial) * work * metres_per(scene.domain.unit);
}

/// For the face of a cell of fluid on an edge.
void add_edge_face(const Model& model, const Boundary& boundary, Cell cell, int direction, double time,
                   std::vector<DrivenFace>& faces) {
  const Grid& grid = model.grid();
  const Axis axis = axis_of(direction);
  const Point middle = grid.middle_of_face(cell, direction);
  const Cell ring = cell.beyond(direction);
  DrivenFace face{direction % 2 == 1 ? cell : ring, axis, FaceRole::opening, direction % 2 == 1 ? 1 : -1};
  if (boundary.open) {
    face.value = hydrostatic_pressure(model, kind_at(model, cell), boundary.surface.ambient->at(time), middle);
    return faces.push_back(face);
  }
  face.role = FaceRole::inlet;
  face.value = velocity_at(*boundary.velocity, axis, time, middle, boundary.origin);
  if (face.value * face.outward < 0 && !boundary.surface.temperature) {
    throw InputError(boundary.origin.says("fluid enters by this boundary, which therefore needs a temperature"));
  }
  if (face.value != 0) faces.push_back(face);
  const int along = axis == along_x ? north : east;
  const Point corner{middle.x + step_x(along) * grid.resolution() / 2,
                     middle.y + step_y(along) * grid.resolution() / 2};
  faces.push_back({ring, axis_of(along), FaceRole::sliding, 0,
                   velocity_at(*boundary.velocity, axis_of(along), time, corner, boundary.origin)});
}

void add_edges(const Model& model, double time, std::vector<DrivenFace>& faces) {
  const Grid& grid = model.grid();
  for (int direction = 0; direction < directions; ++direction) {
    for (const EdgePart& part : parts_of_side(model.scene(), Side(direction))) {
      if (part.boundary == no_boundary) continue;
      const Boundary& boundary = model.scene().boundaries[part.boundary];
      for (int n = part.begin; n < part.end && (boundary.open || boundary.velocity); ++n) {
        const Cell cell = axis_of(direction) == along_x ? Cell{direction == west ? 0 : grid.columns - 1, n}
                                                        : Cell{n, direction == south ? 0 : grid.rows - 1};
        if (kind_at(model, cell).is_fluid()) add_edge_face(model, boundary, cell, direction, time, faces);
      }
    }
  }
}

/// The cells of each row that are of one fluid, by its material.
std::map<int, std::vector<Span>> spans_of_fluids(const Model& model) {
  std::map<int, std::vector<Span>> fluids;
  for (int y = 0; y < model.grid().rows; ++y) {
    for_each_run(model.map().row(y), 0, model.grid().columns, [&](int begin, int end, int id) {
      if (!model.kinds()[id].is_fluid()) return;
      std::vector<Span>& spans = fluids[model.kinds()[id].material];
      if (spans.empty() || spans.back().y < y || spans.back().end < begin) spans.push_back({y, begin, end});
      spans.back().end = end;
    });
  }
  return fluids;
}

/// Where a pocket of fluid has no opening, as much must leave as enters. Outlets make up what the grid has rounded.
void balance_pocket(const Model& model, const std::vector<DrivenFace*>& faces) {
  constexpr double most_rounding = 0.02;
  double in = 0;
  double out = 0;
  for (const DrivenFace* face : faces) {
    if (face->role == FaceRole::opening) return;
    (face->value * face->outward > 0 ? out : in) += std::abs(face->value);
  }
  if (std::abs(in - out) > most_rounding * in) {
    const Point at = model.grid().middle_of_face(faces.front()->inside(), faces.front()->direction());
    throw InputError(model.scene().domain.origin.says(
        fmt::format("the fluid that {} at ({:g}, {:g}) has no way {}. Give it a boundary with open = true",
                    in > out ? "enters" : "leaves", at.x, at.y, in > out ? "out" : "in")));
  }
  for (DrivenFace* face : faces) face->value *= face->value * face->outward > 0 ? in / out : 1;
}

void balance_pockets(const Model& model, std::vector<DrivenFace>& faces) {
  if (std::ranges::count(faces, FaceRole::inlet, &DrivenFace::role) == 0) return;
  for (const auto& [material, spans] : spans_of_fluids(model)) {
    const std::vector<int> labels = label_pieces(spans, Adjacency::face);
    std::map<int, std::vector<DrivenFace*>> pockets;
    for (DrivenFace& face : faces) {
      const Cell cell = face.inside();
      if (face.role == FaceRole::sliding || kind_at(model, cell).material != material) continue;
      const auto span = std::ranges::upper_bound(spans, std::pair(cell.y, cell.x), {},
                                                 [](const Span& each) { return std::pair(each.y, each.end); });
      pockets[labels[span - spans.begin()]].push_back(&face);
    }
    for (const auto& [label, of_pocket] : pockets) balance_pocket(model, of_pocket);
  }
}

/// Every face of a fan's cells that has the same fluid beyond it. Between two fans the later one holds.
void add_fans(const Model& model, double time, std::vector<DrivenFace>& faces) {
  const auto fan_of = [&](int id) {
    const int region = model.palette().tag(id).fan_region;
    return region == no_region || model.loads().is_off(model.scene().regions[region]->name) ? no_region : region;
  };
  for (int y = 0; y < model.grid().rows; ++y) {
    model.map().for_each_stretch(y, [&](int begin, int end, const Around& ids) {
      for (const int direction : {east, north}) {
        const int other = toward(ids, direction);
        const int fan = std::max(fan_of(ids.centre), fan_of(other));
        const Kind& own = model.kinds()[ids.centre];
        const Kind& beyond = model.kinds()[other];
        if (fan == no_region || !own.is_fluid() || !beyond.is_fluid() || own.material != beyond.material) continue;
        const Region& region = *model.scene().regions[fan];
        for (int x = begin; x < end; ++x) {
          const double value = velocity_at(*std::get<Body>(region.fill).velocity, axis_of(direction), time,
                                           model.grid().middle_of_face({x, y}, direction), region.origin);
          faces.push_back({{x, y}, axis_of(direction), FaceRole::fan, 0, value});
        }
      }
    });
  }
}

}  // namespace

std::vector<DrivenFace> driven_faces(const Model& model, double time) {
  std::vector<DrivenFace> faces;
  add_edges(model, time, faces);
  balance_pockets(model, faces);
  add_fans(model, time, faces);
  return faces;
}

bool driven_faces_vary(const Scene& scene) {
  const auto varies = [](const std::optional<Velocity>& velocity) {
    return velocity && (velocity->u.varies() || velocity->v.varies());
  };
  const auto boundary_varies = [&](const Boundary& boundary) {
    return varies(boundary.velocity) || (boundary.open && boundary.surface.ambient->varies());
  };
  const auto region_varies = [&](const SharedRegion& region) {
    const auto* body = std::get_if<Body>(&region->fill);
    return body != nullptr && varies(body->velocity);
  };
  return std::ranges::any_of(scene.boundaries, boundary_varies) || std::ranges::any_of(scene.regions, region_varies);
}

void check_flow(const Model& model) {
  if (model.uses_laws()) {
    const auto varies = std::ranges::find_if(model.kinds(), [](const Kind& kind) { return kind.law.count > 0; });
    throw InputError(model.scene().domain.origin.says(
        varies != model.kinds().end()
            ? fmt::format("[flow] takes only constant materials, and \"{}\" melts or follows the temperature",
                          model.materials().names()[varies->material])
            : "[flow] takes a formula in x, y or T only for a velocity or a region's initial, and faces only with a "
              "constant h and no emissivity"));
  }
  if (std::ranges::none_of(model.kinds(), &Kind::is_fluid)) {
    throw InputError(model.scene().domain.origin.says(
        "[flow] has nothing to move, since no material on the grid has a viscosity. Give the fluid one, or use "
        "\"still air\", \"water\" or \"oil\""));
  }
  driven_faces(model, model.time());
}

void add_flow_warnings(const Model& model, std::vector<std::string>& warnings) {
  const Scene& scene = model.scene();
  std::set<std::pair<int, int>> touching;
  for (int y = 0; y < model.grid().rows; ++y) {
    model.map().for_each_stretch(y, [&](int, int, const Around& ids) {
      const Kind& own = model.kinds()[ids.centre];
      for (const int id : {ids.east, ids.north}) {
        const Kind& other = model.kinds()[id];
        if (own.is_fluid() && other.is_fluid() && own.material != other.material) {
          touching.insert(std::minmax(own.material, other.material));
        }
      }
    });
  }
  for (const auto& [first, second] : touching) {
    warnings.push_back(scene.domain.origin.says(
        fmt::format(R"(the fluids "{}" and "{}" touch. They do not mix: their border is a fixed wall that conducts)",
                    model.materials().names()[first], model.materials().names()[second])));
  }
  std::set<int> fans;
  for (int id = 0; id < model.palette().size(); ++id) fans.insert(model.palette().tag(id).fan_region);
  for (int n = 0; n < std::ssize(scene.regions); ++n) {
    const auto* body = std::get_if<Body>(&scene.regions[n]->fill);
    if (body != nullptr && body->velocity && !fans.contains(n)) {
      warnings.push_back(scene.regions[n]->origin.says("this fan moves nothing: none of its cells holds fluid"));
    }
  }
}

}  // namespace hearth
