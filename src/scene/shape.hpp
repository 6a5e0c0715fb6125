#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

namespace hearth {

// All lengths are in the scene's unit, from the bottom left corner, with y up.

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// z runs from 0 at the back, and is 0 in a planar scene.
struct Point3 : Point {
  Point3(Point in_plane = {}, double depth = 0) : Point(in_plane), z(depth) {}
  Point3(double across, double up, double depth = 0) : Point{across, up}, z(depth) {}
  /// By Axis.
  [[nodiscard]] double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  bool operator==(const Point3&) const = default;
  double z;
};

/// x0 <= x1 and y0 <= y1.
struct Rect {
  double x0 = 0;
  double y0 = 0;
  double x1 = 0;
  double y1 = 0;
  bool operator==(const Rect&) const = default;
};

struct Circle {
  Point centre;
  double radius = 0;
  bool operator==(const Circle&) const = default;
};

/// Filled by the even-odd rule.
struct Polygon {
  std::vector<Point> points;
  bool operator==(const Polygon&) const = default;
};

/// A line with round ends and joints. One point makes a dot.
struct Stroke {
  std::vector<Point> points;
  double width = 0;
  bool operator==(const Stroke&) const = default;
};

/// The pixels of a picture that make its shape: one byte each, 1 or 0, bottom row first.
struct Mask {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> dark;
  bool operator==(const Mask&) const = default;
};

struct Image {
  std::filesystem::path path;  // absolute; a scene file holds it relative to itself
  std::shared_ptr<const Mask> mask;
  std::optional<Rect> rect;  // stretched over the domain if left out
  bool invert = false;       // whether the shape is of the light pixels
  bool operator==(const Image& other) const {
    return path == other.path && rect == other.rect && invert == other.invert &&
           (mask == other.mask || *mask == *other.mask);
  }
};

using Shape = std::variant<Rect, Circle, Polygon, Stroke, Image>;

}  // namespace hearth
