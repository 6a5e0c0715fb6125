#include "raster/mesh.hpp"

#include <numbers>
#include <numeric>

#include "geometry/triangulation.hpp"
#include "raster/edges.hpp"

namespace hearth {
namespace {

constexpr int none = Triangulation::none;

/// Groups the numbers from 0 by their keys, which are below `count`. Group n is `members` from `first[n]` on.
struct Groups {
  std::vector<int> first;
  std::vector<int> members;

  /// `list(add)` calls `add(key, number)` for all of them.
  template <class List>
  Groups(int count, List list) : first(count + 2) {
    list([&](int key, int) { ++first[key + 2]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    members.resize(first.back());
    list([&](int key, int number) { members[first[key + 1]++] = number; });
    first.pop_back();
  }
};

class MeshMaker {
 public:
  MeshMaker(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette)
      : scene_(scene), grid_(grid), stack_(stack), maker_(maker), palette_(palette), contacts_(scene, stack) {}

  Mesh mesh() && {
    find_covers();
    make_triangles();
    for (const Point& point : cut_.points()) mesh_.points.push_back({point.x * metres_, point.y * metres_});
    for (const Axis axis : {along_x, along_y}) {
      for (const double line : (*grid_.lines)[axis]) mesh_.lines[axis].push_back(line * metres_);
    }
    const int count = number_nodes();
    const Groups corners(count, [&](auto add) {
      for (int edge = 0; edge < cut_.half_edges(); ++edge) {
        if (is_body(edge)) add(node_at(edge), edge);
      }
    });
    mesh_.nodes.reserve(count + 1);
    mesh_.links.reserve(std::size_t(count) * 17 / 4);
    for (int node = 0; node < count; ++node) {
      add_node(std::span(corners.members).subspan(corners.first[node], corners.first[node + 1] - corners.first[node]));
    }
    begin_node({});
    list_by_cell();
    return std::move(mesh_);
  }

 private:
  // A half edge also stands for its triangle, and for the corner at which it starts.
  [[nodiscard]] int cover_of(int edge) const {
    return edge == none ? RegionStack::outside : covers_[cut_.patch_of(edge)];
  }
  [[nodiscard]] KindId kind_of(int edge) const { return mesh_.triangles[edge / 3].kind; }
  [[nodiscard]] bool is_body(int edge) const { return edge != none && palette_.kinds()[kind_of(edge)].is_body(); }
  [[nodiscard]] int& node_at(int edge) { return mesh_.triangles[edge / 3].nodes[edge % 3]; }
  [[nodiscard]] Location start_of(int edge) const { return mesh_.points[cut_.origin(edge)]; }
  static int next(int edge) { return Triangulation::next(edge); }
  static int previous(int edge) { return Triangulation::previous(edge); }

  /// Each patch has the cover of a point inside it.
  void find_covers() {
    const std::vector<Point> middles = cut_.find_patches();
    std::vector<int> from_the_left(middles.size());
    std::iota(from_the_left.begin(), from_the_left.end(), 0);
    const auto x_of = [&](int patch) { return middles[patch].x; };
    std::ranges::sort(from_the_left, {}, x_of);
    covers_.assign(middles.size(), stack_.bare_cover());
    mesh_.regions_with_area.resize(contours_.size());
    for (int region = 0; region < std::ssize(contours_); ++region) {
      const Rect bounds = bounds_of(contours_[region].points);
      for (auto patch = std::ranges::lower_bound(from_the_left, bounds.x0, {}, x_of);
           patch != from_the_left.end() && x_of(*patch) <= bounds.x1; ++patch) {
        const Point middle = middles[*patch];
        if (middle.y < bounds.y0 || middle.y > bounds.y1 || !contours_[region].contains(middle)) continue;
        covers_[*patch] = stack_.laid_over(covers_[*patch], *scene_.regions[region], region);
        mesh_.regions_with_area[region] = true;
      }
    }
  }

  void make_triangles() {
    std::vector<KindId> kinds;
    std::vector<double> anisotropies;
    std::vector<int> labels;
    for (const int cover : covers_) {
      const KindId id = kinds.emplace_back(maker_.kind_of(cover));
      const Kind& kind = palette_.kinds()[id];
      anisotropies.push_back(kind.is_body() ? kind.resistivity[along_y] / kind.resistivity[along_x] : 1);
      labels.push_back(kind.is_body() ? kind.material : -1 - id);
      palette_.count(id, 1, 0);
    }
    cut_.refine_at_corners(labels, Grading(scene_.domain));
    cut_.improve(std::move(anisotropies));
    mesh_.triangles.reserve(cut_.half_edges() / 3);
    for (int first = 0; first < cut_.half_edges(); first += 3) {
      mesh_.triangles.push_back({{cut_.origin(first), cut_.origin(first + 1), cut_.origin(first + 2)},
                                 {none, none, none},
                                 kinds[cut_.patch_of(first)]});
    }
  }

  /// On the far side of an edge of the body; 0 if there is no contact.
  double contact_at(int edge) {
    if (!cut_.is_fixed(edge) || scene_.contacts.empty()) return 0;
    const int contact = contacts_.between(cover_of(edge), cover_of(cut_.twin(edge)));
    if (contact == no_contact) return 0;
    mesh_.acting_contacts.insert(contact);
    return scene_.contacts[contact].resistance;
  }
  bool is_continuous(int edge) { return is_body(cut_.twin(edge)) && contact_at(edge) == 0; }

  /// The corners round a point share a node as far as no contact or surface comes between them. Parts that touch only
  /// at a point thus exchange no heat. Returns the number of nodes.
  int number_nodes() {
    const Groups by_point(int(mesh_.points.size()), [&](auto add) {
      for (int edge = 0; edge < cut_.half_edges(); ++edge) add(cut_.origin(edge), edge);
    });
    int count = 0;
    for (const int seed : by_point.members) {
      if (!is_body(seed) || node_at(seed) != none) continue;
      node_at(seed) = count;
      for (int edge = seed; is_continuous(previous(edge)) && node_at(cut_.twin(previous(edge))) == none;) {
        node_at(edge = cut_.twin(previous(edge))) = count;
      }
      for (int edge = seed; is_continuous(edge) && node_at(next(cut_.twin(edge))) == none;) {
        node_at(edge = next(cut_.twin(edge))) = count;
      }
      ++count;
    }
    return count;
  }

  /// Across the plane: the thickness, or a ring's circumference.
  [[nodiscard]] double depth_at(double x) const {
    return grid_.metric.is_axisymmetric ? 2 * std::numbers::pi * x : grid_.metric.spacing[along_z];
  }

  void begin_node(Location at) {
    mesh_.nodes.push_back({at, int(mesh_.parts.size()), int(mesh_.links.size()), int(mesh_.facets.size())});
  }

  void add_node(std::span<const int> corners) {
    begin_node(start_of(corners.front()));
    for (const int corner : corners) {
      add_part(corner);
      for (const auto& [edge, other] :
           {std::pair(corner, next(corner)), std::pair(previous(corner), previous(corner))}) {
        add_conduction(edge, node_at(other));
        if (!is_continuous(edge)) add_surface(edge, corner, other);
      }
    }
  }

  /// Rounding may leave the thinnest triangles with none.
  [[nodiscard]] double twice_the_area(int edge) const {
    const Corners corners = Triangles{.points = mesh_.points.data()}.corners_of(mesh_.triangles[edge / 3]);
    const double size = std::abs(corners.at[1].x - corners.at[0].x) + std::abs(corners.at[1].y - corners.at[0].y);
    return std::max(corners.twice_the_area(), size * metres_ * tolerance_ / 1e8);
  }

  /// The part of the triangle that is nearer to this corner than to the others. An obtuse one is shared as a right one
  /// is (Meyer, Desbrun, Schröder and Barr 2003).
  void add_part(int corner) {
    const Location a = start_of(corner);
    const Location b = start_of(next(corner));
    const Location c = start_of(previous(corner));
    const auto dot = [](Location at, Location p, Location q) {
      return (p.x - at.x) * (q.x - at.x) + (p.y - at.y) * (q.y - at.y);
    };
    const double twice = twice_the_area(corner);
    const double area = dot(a, b, c) <= 0 ? twice / 4
                        : dot(b, a, c) <= 0 || dot(c, a, b) <= 0
                            ? twice / 8
                            : (dot(a, b, b) * dot(c, a, b) + dot(a, c, c) * dot(b, a, c)) / twice / 8;
    const double volume = area * depth_at((a.x + std::min({a.x, b.x, c.x}) + std::max({a.x, b.x, c.x})) / 3);
    entry_of(mesh_.parts, mesh_.nodes.back().first_part, &NodePart::kind, kind_of(corner)).volume += volume;
    palette_.count(kind_of(corner), 0, volume / grid_.metric.unit_volume());
  }

  /// The triangle's conductance between the ends of one edge:  −k ∇φ_i · ∇φ_j × volume.
  void add_conduction(int edge, int to) {
    const Location a = start_of(edge);
    const Location b = start_of(next(edge));
    const Location apex = start_of(previous(edge));
    double shape[] = {(a.y - apex.y) * (b.y - apex.y), (a.x - apex.x) * (b.x - apex.x)};
    if (shape[along_x] == 0 && shape[along_y] == 0) return;  // a whole cell's diagonal
    const double scale = depth_at((a.x + b.x + apex.x) / 3) / (2 * twice_the_area(edge));
    const Kind& kind = palette_.kinds()[kind_of(edge)];
    NodeLink& link = entry_of(mesh_.links, mesh_.nodes.back().first_link, &NodeLink::to, to);
    if (kind.law.count == 0) {
      link.conductance +=
          scale * (shape[along_x] / kind.resistivity[along_x] + shape[along_y] / kind.resistivity[along_y]);
      return;
    }
    const int side = link.kinds[0] == 0 || link.kinds[0] == kind_of(edge) ? 0 : 1;
    link.kinds[side] = kind_of(edge);
    for (const Axis axis : {along_x, along_y}) link.shapes[side][axis] += scale * shape[axis];
  }

  /// For the half of an edge that is at `corner`, if surroundings or a contact lie beyond it.
  void add_surface(int edge, int corner, int other_end) {
    const Location own = start_of(corner);
    const Location other = start_of(other_end);
    const double area = std::hypot(other.x - own.x, other.y - own.y) / 2 * depth_at((2 * own.x + other.x) / 3);
    const double contact = contact_at(edge);
    const int beyond = cut_.twin(edge);
    Node& node = mesh_.nodes.back();
    if (is_body(beyond)) {
      const int to = node_at(edge == corner ? next(beyond) : beyond);
      if (to != node_at(corner))
        entry_of(mesh_.links, node.first_link, &NodeLink::to, to).conductance += area / contact;
      node.contact = std::max(node.contact, float(contact));
      return;
    }
    const KindId outside = beyond == none ? boundary_at(edge) : kind_of(beyond);
    if (outside == 0 || area == 0) return;
    mesh_.facets.push_back({area, contact, outside, edge});
    node.is_held = node.is_held || (palette_.kinds()[outside].role == Role::held && contact == 0);
  }

  KindId boundary_at(int edge) {
    const Point a = cut_.start_of(edge);
    const Point b = cut_.start_of(next(edge));
    const Side side = a.x == b.x ? (b.y > a.y ? Side::right : Side::left) : (b.x > a.x ? Side::bottom : Side::top);
    const int boundary = boundary_on(scene_, side, is_upright(side) ? (a.y + b.y) / 2 : (a.x + b.x) / 2);
    if (boundary == no_boundary) return 0;
    const KindId kind = maker_.kind_of(scene_.boundaries[boundary]);
    palette_.count(kind, 1, 0);
    return kind;
  }

  /// The newest node's entry with this key, which is added if need be.
  template <class Entry, class Key>
  static Entry& entry_of(std::vector<Entry>& list, int first, Key Entry::* member, Key key) {
    const auto found = std::ranges::find(list.begin() + first, list.end(), key, member);
    Entry& entry = found != list.end() ? *found : list.emplace_back();
    entry.*member = key;
    return entry;
  }

  void list_by_cell() {
    // The cells that start at or before each point, and that end at or after it.
    std::vector<std::array<Cell, 2>> cells_of;
    cells_of.reserve(cut_.points().size());
    for (const Point& point : cut_.points()) {
      const Point at = grid_.indices_at(point);
      cells_of.push_back(
          {{{int(std::floor(at.x)), int(std::floor(at.y))}, {int(std::ceil(at.x)), int(std::ceil(at.y))}}});
    }
    Groups by_cell(int(grid_.cells()), [&](auto add) {
      for (int n = 0; n < std::ssize(mesh_.triangles); ++n) {
        Cell low{grid_.columns, grid_.rows};
        Cell high;
        for (const int point : mesh_.triangles[n].points) {
          low = {std::min(low.x, cells_of[point][0].x), std::min(low.y, cells_of[point][0].y)};
          high = {std::max(high.x, cells_of[point][1].x), std::max(high.y, cells_of[point][1].y)};
        }
        for (int y = low.y; y < high.y; ++y) {
          for (int x = low.x; x < high.x; ++x) add(y * grid_.columns + x, n);
        }
      }
    });
    mesh_.first_in_cell = std::move(by_cell.first);
    mesh_.in_cell = std::move(by_cell.members);
  }

  const Scene& scene_;
  const Grid& grid_;
  RegionStack& stack_;
  KindMaker& maker_;
  Palette& palette_;
  ContactFinder contacts_;
  double metres_ = metres_per(scene_.domain.unit);
  double tolerance_ = Grading(scene_.domain).tolerance;
  std::vector<Contour> contours_ = contours_of(scene_);
  Triangulation cut_{grid_, contours_, tolerance_};
  std::vector<int> covers_;  // for each patch
  Mesh mesh_;
};

}  // namespace

Mesh make_mesh(const Scene& scene, const Grid& grid, RegionStack& stack, KindMaker& maker, Palette& palette) {
  return MeshMaker(scene, grid, stack, maker, palette).mesh();
}

}  // namespace hearth
