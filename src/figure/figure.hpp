#pragma once

#include "figure/colouring.hpp"
#include "figure/marks.hpp"
#include "figure/samples.hpp"
#include "geometry/projection.hpp"

namespace hearth {

/// What the marks over and round a field are made from.
struct Figure {
  Pen& pen;
  const Scene& scene;
  const ViewSettings& view;
  Viewpoint viewpoint;
  const Camera& camera;
  const Grid& solved;  // with a fitted grid's lines
  const Readings& readings;
  const Samples& samples;

  Grid grid = Grid::of(scene.domain);
  Projection projection{grid, viewpoint};
  DisplayUnit degrees = DisplayUnit::of(view.degrees);
  const Theme& theme = pen.theme;

  [[nodiscard]] Pixel at(Point point) const { return camera.to_window(point); }
  [[nodiscard]] Pixel at_place(Point3 place) const { return at(projection.on_plane(place)); }
  /// Whether the picture is of x and y.
  [[nodiscard]] bool shows_plan() const { return viewpoint.shows_plan(); }
  /// For a picture of the plan.
  [[nodiscard]] bool shows(const Region& region) const { return region.reaches(viewpoint.at); }
};

/// What must be measured for a figure. `scale` is that of its pen.
ViewRequest request_for(const Scene& scene, const ViewSettings& view, const Viewpoint& viewpoint, const Camera& camera,
                        double scale);

// These move with the scene.

void draw_outline(const Figure& figure, const Shape& shape, Ink ink, double width);
/// Outlines, arrows, values, probes and labels.
void draw_annotations(const Figure& figure, const Colouring& colouring);
/// The names of boundaries, regions and materials.
void draw_labels(const Figure& figure);
void label_isotherms(const Figure& figure, const Colouring& colouring);

// These stay in place on the canvas.

/// The part of the canvas that a fitted domain may fill, clear of the caption, the legend and the scale bar.
PixelRect frame_within(const PixelRect& canvas, const Pen& pen, const Scene& scene, const ViewSettings& view);
void draw_caption(const Figure& figure);
/// With the scale bar. They get a plate where the field may run under them. Returns the place of the colours.
PixelRect draw_legend(const Figure& figure, const Colouring& colouring, std::span<const std::string> materials,
                      bool on_plate);

}  // namespace hearth
