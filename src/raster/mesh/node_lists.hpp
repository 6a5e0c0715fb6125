#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kernels/elements.hpp"

namespace hearth {

/// What the Nodes of elements.hpp point to.
struct NodeLists {
  std::vector<Node> nodes;      // and one more, where the last one's lists end
  std::vector<NodeLink> links;  // likewise
  std::vector<NodePart> parts;
  std::vector<LinkShare> shares;
  std::vector<NodeFacet> facets;

  [[nodiscard]] int node_count() const { return int(nodes.size()) - 1; }
  [[nodiscard]] std::span<const NodePart> parts_of(int n) const {
    return {parts.data() + nodes[n].first_part, parts.data() + nodes[n + 1].first_part};
  }
  [[nodiscard]] std::span<const NodeLink> links_of(int n) const {
    return {links.data() + nodes[n].first_link, links.data() + nodes[n + 1].first_link};
  }
  [[nodiscard]] std::span<const NodeFacet> facets_of(int n) const {
    return {facets.data() + nodes[n].first_facet, facets.data() + nodes[n + 1].first_facet};
  }
  [[nodiscard]] std::span<const LinkShare> shares_of(const NodeLink& link) const {
    return {shares.data() + link.first_share, shares.data() + (&link + 1)->first_share};
  }
};

/// One after another. Their links already name the nodes as they are numbered in the whole.
NodeLists concatenated(std::vector<NodeLists> pieces);

/// Writes nodes one at a time, and adds up what is given twice for one.
class NodeWriter {
 public:
  /// With room for about so many nodes and links.
  NodeWriter(const std::vector<Kind>& kinds, int nodes, int links);

  void begin_node(Location at);
  void add_part(KindId kind, double volume);
  void add_link(int to, double conductance);
  /// Through one kind: by its constant conductivity, or else as a share.
  void add_conduction(int to, const LinkShare& through);
  void add_facet(const NodeFacet& facet);
  void note_contact(double resistance);
  NodeLists lists() &&;

 private:
  /// Returns its index.
  int link_to(int to);

  const std::vector<Kind>& kinds_;
  NodeLists lists_;
  std::vector<std::pair<int, LinkShare>> shares_;  // of the newest node, by the index of their link
};

}  // namespace hearth
