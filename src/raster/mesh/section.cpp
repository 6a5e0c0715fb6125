#include "raster/mesh/section.hpp"

#include <numbers>

#include "raster/edges.hpp"
#include "raster/mesh/groups.hpp"

namespace hearth {
namespace {

constexpr int no_edge = Triangulation::none;

int next_edge(int edge) { return Triangulation::next(edge); }
int previous_edge(int edge) { return Triangulation::previous(edge); }

class SectionMaker {
 public:
  SectionMaker(const MeshPlan& plan, Section& section) : plan_(plan), section_(section) {}

  void make() {
    section_.triangles.reserve(cut_.half_edges() / 3);
    for (int first = 0; first < cut_.half_edges(); first += 3) {
      section_.triangles.push_back({{cut_.origin(first), cut_.origin(first + 1), cut_.origin(first + 2)},
                                    {no_edge, no_edge, no_edge},
                                    section_.kinds[cut_.patch_of(first)]});
    }
    const int count = number_nodes();
    const Groups corners(count, [&](auto add) {
      for (int edge = 0; edge < cut_.half_edges(); ++edge) {
        if (is_body(edge)) add(node_at(edge), edge);
      }
    });
    NodeWriter writer(plan_.kinds, count, count / 4 * 17);
    for (int node = 0; node < count; ++node) add_node(corners.of(node), writer);
    section_.lists = std::move(writer).lists();
  }

 private:
  [[nodiscard]] int cover_of(int edge) const {
    return edge == no_edge ? RegionStack::outside : section_.covers[cut_.patch_of(edge)];
  }
  [[nodiscard]] KindId kind_of(int edge) const { return section_.triangles[edge / 3].kind; }
  [[nodiscard]] bool is_body(int edge) const { return edge != no_edge && plan_.kinds[kind_of(edge)].is_body(); }
  [[nodiscard]] int& node_at(int edge) { return section_.triangles[edge / 3].nodes[edge % 3]; }

  /// On the far side of an edge of the body; 0 if there is no contact.
  double contact_at(int edge) {
    if (!cut_.is_fixed(edge) || plan_.scene.contacts.empty()) return 0;
    const int contact = contacts_.between(cover_of(edge), cover_of(cut_.twin(edge)));
    if (contact == no_contact) return 0;
    section_.acting_contacts.insert(contact);
    return plan_.scene.contacts[contact].resistance;
  }
  bool is_continuous(int edge) { return is_body(cut_.twin(edge)) && contact_at(edge) == 0; }

  /// The corners round a point share a node as far as no contact or surface comes between them. Parts that touch only
  /// at a point thus exchange no heat. Returns the number of nodes.
  int number_nodes() {
    const Groups by_point(int(plan_.points.size()), [&](auto add) {
      for (int edge = 0; edge < cut_.half_edges(); ++edge) {
        if (is_body(edge)) add(cut_.origin(edge), edge);
      }
    });
    int count = 0;
    for (const int seed : by_point.members) {
      if (node_at(seed) != no_edge) continue;
      node_at(seed) = count;
      for (int edge = seed; is_continuous(previous_edge(edge)) && node_at(cut_.twin(previous_edge(edge))) == no_edge;) {
        node_at(edge = cut_.twin(previous_edge(edge))) = count;
      }
      for (int edge = seed; is_continuous(edge) && node_at(next_edge(cut_.twin(edge))) == no_edge;) {
        node_at(edge = next_edge(cut_.twin(edge))) = count;
      }
      ++count;
    }
    return count;
  }

  /// Across the plane: the thickness, or a ring's circumference.
  [[nodiscard]] double depth_at(double x) const {
    const Metric& metric = plan_.grid.metric;
    return metric.is_axisymmetric ? 2 * std::numbers::pi * x : metric.has_depth() ? 1 : metric.spacing[along_z];
  }

  void add_node(std::span<const int> corners, NodeWriter& writer) {
    writer.begin_node(plan_.start_of(corners.front()));
    for (const int corner : corners) {
      const double own = plan_.start_of(corner).x;
      const auto [low, high] =
          std::minmax({own, plan_.start_of(next_edge(corner)).x, plan_.start_of(previous_edge(corner)).x});
      writer.add_part(kind_of(corner), plan_.area_at(corner) * depth_at((own + low + high) / 3));
      for (const auto& [edge, other] :
           {std::pair(corner, next_edge(corner)), std::pair(previous_edge(corner), previous_edge(corner))}) {
        add_conduction(edge, node_at(other), writer);
        if (!is_continuous(edge)) add_surface(edge, corner, other, writer);
      }
    }
  }

  /// The triangle's conductance between the ends of one edge:  −k ∇φ_i · ∇φ_j × volume.
  void add_conduction(int edge, int to, NodeWriter& writer) const {
    const Location a = plan_.start_of(edge);
    const Location b = plan_.start_of(next_edge(edge));
    const Location apex = plan_.start_of(previous_edge(edge));
    const double shape[] = {(a.y - apex.y) * (b.y - apex.y), (a.x - apex.x) * (b.x - apex.x)};
    if (shape[along_x] == 0 && shape[along_y] == 0) return;  // a whole cell's diagonal
    const double scale = depth_at((a.x + b.x + apex.x) / 3) / (2 * plan_.twice_the_area(edge));
    writer.add_conduction(to, {kind_of(edge), {scale * shape[along_x], scale * shape[along_y]}});
  }

  /// For the half of an edge that is at `corner`, if surroundings or a contact lie beyond it.
  void add_surface(int edge, int corner, int other_end, NodeWriter& writer) {
    const Location own = plan_.start_of(corner);
    const Location other = plan_.start_of(other_end);
    const double area = std::hypot(other.x - own.x, other.y - own.y) / 2 * depth_at((2 * own.x + other.x) / 3);
    const double contact = contact_at(edge);
    const int beyond = cut_.twin(edge);
    if (!is_body(beyond)) {
      return writer.add_facet({area, contact, beyond == no_edge ? boundary_at(edge) : kind_of(beyond), 0, edge});
    }
    const int to = node_at(edge == corner ? next_edge(beyond) : beyond);
    if (to != node_at(corner)) writer.add_link(to, area / contact);
    writer.note_contact(contact);
  }

  [[nodiscard]] KindId boundary_at(int edge) const {
    const Point a = cut_.start_of(edge);
    const Point b = cut_.start_of(next_edge(edge));
    const Side side = a.x == b.x ? (b.y > a.y ? Side::right : Side::left) : (b.x > a.x ? Side::bottom : Side::top);
    return plan_.kind_beyond(side, is_upright(side) ? (a.y + b.y) / 2 : (a.x + b.x) / 2);
  }

  const MeshPlan& plan_;
  Section& section_;
  const Triangulation& cut_ = plan_.cut;
  ContactFinder contacts_{plan_.scene, plan_.stack};
};

}  // namespace

double MeshPlan::twice_the_area(int edge) const {
  const int first = edge / 3 * 3;
  const Corners corners{{start_of(first), start_of(first + 1), start_of(first + 2)}};
  const double size = std::abs(corners.at[1].x - corners.at[0].x) + std::abs(corners.at[1].y - corners.at[0].y);
  const double domain = std::max(points[grid.columns].x, points[std::size_t(grid.columns + 1) * grid.rows].y);
  return std::max(corners.twice_the_area(), 1e-16 * size * domain);
}

// An obtuse triangle is shared as a right one is (Meyer, Desbrun, Schröder and Barr 2003).
double MeshPlan::area_at(int corner) const {
  const Location a = start_of(corner);
  const Location b = start_of(next_edge(corner));
  const Location c = start_of(previous_edge(corner));
  const auto dot = [](Location at, Location p, Location q) {
    return (p.x - at.x) * (q.x - at.x) + (p.y - at.y) * (q.y - at.y);
  };
  const double twice = twice_the_area(corner);
  if (dot(a, b, c) <= 0) return twice / 4;
  if (dot(b, a, c) <= 0 || dot(c, a, b) <= 0) return twice / 8;
  return (dot(a, b, b) * dot(c, a, b) + dot(a, c, c) * dot(b, a, c)) / twice / 8;
}

KindId MeshPlan::kind_beyond(Side side, double along) const {
  const int boundary = boundary_on(scene, side, along);
  return boundary == no_boundary ? 0 : boundary_kinds[boundary];
}

void make_section(const MeshPlan& plan, Section& section) { SectionMaker(plan, section).make(); }

}  // namespace hearth
