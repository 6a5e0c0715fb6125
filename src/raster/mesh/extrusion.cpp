// Nodes lie on the levels between layers. Each takes half of the layer behind it and half of the one before it.

#include "raster/mesh/extrusion.hpp"

#include <array>
#include <numeric>

#include "device/cpu/threads.hpp"
#include "raster/mesh/groups.hpp"

namespace hearth {
namespace {

/// How the sections on the two sides of a level are joined. Their nodes are numbered on from the first to the second,
/// as members. Those that touch with no contact between them become one node of the level.
class Joint {
 public:
  /// A side that is past the domain is null.
  Joint(const MeshPlan& plan, std::array<const Section*, 2> sides) : plan_(plan), sides_(sides) {
    second_ = sides[0] != nullptr ? sides[0]->lists.node_count() : 0;
    std::vector<int> parents(second_ + (sides[1] != nullptr ? sides[1]->lists.node_count() : 0));
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](int member) {
      while (parents[member] != member) member = parents[member] = parents[parents[member]];
      return member;
    };
    find_contacts();
    for (int corner = 0; corner < plan.cut.half_edges(); ++corner) {
      const int a = member_at(0, corner);
      const int b = member_at(1, corner);
      if (a == no_member && b == no_member) continue;
      if (a != no_member && b != no_member && contacts_[plan.cut.patch_of(corner)] == 0) {
        const auto [low, high] = std::minmax({root_of(a), root_of(b)});
        parents[high] = low;
      } else {
        surface_corners_.push_back(corner);
      }
    }
    nodes.resize(parents.size());
    for (int member = 0; member < std::ssize(parents); ++member) {
      nodes[member] = root_of(member) == member ? count++ : nodes[root_of(member)];
    }
  }

  /// The first of a side's members.
  [[nodiscard]] int first_member(int side) const { return side * second_; }
  [[nodiscard]] int node_of(int side, int section_node) const { return nodes[first_member(side) + section_node]; }

  /// `beyond` holds the joints at the far ends of the two layers, and `firsts` the first nodes of all three levels.
  [[nodiscard]] NodeLists write_level(int level, std::span<const double> lines, std::array<const Joint*, 2> beyond,
                                      const int* firsts) const {
    const Groups members(count, [&](auto add) {
      for (int member = 0; member < std::ssize(nodes); ++member) add(nodes[member], member);
    });
    const Groups surfaces(count, [&](auto add) {
      for (const int corner : surface_corners_) {
        for (const int side : {0, 1}) {
          if (member_at(side, corner) != no_member) add(nodes[member_at(side, corner)], 2 * corner + side);
        }
      }
    });
    NodeWriter writer(plan_.kinds, count, count / 4 * 25);
    for (int node = 0; node < count; ++node) {
      for (const int member : members.of(node)) {
        const int side = member < second_ ? 0 : 1;
        const int own = member - first_member(side);
        const Location at = sides_[side]->lists.nodes[own].at;
        if (member == members.of(node).front()) writer.begin_node({at.x, at.y, lines[level]});
        const int layer = level - 1 + side;
        const int across = firsts[2 * side - 1] + beyond[side]->node_of(1 - side, own);
        add_half_layer(side, own, {layer, lines[layer + 1] - lines[layer], *firsts, across}, writer);
      }
      for (const int entry : surfaces.of(node)) add_surface(entry % 2, entry / 2, level, *firsts, writer);
    }
    return std::move(writer).lists();
  }

  std::vector<int> nodes;  // of each member
  int count = 0;
  std::set<int> acting_contacts;

 private:
  static constexpr int no_member = Triangulation::none;

  struct HalfLayer {
    int layer;
    double depth;    // of the whole layer
    int first_node;  // of this level
    int across;      // the node at the layer's other end
  };

  [[nodiscard]] int member_at(int side, int corner) const {
    const int node = sides_[side] != nullptr ? sides_[side]->triangles[corner / 3].nodes[corner % 3] : no_member;
    return node == no_member ? no_member : first_member(side) + node;
  }

  void find_contacts() {
    ContactFinder finder(plan_.scene, plan_.stack);
    const auto cover = [&](int side, std::size_t patch) {
      return sides_[side] != nullptr ? sides_[side]->covers[patch] : RegionStack::outside;
    };
    const auto is_body = [&](int side, std::size_t patch) {
      return sides_[side] != nullptr && plan_.kinds[sides_[side]->kinds[patch]].is_body();
    };
    contacts_.resize((sides_[0] != nullptr ? sides_[0] : sides_[1])->covers.size());
    for (std::size_t patch = 0; patch < contacts_.size(); ++patch) {
      const int contact = finder.between(cover(0, patch), cover(1, patch));
      if (contact == no_contact || !(is_body(0, patch) || is_body(1, patch))) continue;
      contacts_[patch] = plan_.scene.contacts[contact].resistance;
      acting_contacts.insert(contact);
    }
  }

  void add_half_layer(int side, int own, const HalfLayer& half, NodeWriter& writer) const {
    const NodeLists& lists = sides_[side]->lists;
    const double depth = half.depth / 2;
    for (const auto& [area, kind] : lists.parts_of(own)) {
      writer.add_part(kind, area * depth);
      writer.add_conduction(half.across, {kind, {0, 0, area / half.depth}});
    }
    for (const NodeLink& link : lists.links_of(own)) {
      if (node_of(side, link.to) == node_of(side, own)) continue;
      const int to = half.first_node + node_of(side, link.to);
      writer.add_link(to, link.conductance * depth);
      for (const auto& [kind, shape] : lists.shares_of(link))
        writer.add_conduction(to, {kind, {shape[along_x] * depth, shape[along_y] * depth}});
    }
    for (const NodeFacet& facet : lists.facets_of(own)) {
      writer.add_facet({facet.area * depth, facet.contact, facet.outside, 0, facet.edge, half.layer});
    }
    writer.note_contact(lists.nodes[own].contact);
  }

  /// Where surroundings or a contact lie across the level from a corner of the body.
  void add_surface(int side, int corner, int level, int first_node, NodeWriter& writer) const {
    const double area = plan_.area_at(corner);
    const double contact = contacts_[plan_.cut.patch_of(corner)];
    if (const int other = member_at(1 - side, corner); other != no_member) {
      if (nodes[other] != nodes[member_at(side, corner)]) writer.add_link(first_node + nodes[other], area / contact);
      return writer.note_contact(contact);
    }
    const Section* beyond = sides_[1 - side];
    const KindId outside = beyond != nullptr ? beyond->triangles[corner / 3].kind : past_the_domain_;
    writer.add_facet({area, contact, outside, std::int8_t(2 * side - 1), corner, level - 1 + side});
  }

  const MeshPlan& plan_;
  std::array<const Section*, 2> sides_;
  KindId past_the_domain_ = plan_.kind_beyond(sides_[0] == nullptr ? Side::back : Side::front, 0);
  int second_ = 0;
  std::vector<double> contacts_;  // for each patch
  std::vector<int> surface_corners_;
};

}  // namespace

void extrude(const MeshPlan& plan, const std::vector<Section>& sections, Mesh& mesh) {
  // All levels within a slab have the same joint.
  const int layers = int(mesh.layers.size());
  std::vector<std::array<const Section*, 2>> pairs;
  std::vector<int> joint_of;  // each level
  for (int level = 0; level <= layers; ++level) {
    const std::array sides{level > 0 ? &sections[mesh.layers[level - 1].section] : nullptr,
                           level < layers ? &sections[mesh.layers[level].section] : nullptr};
    if (pairs.empty() || pairs.back() != sides) pairs.push_back(sides);
    joint_of.push_back(int(pairs.size()) - 1);
  }
  std::vector<std::optional<Joint>> joints(pairs.size());
  cpu::for_each_in_parallel(int(pairs.size()), [&](int n) { joints[n].emplace(plan, pairs[n]); });

  std::vector<int> numberings;
  for (const std::optional<Joint>& joint : joints) {
    numberings.push_back(int(mesh.numbers.size()));
    mesh.numbers.insert(mesh.numbers.end(), joint->nodes.begin(), joint->nodes.end());
    mesh.acting_contacts.insert(joint->acting_contacts.begin(), joint->acting_contacts.end());
  }
  const auto joint_at = [&](int level) { return &*joints[joint_of[std::clamp(level, 0, layers)]]; };
  std::vector<int> firsts{0};
  for (int level = 0; level <= layers; ++level) firsts.push_back(firsts.back() + joint_at(level)->count);
  for (int layer = 0; layer < layers; ++layer) {
    for (const int end : {0, 1}) {
      mesh.layers[layer].first_node[end] = firsts[layer + end];
      mesh.layers[layer].numbering[end] =
          numberings[joint_of[layer + end]] + joint_at(layer + end)->first_member(1 - end);
    }
  }

  std::vector<NodeLists> levels(layers + 1);
  cpu::for_each_in_parallel(layers + 1, [&](int level) {
    levels[level] = joint_at(level)->write_level(level, mesh.lines[along_z], {joint_at(level - 1), joint_at(level + 1)},
                                                 &firsts[level]);
  });
  static_cast<NodeLists&>(mesh) = concatenated(std::move(levels));
}

}  // namespace hearth
