// Points are inserted one by one, and edges flipped round them (Lawson 1977). A piece of contour that is then no edge
// splits the edges that it crosses.

#include "geometry/triangulation.hpp"

#include <fmt/core.h>

#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "scene/error.hpp"

namespace hearth {
namespace {

/// Of the vectors from `at` to `a` and to `b`.
double cross(Point at, Point a, Point b) { return (a.x - at.x) * (b.y - at.y) - (a.y - at.y) * (b.x - at.x); }
double dot(Point at, Point a, Point b, double anisotropy = 1) {
  return (a.x - at.x) * (b.x - at.x) + anisotropy * (a.y - at.y) * (b.y - at.y);
}

Point between(Point a, Point b, double share) { return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)}; }
Point foot_of(Point point, Point a, Point b, double anisotropy = 1) {
  return between(a, b, dot(a, b, point, anisotropy) / dot(a, b, b, anisotropy));
}

/// The part of a segment that lies in the domain (Liang and Barsky 1984).
std::optional<std::pair<Point, Point>> clipped(Point a, Point b, const Rect& domain) {
  Interval shares{0, 1};
  for (const auto& [from, to, end] : {std::array{a.x, b.x, domain.x1}, std::array{a.y, b.y, domain.y1}}) {
    if (from == to && (from < 0 || from > end)) return {};
    if (from == to) continue;
    const double at_zero = -from / (to - from);
    const double at_end = (end - from) / (to - from);
    shares = {std::max(shares.low, std::min(at_zero, at_end)), std::min(shares.high, std::max(at_zero, at_end))};
  }
  if (shares.low >= shares.high) return {};
  const auto inside = [&](Point p) { return Point{std::clamp(p.x, 0.0, domain.x1), std::clamp(p.y, 0.0, domain.y1)}; };
  return std::pair(inside(between(a, b, shares.low)), inside(between(a, b, shares.high)));
}

[[noreturn]] void fail_near(Point point) {
  throw InputError(fmt::format(
      "the fitted grid cannot follow the outlines near ({:g}, {:g}), where they all but coincide. Move one a little",
      point.x, point.y));
}

}  // namespace

Triangulation::Triangulation(const Grid& grid, const std::vector<Contour>& contours, double tolerance)
    : grid_(grid), tolerance_(tolerance) {
  lay_grid();
  for (const Contour& contour : contours) tips_.insert(tips_.end(), contour.tips.begin(), contour.tips.end());
  // Edges that lie on the grid's lines come first, while those are all still there.
  for (const bool slanted : {false, true}) {
    for (const Contour& contour : contours) {
      contour.for_each_edge([&](Point a, Point b) {
        if (slanted != is_slanted(a, b)) return;
        if (const auto part = clipped(a, b, bounds_of(grid))) add_segment(part->first, part->second);
      });
    }
  }
}

void Triangulation::lay_grid() {
  const auto& [xs, ys, zs] = *grid_.lines;
  points_.reserve(xs.size() * ys.size() * 9 / 8);
  for (const double y : ys) {
    for (const double x : xs) points_.push_back({x, y});
  }
  leaving_.resize(points_.size());
  edges_.reserve(6 * points_.capacity());
  edges_.resize(6 * grid_.plane().cells());
  const int columns = grid_.columns;
  for (int y = 0; y < grid_.rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      const int first = 6 * (y * columns + x);
      const int low = y * (columns + 1) + x;
      const int high = low + columns + 1;
      const auto side = [&](int origin, bool is_outer, int twin) {
        return HalfEdge{origin, is_outer ? none : twin, is_outer};
      };
      const HalfEdge six[] = {side(low, y == 0, first - 6 * columns + 4),
                              side(low + 1, x == columns - 1, first + 11),
                              {high + 1, first + 3},
                              {low, first + 2},
                              side(high + 1, y == grid_.rows - 1, first + 6 * columns),
                              side(high, x == 0, first - 5)};
      for (int n = 0; n < 6; ++n) leaving_[(edges_[first + n] = six[n]).origin] = first + n;
    }
  }
}

/// It gets a point on each line of the grid that it crosses.
void Triangulation::add_segment(Point from, Point to) {
  std::vector<double> shares{1};
  for (const auto& [axis, a, b] : {std::tuple(along_x, from.x, to.x), std::tuple(along_y, from.y, to.y)}) {
    const std::vector<double>& lines = (*grid_.lines)[axis];
    for (auto line = std::ranges::upper_bound(lines, std::min(a, b) + tolerance_);
         line < lines.end() && *line < std::max(a, b) - tolerance_; ++line) {
      shares.push_back((*line - a) / (b - a));
    }
  }
  std::ranges::sort(shares);
  const Point indices = grid_.indices_at(from);
  int last = add_point(from, int(std::lround(indices.y) * (grid_.columns + 1) + std::lround(indices.x)));
  for (const double share : shares) {
    const int vertex = add_point(between(from, to, share), last);
    join(std::exchange(last, vertex), vertex);
  }
}

/// Walks from triangle to triangle, starting at the vertex `near`. The order in which it tries their edges varies, so
/// that it cannot circle (Devillers, Pion and Teillaud 2002).
int Triangulation::add_point(Point point, int near) {
  const auto height_over = [&](int edge) {
    return cross(start_of(edge), start_of(next(edge)), point) / distance(start_of(edge), start_of(next(edge)));
  };
  int first = leaving_[near] / 3 * 3;
  for (unsigned steps = 0, random = 1;; ++steps) {
    for (int n = 0; n < 3; ++n) {
      if (distance(start_of(first + n), point) <= tolerance_) return origin(first + n);
    }
    random = random * 1664525 + 1013904223;
    int exit = none;
    for (unsigned n = 0; n < 3; ++n) {
      const int edge = first + int((n + (random >> 16U)) % 3);
      if (twin(edge) != none && height_over(edge) < -tolerance_ / 1024) exit = edge;
    }
    if (exit == none) break;
    if (steps > edges_.size()) fail_near(point);
    first = twin(exit) / 3 * 3;
  }
  const int nearest = std::ranges::min({first, first + 1, first + 2}, {}, height_over);
  int vertex = none;
  if (height_over(nearest) > tolerance_ / 2) {
    vertex = split_triangle(first, point);
  } else {
    const Point a = start_of(nearest);
    const Point b = start_of(next(nearest));
    const double along = dot(a, b, point) / distance(a, b);
    if (along < tolerance_ / 2) return origin(nearest);
    if (along > distance(a, b) - tolerance_ / 2) return origin(next(nearest));
    vertex = split_edge(nearest, foot_of(point, a, b));
  }
  restore_delaunay();
  return vertex;
}

template <class Visit>
void Triangulation::for_each_leaving(int vertex, Visit visit) const {
  const int first = leaving_[vertex];
  int edge = first;
  do {
    visit(edge);
    edge = twin(previous(edge));
  } while (edge != first && edge != none);
  if (edge == first) return;
  for (edge = first; twin(edge) != none;) visit(edge = next(twin(edge)));
}

void Triangulation::join(int from, int to) {
  for (int pieces = 0; from != to; ++pieces) {
    const Point start = points_[from];
    const Point end = points_[to];
    const double length = distance(start, end);
    int along = none;  // an edge that runs the right way, and the vertex that it reaches
    int reached = none;
    int crossed = none;
    for_each_leaving(from, [&](int edge) {
      for (const auto& [side, vertex] :
           {std::pair(edge, origin(next(edge))), std::pair(previous(edge), origin(previous(edge)))}) {
        const Point at = points_[vertex];
        const bool is_on_the_way = std::abs(cross(start, end, at)) <= tolerance_ * length && dot(start, end, at) > 0 &&
                                   distance(at, end) < length;
        if (reached == to || !is_on_the_way) continue;
        along = side;
        reached = vertex;
      }
      if (cross(start, end, start_of(next(edge))) < 0 && cross(start, end, start_of(previous(edge))) > 0)
        crossed = next(edge);
    });
    if (along != none) {
      fix(along);
      from = reached;
      continue;
    }
    if (crossed == none || pieces > half_edges()) fail_near(start);
    const double right = -cross(start, end, start_of(crossed));
    const double left = cross(start, end, start_of(next(crossed)));
    const int vertex = split_edge(crossed, between(start_of(crossed), start_of(next(crossed)), right / (right + left)));
    for_each_leaving(vertex, [&](int edge) {
      if (origin(next(edge)) == from) fix(edge);
    });
    restore_delaunay();
    from = vertex;
  }
}

std::vector<Point> Triangulation::find_patches() {
  std::vector<Point> middles;
  for (int seed = 0; seed < half_edges(); seed += 3) {
    if (patch_of(seed) != none) continue;
    Point& middle = middles.emplace_back(start_of(seed));
    double stoutest = 0;
    for (std::vector<int> found{seed}; !found.empty();) {
      const int first = found.back();
      found.pop_back();
      if (patch_of(first) != none) continue;
      const Point a = start_of(first);
      const Point b = start_of(first + 1);
      const Point c = start_of(first + 2);
      const double stoutness =
          cross(a, b, c) / (std::abs(b.x - a.x) + std::abs(b.y - a.y) + std::abs(c.x - a.x) + std::abs(c.y - a.y));
      if (stoutness > stoutest) middle = {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
      stoutest = std::max(stoutest, stoutness);
      for (int edge = first; edge < first + 3; ++edge) {
        edges_[edge].patch = int(middles.size()) - 1;
        if (!is_fixed(edge) && patch_of(twin(edge)) == none) found.push_back(twin(edge) / 3 * 3);
      }
    }
  }
  return middles;
}

std::vector<Point> Triangulation::find_corners(const std::vector<int>& labels) const {
  const auto is_border = [&](int edge) {
    return twin(edge) == none || labels[patch_of(edge)] != labels[patch_of(twin(edge))];
  };
  std::set<int> candidates;
  for (int edge = 0; edge < half_edges(); ++edge) {
    if (!is_fixed(edge) || !is_border(edge)) continue;
    if (is_slanted(start_of(edge), start_of(next(edge)))) candidates.insert(origin(edge));
  }
  std::vector<Point> corners = tips_;
  for (const int vertex : candidates) {
    std::vector<Point> ends;
    for_each_leaving(vertex, [&](int edge) {
      if (is_border(edge)) ends.push_back(start_of(next(edge)));
      if (twin(previous(edge)) == none) ends.push_back(start_of(previous(edge)));
    });
    const Point at = points_[vertex];
    constexpr double bluntest_cosine = -0.6;
    if (ends.size() != 2 || dot(at, ends[0], ends[1]) > bluntest_cosine * distance(at, ends[0]) * distance(at, ends[1]))
      corners.push_back(at);
  }
  return corners;
}

void Triangulation::refine_at_corners(const std::vector<int>& labels, const Grading& grading) {
  std::vector<Point> corners = find_corners(labels);
  if (corners.empty()) return;
  std::ranges::sort(corners, {}, &Point::x);
  std::vector<double> sizes;  // the longest edge that each vertex may have
  const auto size_at = [&](Point at) {
    double nearest = grading.reach;
    for (auto corner = std::ranges::lower_bound(corners, at.x - nearest, {}, &Point::x);
         corner != corners.end() && corner->x < at.x + nearest; ++corner) {
      if (std::abs(corner->y - at.y) < nearest) nearest = std::min(nearest, distance(*corner, at));
    }
    return nearest < grading.reach ? grading.near_corner(nearest) : HUGE_VAL;
  };
  const auto is_acute = [&](int edge) {
    return cotangent_facing(edge) >= -1e-6 * cross(start_of(edge), start_of(next(edge)), start_of(previous(edge)));
  };
  const auto halve_those_over = [&](double share, auto may_split) {
    for (bool has_split = true; std::exchange(has_split, false);) {
      for (int edge = 0, end = half_edges(); edge < end; ++edge) {
        while (sizes.size() < points_.size()) sizes.push_back(size_at(points_[sizes.size()]));
        const double size = std::min(sizes[origin(edge)], sizes[origin(next(edge))]);
        if (size == HUGE_VAL || !may_split(edge) || distance(start_of(edge), start_of(next(edge))) <= share * size)
          continue;
        split_edge(edge, between(start_of(edge), start_of(next(edge)), 0.5));
        restore_delaunay();
        has_split = true;
      }
    }
  };
  // Fixed edges come first, and end up shorter. Then no new point lands close to one, or to another point: the circle
  // on an edge that faces no obtuse angle is empty.
  halve_those_over(1, [&](int edge) { return is_fixed(edge); });
  halve_those_over(1.6, [&](int edge) { return !is_fixed(edge) && is_acute(edge) && is_acute(twin(edge)); });
}

double Triangulation::cotangent_facing(int edge) const {
  const double anisotropy = anisotropy_at(edge);
  const double product = dot(start_of(previous(edge)), start_of(edge), start_of(next(edge)), anisotropy);
  return anisotropy == 1 ? product : product / std::sqrt(anisotropy);
}

/// A vertex just beside a fixed edge makes a flat triangle, which is far too stiff (Babuška and Aziz 1976). A point at
/// its foot makes two right triangles of that.
void Triangulation::improve(std::vector<double> anisotropies) {
  constexpr double flattest_cotangent = -0.2;  // of 101°
  constexpr int most_rounds = 24;              // into the tip of a wedge they could go on for ever
  anisotropies_ = std::move(anisotropies);
  for (int edge = 0; edge < half_edges(); ++edge) {
    if (anisotropy_at(edge) == 1) continue;
    suspects_.push_back(edge);
    restore_delaunay();
  }
  bool has_split = true;
  for (int round = 0; round < most_rounds && std::exchange(has_split, false); ++round) {
    for (int edge = 0, end = half_edges(); edge < end; ++edge) {
      if (!is_fixed(edge)) continue;
      const Point a = start_of(edge);
      const Point b = start_of(next(edge));
      const Point apex = start_of(previous(edge));
      if (cotangent_facing(edge) >= flattest_cotangent * cross(apex, a, b)) continue;
      const Point foot = foot_of(apex, a, b, anisotropy_at(edge));
      if (std::min(distance(foot, a), distance(foot, b)) < tolerance_ / 1e5) continue;
      split_edge(edge, foot);
      restore_delaunay();
      has_split = true;
    }
  }
}

int Triangulation::split_edge(int edge, Point at) {
  const int vertex = int(points_.size());
  points_.push_back(at);
  leaving_.push_back(none);
  const int start = origin(edge);
  const int other = twin(edge);
  const bool was_fixed = is_fixed(edge);
  const int end = origin(next(edge));
  std::vector<HalfEdge> chain{edges_[next(edge)], edges_[previous(edge)]};
  if (other == none) {
    make_fan(vertex, chain, start, {edge / 3});
  } else {
    chain.insert(chain.end(), {edges_[next(other)], edges_[previous(other)]});
    make_fan(vertex, chain, end, {edge / 3, other / 3});
  }
  for_each_leaving(vertex, [&](int spoke) {
    if (was_fixed && (origin(next(spoke)) == start || origin(next(spoke)) == end)) fix(spoke);
  });
  return vertex;
}

int Triangulation::split_triangle(int edge, Point at) {
  const int vertex = int(points_.size());
  points_.push_back(at);
  leaving_.push_back(none);
  make_fan(vertex, {edges_[edge], edges_[next(edge)], edges_[previous(edge)]}, origin(edge), {edge / 3});
  return vertex;
}

void Triangulation::make_fan(int vertex, const std::vector<HalfEdge>& chain, int chain_end, std::vector<int> places) {
  const int count = int(chain.size());
  for (; std::ssize(places) < count; edges_.resize(edges_.size() + 3)) places.push_back(half_edges() / 3);
  const bool is_closed = chain_end == chain.front().origin;
  for (int n = 0; n < count; ++n) {
    const int first = 3 * places[n];
    const bool is_last = n == count - 1;
    set(first, chain[n]);
    set(first + 1, {is_last ? chain_end : chain[n + 1].origin, none, is_last && !is_closed, chain[n].patch});
    set(first + 2, {vertex, n > 0 ? 3 * places[n - 1] + 1 : none, n == 0 && !is_closed, chain[n].patch});
    suspects_.push_back(first);
  }
  if (is_closed) set(3 * places[0] + 2, {vertex, 3 * places.back() + 1, false, chain[0].patch});
}

/// An edge is flipped if the cotangents of the angles that face it add up to less than 0.
void Triangulation::restore_delaunay() {
  for (std::size_t flips = 0; !suspects_.empty();) {
    const int edge = suspects_.back();
    suspects_.pop_back();
    if (is_fixed(edge)) continue;
    const Point a = start_of(edge);
    const Point b = start_of(next(edge));
    const Point left = start_of(previous(edge));
    const Point right = start_of(previous(twin(edge)));
    const double own = cotangent_facing(edge) * cross(right, b, a);
    const double other = cotangent_facing(twin(edge)) * cross(left, a, b);
    const double rounding = 1e-6 * (std::abs(own) + std::abs(other) + cross(left, a, b) * cross(right, b, a));
    if (own + other >= -rounding || cross(a, right, left) <= 0 || cross(b, left, right) <= 0) continue;
    if (++flips > edges_.size()) fail_near(a);
    flip(edge);
  }
}

void Triangulation::flip(int edge) {
  const int other = twin(edge);
  const HalfEdge around[] = {edges_[next(edge)], edges_[previous(edge)], edges_[next(other)], edges_[previous(other)]};
  set(edge, {around[3].origin, other, false, around[0].patch});
  set(other, {around[1].origin, edge, false, around[0].patch});
  set(next(edge), around[1]);
  set(previous(edge), around[2]);
  set(next(other), around[3]);
  set(previous(other), around[0]);
  suspects_.insert(suspects_.end(), {next(edge), previous(edge), next(other), previous(other)});
}

void Triangulation::set(int edge, HalfEdge value) {
  edges_[edge] = value;
  leaving_[value.origin] = edge;
  if (value.twin != none) edges_[value.twin].twin = edge;
}

void Triangulation::fix(int edge) {
  edges_[edge].is_fixed = true;
  if (twin(edge) != none) edges_[twin(edge)].is_fixed = true;
}

}  // namespace hearth
