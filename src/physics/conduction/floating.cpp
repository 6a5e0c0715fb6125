#include "physics/conduction/floating.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "kernels/physics.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

/// Cells of the body side by side in one row, as a member of a union-find forest.
struct Segment {
  Span span;
  int parent = 0;
  bool tied = false;
  double net_power = 0;
  double gross_power = 0;

  void add(double power) {
    net_power += power;
    gross_power += std::abs(power);
  }
};

int root_of(std::vector<Segment>& segments, int i) {
  while (segments[i].parent != i) i = segments[i].parent = segments[segments[i].parent].parent;
  return i;
}

void add_row(const Model& model, int y, std::vector<Segment>& segments) {
  const VaryingConduction physics{model.conduction()};
  const Metric& metric = physics.metric;
  model.map().for_each_stretch(y, [&](int begin, int end, const Around& kinds) {
    const Kind& kind = model.kinds()[kinds.centre];
    if (!kind.is_body()) return;
    if (!model.kinds()[kinds.west].is_body()) segments.push_back({{y, begin, end}, int(segments.size())});
    Segment& segment = segments.back();
    segment.span.end = end;
    // `size` is the first cell's.
    const auto add_power = [&](const Load& load, double size, const auto& location_of) {
      const int stride = load.formula == 0 ? end - begin : 1;
      for (int x = begin; x < end; x += stride) {
        segment.add(physics.laws.value(load, physics.loads, location_of(Cell{x, y})) * size *
                    metric.weight(x, x + stride) / metric.weight(begin));
      }
    };
    for (const Load& power : {kind.power, kind.local_power}) {
      add_power(power, metric.volume({begin, y}), [&](Cell cell) { return physics.centre_of(cell); });
    }
    segment.tied = segment.tied || model.loads().follows_temperature(kind.local_power);
    for (int direction = 0; direction < metric.faces(); ++direction) {
      const Kind& other = model.kinds()[toward(kinds, direction)];
      segment.tied = segment.tied || other.ties();
      add_power(other.flux, other.outline_share[axis_of(direction)] * metric.area({begin, y}, direction),
                [&](Cell cell) { return physics.middle_of({cell, direction, kind, other}); });
    }
  });
}

/// Each node of a fitted grid is a segment of one row.
std::vector<Segment> segments_of_nodes(const Model& model) {
  const Nodes nodes = model.mesh_field({}).nodes;
  std::vector<Segment> segments;
  for (int n = 0; n < nodes.count; ++n) {
    Segment& segment = segments.emplace_back(Segment{{0, n, n + 1}, n});
    const auto add_power = [&](const Load& load, double size) {
      segment.add(size * nodes.laws.value(load, nodes.loads, nodes.nodes[n].at));
    };
    nodes.for_each_part(n, [&](const Kind& kind, double volume) {
      for (const Load& power : {kind.power, kind.local_power}) add_power(power, volume);
      segment.tied = segment.tied || model.loads().follows_temperature(kind.local_power);
    });
    nodes.for_each_facet(n, [&](const NodeFacet& facet) {
      add_power(nodes.palette[facet.outside].flux, facet.area);
      segment.tied = segment.tied || nodes.palette[facet.outside].ties();
    });
    for (int i = nodes.nodes[n].first_link; i < nodes.nodes[n + 1].first_link; ++i) {
      if (nodes.links[i].to < n) segments[root_of(segments, n)].parent = root_of(segments, nodes.links[i].to);
    }
  }
  return segments;
}

/// The root of each piece holds the totals of all its segments.
std::vector<Segment> connected_segments(const Model& model) {
  std::vector<Segment> segments = model.mesh() ? segments_of_nodes(model) : std::vector<Segment>();
  std::vector<int> first_of_row{0};
  const auto join_rows = [&](int earlier, int y) {
    if (earlier < 0) return;
    for (int other = first_of_row[earlier], here = first_of_row[y];
         other < first_of_row[earlier + 1] && here < first_of_row[y + 1];) {
      const Span a = segments[other].span;
      const Span b = segments[here].span;
      if (a.begin < b.end && b.begin < a.end) segments[root_of(segments, here)].parent = root_of(segments, other);
      ++(a.end < b.end ? other : here);
    }
  };
  for (int y = 0; y < model.map().rows(); ++y) {
    add_row(model, y, segments);
    first_of_row.push_back(int(segments.size()));
    join_rows(y - 1, y);
    if (model.grid().has_depth()) join_rows(y - model.grid().metric.layer_rows, y);
  }
  for (int i = 0; i < int(segments.size()); ++i) {
    Segment& root = segments[root_of(segments, i)];
    if (&root == &segments[i]) continue;
    root.tied = root.tied || segments[i].tied;
    root.net_power += segments[i].net_power;
    root.gross_power += segments[i].gross_power;
  }
  return segments;
}

/// True, at a glance, of a body with a tied edge and no holes but tied ones. Any piece of it must border one.
bool is_surely_tied(const Model& model) {
  if (model.scene().domain.faces) return true;
  if (model.mesh()) return false;
  bool any_tied = false;
  const Rows rows = model.grid().with_neighbours(model.grid().all_rows());
  for (int y = rows.begin; y < rows.end; ++y) {
    const int ring = model.grid().is_ring_row(y) ? 0 : 1;  // corners touch no cell
    int begin = -1;
    for (const Run& run : model.map().row(y)) {
      const Kind& kind = model.kinds()[run.value];
      const bool is_inside = run.end > 0 && begin < model.grid().columns;
      if (is_inside && ring == 1 && !kind.is_body() && !kind.ties()) return false;
      any_tied = any_tied || (kind.ties() && (is_inside || ring == 1));
      begin = run.end;
    }
  }
  return any_tied;
}

InputError no_steady_state(const Model& model, const Piece& piece, double watts) {
  const Span& span = piece[piece.size() / 2];
  Point3 middle = model.mesh() ? model.point_of_node(span.begin) : model.grid().centre_of({span.begin, span.y});
  if (!model.mesh()) middle.x = model.grid().coordinate_at(along_x, (span.begin + span.end) / 2.0);
  return InputError(model.scene().domain.origin.says(
      fmt::format("there is no steady state: the piece of the body at ({:g}, {:g}{}) {} {} {:g} W and is tied to no "
                  "held or ambient "
                  "temperature. Give it a boundary or surroundings with one, or run to a time",
                  middle.x, middle.y, model.grid().has_depth() ? fmt::format(", {:g}", middle.z) : "",
                  name_of(model.scene().domain.unit), watts > 0 ? "gains" : "loses", std::abs(watts))));
}

}  // namespace

std::vector<Piece> floating_pieces(const Model& model) {
  if (is_surely_tied(model)) return {};
  std::vector<Segment> segments = connected_segments(model);
  std::map<int, Piece> by_root;
  for (int i = 0; i < int(segments.size()); ++i) {
    if (const int root = root_of(segments, i); !segments[root].tied) by_root[root].push_back(segments[i].span);
  }
  std::vector<Piece> pieces;
  for (auto& [index, piece] : by_root) {
    const Segment& root = segments[index];
    if (std::abs(root.net_power) > 1e-11 * root.gross_power) throw no_steady_state(model, piece, root.net_power);
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

bool has_floating_part(const Model& model) {
  if (is_surely_tied(model)) return false;
  const std::vector<Segment> segments = connected_segments(model);
  int pieces = 0;
  bool any_floats = false;
  for (int i = 0; i < int(segments.size()); ++i) {
    if (segments[i].parent != i) continue;
    ++pieces;
    any_floats = any_floats || !segments[i].tied;
  }
  return any_floats && pieces > 1;
}

}  // namespace hearth
