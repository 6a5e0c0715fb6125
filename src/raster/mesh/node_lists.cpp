#include "raster/mesh/node_lists.hpp"

#include <algorithm>

#include "device/cpu/threads.hpp"

namespace hearth {
namespace {

/// The entry from `first` on that matches, which is added if need be.
template <class Entry, class Matches>
Entry& entry_of(std::vector<Entry>& list, int first, Matches matches, const Entry& empty) {
  const auto found = std::find_if(list.begin() + first, list.end(), matches);
  return found != list.end() ? *found : list.emplace_back(empty);
}

}  // namespace

NodeLists concatenated(std::vector<NodeLists> pieces) {
  struct Start {
    int node = 0;
    int link = 0;
    int part = 0;
    int share = 0;
    int facet = 0;
  };
  std::vector<Start> starts(1);
  for (const NodeLists& piece : pieces) {
    const auto [node, link, part, share, facet] = starts.back();
    starts.push_back({node + piece.node_count(), link + piece.nodes.back().first_link, part + int(piece.parts.size()),
                      share + int(piece.shares.size()), facet + int(piece.facets.size())});
  }
  const Start end = starts.back();
  NodeLists whole{std::vector<Node>(end.node + 1, Node{{}, end.part, end.link, end.facet}),
                  std::vector<NodeLink>(end.link + 1, NodeLink{0, end.share}), std::vector<NodePart>(end.part),
                  std::vector<LinkShare>(end.share), std::vector<NodeFacet>(end.facet)};
  cpu::for_each_in_parallel(int(pieces.size()), [&](int n) {
    const NodeLists piece = std::move(pieces[n]);
    const Start& start = starts[n];
    std::transform(piece.nodes.begin(), piece.nodes.end() - 1, whole.nodes.begin() + start.node, [&](Node node) {
      node.first_part += start.part;
      node.first_link += start.link;
      node.first_facet += start.facet;
      return node;
    });
    std::transform(piece.links.begin(), piece.links.end() - 1, whole.links.begin() + start.link, [&](NodeLink link) {
      link.first_share += start.share;
      return link;
    });
    std::ranges::copy(piece.parts, whole.parts.begin() + start.part);
    std::ranges::copy(piece.shares, whole.shares.begin() + start.share);
    std::ranges::copy(piece.facets, whole.facets.begin() + start.facet);
  });
  return whole;
}

NodeWriter::NodeWriter(const std::vector<Kind>& kinds, int nodes, int links) : kinds_(kinds) {
  lists_.nodes.reserve(nodes + 1);
  lists_.links.reserve(links + 1);
}

void NodeWriter::begin_node(Location at) {
  for (int link = lists_.nodes.empty() ? 0 : lists_.nodes.back().first_link; link < std::ssize(lists_.links); ++link) {
    lists_.links[link].first_share = int(lists_.shares.size());
    for (const auto& [owner, share] : shares_) {
      if (owner == link) lists_.shares.push_back(share);
    }
  }
  shares_.clear();
  lists_.nodes.push_back({at, int(lists_.parts.size()), int(lists_.links.size()), int(lists_.facets.size())});
}

void NodeWriter::add_part(KindId kind, double volume) {
  const auto matches = [&](const NodePart& part) { return part.kind == kind; };
  entry_of(lists_.parts, lists_.nodes.back().first_part, matches, {0, kind}).volume += volume;
}

int NodeWriter::link_to(int to) {
  const auto matches = [&](const NodeLink& link) { return link.to == to; };
  const NodeLink& link = entry_of(lists_.links, lists_.nodes.back().first_link, matches, {to});
  return int(&link - lists_.links.data());
}

void NodeWriter::add_link(int to, double conductance) { lists_.links[link_to(to)].conductance += conductance; }

void NodeWriter::add_conduction(int to, const LinkShare& through) {
  const Kind& kind = kinds_[through.kind];
  const int link = link_to(to);
  const auto matches = [&](const auto& known) { return known.first == link && known.second.kind == through.kind; };
  LinkShare* share = kind.law.count > 0 ? &entry_of(shares_, 0, matches, {link, {through.kind}}).second : nullptr;
  for (const Axis axis : {along_x, along_y, along_z}) {
    if (share != nullptr) {
      share->shape[axis] += through.shape[axis];
    } else if (through.shape[axis] != 0) {
      lists_.links[link].conductance += through.shape[axis] / kind.resistivity[axis];
    }
  }
}

void NodeWriter::add_facet(const NodeFacet& facet) {
  if (facet.outside == 0 || facet.area == 0) return;
  const auto matches = [&](const NodeFacet& known) {
    return known.outside == facet.outside && known.contact == facet.contact && known.inward == facet.inward &&
           (facet.inward != 0 || known.edge == facet.edge);
  };
  Node& node = lists_.nodes.back();
  NodeFacet empty = facet;
  empty.area = 0;
  entry_of(lists_.facets, node.first_facet, matches, empty).area += facet.area;
  node.is_held = node.is_held || (kinds_[facet.outside].role == Role::held && facet.contact == 0);
}

void NodeWriter::note_contact(double resistance) {
  lists_.nodes.back().contact = std::max(lists_.nodes.back().contact, float(resistance));
}

NodeLists NodeWriter::lists() && {
  begin_node({});
  lists_.links.push_back({0, int(lists_.shares.size())});
  return std::move(lists_);
}

}  // namespace hearth
