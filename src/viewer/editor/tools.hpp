#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "geometry/projection.hpp"
#include "viewer/editor/input.hpp"
#include "viewer/editor/paint.hpp"
#include "viewer/editor/selection.hpp"
#include "viewer/editor/shape_edits.hpp"
#include "viewer/editor/snapping.hpp"

namespace hearth {

class Workspace;

enum class Tool { select, brush, eraser, line, rectangle, circle, ellipse, polygon, probe, profile, pan };

constexpr bool uses_paint(Tool tool) { return tool == Tool::brush || (tool >= Tool::line && tool <= Tool::polygon); }
constexpr bool has_width(Tool tool) { return tool == Tool::brush || tool == Tool::eraser || tool == Tool::line; }

/// Turns the pointer's movements over the canvas into changes of the scene and of the camera.
class Tools {
 public:
  Tools(Workspace& workspace, Camera& camera) : workspace_(workspace), camera_(camera) {}

  [[nodiscard]] Tool tool() const { return tool_; }
  void choose(Tool tool);
  /// For a newly opened scene.
  void reset(const ViewSettings& view);

  /// `over_canvas` is false where a panel or a menu has the pointer. Throws InputError if the paint is not valid.
  void handle(const PointerEvent& event, bool over_canvas);
  /// Brings the scene up to date with a drag. Once a frame is enough.
  void flush();
  void finish_polygon();
  /// Abandons what is being drawn or, if nothing is, the selection.
  void cancel();
  void abandon_gesture();
  /// Fills the shape with the paint, and selects it.
  void add_shape(const Shape& shape);
  void zoom(double factor, Pixel about);
  void scale_brush(double factor);

  [[nodiscard]] bool busy() const { return gesture_ != Gesture::none; }
  [[nodiscard]] bool has_drawn() const { return has_drawn_; }
  /// A shape that is under way, for the canvas to outline.
  [[nodiscard]] std::optional<Shape> sketch() const;
  /// The region that a click of the Select tool would take.
  [[nodiscard]] std::optional<std::size_t> region_under(Pixel at) const;
  /// Where the selected region can be pulled. Only Select does that: other tools start a new shape at a corner.
  [[nodiscard]] std::vector<Handle> handles() const;
  /// The x and the y that the drag has snapped to.
  [[nodiscard]] std::array<std::optional<double>, 2> guides_in_use() const {
    return busy() ? snapped_to_ : decltype(snapped_to_){};
  }
  /// A round length of a few pixels, by which the arrow keys move what is selected.
  [[nodiscard]] double nudge_step() const;
  [[nodiscard]] Pixel pointer() const { return pointer_; }
  /// The thinnest is such that a stroke is connected on the grid at any slant.
  [[nodiscard]] Interval brush_limits() const;
  [[nodiscard]] double stroke_width() const;

  [[nodiscard]] Projection projection() const;
  /// Whether the picture is of x and y, in which shapes are drawn.
  [[nodiscard]] bool shows_plan() const { return viewpoint.shows_plan(); }
  /// Where paint goes in three dimensions: the chosen depths while the slice lies in them, and else the slice's slab.
  [[nodiscard]] Interval paint_depths() const;
  /// Keeps the viewpoint within the scene, which may have changed.
  void fit_viewpoint();

  Viewpoint viewpoint;
  Paint paint;
  double scale = 1;  // of the display
  bool snaps = true;
  Selection selection;
  std::optional<std::array<Point, 2>> profile;

 private:
  enum class Gesture { none, stroke, shape, polygon, band, move_regions, reshape, move_probe, profile, pan, orbit };

  // In pixels. Coordinates are rounded to about what the hand can aim at, which keeps a saved scene tidy.
  static constexpr double fine = 0.4;
  static constexpr double coarse = 2.5;
  static constexpr double least_drag = 3;
  static constexpr double snap_reach = 6;
  static constexpr double grab_reach = 9;

  // The Select tool, in selecting.cpp.
  void start_selecting(const PointerEvent& event);
  void remove_corner();
  void move_regions();
  void finish_selecting(Gesture ended, bool dragged);
  [[nodiscard]] std::optional<Handle> handle_at(Pixel at) const;

  void press(const PointerEvent& event);
  [[nodiscard]] Region at_paint_depths(Region region) const;
  void start_stroke(Region region);
  void turn(double right, double down);
  void add_corner();
  void add_probe();
  void drag(const PointerEvent& event);
  void release();
  void commit_paint(const Shape& shape);
  [[nodiscard]] bool changes_a_region() const;
  [[nodiscard]] std::optional<std::size_t> probe_at(Pixel at) const;
  [[nodiscard]] double pixels_between(Point a, Point b) const;
  [[nodiscard]] double finest_detail() const;
  [[nodiscard]] double length_of(double pixels) const { return scale * pixels / camera_.pixels_per_unit(); }
  [[nodiscard]] Point rounded(Point point, double pixels) const;
  /// On the guides that are near, but not on those of `start`, so that a thin layer can be drawn along an edge.
  Point snapped(Point point, std::optional<Point> start = {});
  [[nodiscard]] Point inside_domain(Point point) const;

  Workspace& workspace_;
  Camera& camera_;
  Tool tool_ = Tool::brush;
  bool has_drawn_ = false;

  Gesture gesture_ = Gesture::none;
  PointerEvent::Button button_{};
  Pixel pointer_;
  Point pressed_at_;
  Point start_;  // this and the next are rounded or snapped
  Point end_;
  std::size_t target_ = 0;  // the region or the probe that the gesture changes
  Handle handle_;
  Region region_;                      // the stroke so far, or a region as it was before it was reshaped
  std::vector<SharedRegion> unmoved_;  // the selected regions as they were
  Rect unmoved_bounds_;
  bool has_left_start_ = false;
  Guides guides_;
  std::array<std::optional<double>, 2> snapped_to_;
  std::vector<Point> corners_;
  bool unflushed_ = false;
};

}  // namespace hearth
