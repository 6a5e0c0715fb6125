#pragma once

#include <span>

#include "figure/marks.hpp"
#include "figure/probe_curves.hpp"
#include "io/numbers.hpp"

namespace hearth {

struct Series {
  std::string_view name;
  std::span<const double> xs;       // rising
  std::span<const double> celsius;  // one for each x, or none
  Ink ink = 0;
  bool is_ghost = false;  // of a kept result
};

/// Temperatures against time or distance.
class Plot {
 public:
  /// `place` includes the numbers on the axes. The x axis goes at least as far as `end`.
  Plot(Pen& pen, const PixelRect& place, std::vector<Series> series, DisplayUnit x_unit, DisplayUnit degrees,
       std::optional<double> end = {});

  void draw() const;
  /// The series' names in a line that starts here.
  void draw_key(Pixel start) const;

  [[nodiscard]] const PixelRect& area() const { return area_; }
  [[nodiscard]] double across(double x) const;
  [[nodiscard]] Pixel place_of(const Series& one, std::size_t i) const;

  const std::vector<Series> series;
  const DisplayUnit x_unit;

 private:
  [[nodiscard]] double down(double shown) const;
  void draw_axes() const;
  void draw_line(const Series& one) const;

  Pen& pen_;
  DisplayUnit degrees_;
  PixelRect area_;
  Interval x_range_{HUGE_VAL, -HUGE_VAL};
  Interval y_range_;
};

/// Of the scene's probes over time. `kept` may be null.
Plot plot_of_curves(Pen& pen, const PixelRect& place, const Scene& scene, TemperatureUnit degrees,
                    const ProbeCurves& curves, const ProbeCurves* kept, std::optional<double> end = {});

}  // namespace hearth
