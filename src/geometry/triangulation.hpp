#pragma once

#include <cstdint>
#include <vector>

#include "geometry/contours.hpp"

namespace hearth {

/// A grid's cells, each as two right triangles, and cut further wherever a contour crosses them. It is a conforming
/// Delaunay triangulation: every piece of a contour is an edge, and no other edge faces angles that add up to over
/// 180°.
///
/// Triangle t has the half edges 3t, 3t + 1 and 3t + 2, anticlockwise.
class Triangulation {
 public:
  static constexpr int none = -1;

  /// Points that are closer than `tolerance` become one.
  Triangulation(const Grid& grid, const std::vector<Contour>& contours, double tolerance);

  /// Numbers the patches that the fixed edges enclose, and returns a point well inside each.
  std::vector<Point> find_patches();
  /// Halves edges near the contours' tips, and where slanted borders between patches of different labels meet, end or
  /// turn sharply. The heat flux is singular there, and the grid's lines are not graded towards all of them.
  void refine_at_corners(const std::vector<int>& labels, const Grading& grading);
  /// Rids the patches of flat triangles. Each has a ratio of its conductivity along x to that along y, and angles count
  /// as they would be if it were stretched to conduct alike both ways.
  void improve(std::vector<double> anisotropies);

  [[nodiscard]] int patch_of(int edge) const { return edges_[edge].patch; }
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] int half_edges() const { return int(edges_.size()); }
  [[nodiscard]] int origin(int edge) const { return edges_[edge].origin; }
  [[nodiscard]] Point start_of(int edge) const { return points_[origin(edge)]; }
  /// The same edge in the triangle beyond it; none on the domain's edge.
  [[nodiscard]] int twin(int edge) const { return edges_[edge].twin; }
  /// Whether it is part of a contour, or of the domain's edge.
  [[nodiscard]] bool is_fixed(int edge) const { return edges_[edge].is_fixed; }
  static int next(int edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
  static int previous(int edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

 private:
  struct HalfEdge {
    int origin = 0;
    int twin = none;
    bool is_fixed = false;
    int patch = none;
  };

  [[nodiscard]] bool is_slanted(Point a, Point b) const {
    return std::min(std::abs(a.x - b.x), std::abs(a.y - b.y)) > tolerance_;
  }
  void lay_grid();
  void add_segment(Point from, Point to);
  int add_point(Point point, int near);
  void join(int from, int to);
  [[nodiscard]] std::vector<Point> find_corners(const std::vector<int>& labels) const;
  /// Of the angle that faces an edge, times twice the triangle's area.
  [[nodiscard]] double cotangent_facing(int edge) const;
  [[nodiscard]] double anisotropy_at(int edge) const {
    return anisotropies_.empty() ? 1 : anisotropies_[patch_of(edge)];
  }

  int split_edge(int edge, Point at);
  int split_triangle(int edge, Point at);
  /// Makes a triangle from `vertex` to each of a chain of edges, in these triangles' places and then in new ones.
  void make_fan(int vertex, const std::vector<HalfEdge>& chain, int chain_end, std::vector<int> places);
  void restore_delaunay();
  void flip(int edge);
  void set(int edge, HalfEdge value);
  void fix(int edge);
  template <class Visit>
  void for_each_leaving(int vertex, Visit visit) const;

  const Grid& grid_;
  double tolerance_;
  std::vector<Point> points_;
  std::vector<int> leaving_;  // one half edge from each vertex
  std::vector<HalfEdge> edges_;
  std::vector<Point> tips_;
  std::vector<double> anisotropies_;
  std::vector<int> suspects_;  // edges that may have to be flipped
};

}  // namespace hearth
