#pragma once

#include "figure/files/bitmap.hpp"
#include "figure/plot.hpp"
#include "measure/field.hpp"

namespace hearth {

/// A picture for a file: the coloured field on white, and marks over it.
struct Sheet {
  static constexpr double scale = 1.25;  // of its pen

  int width = 0;  // this and the next are even, as video encoders demand
  int height = 0;
  Bitmap field;
  Pixel field_corner;
  std::vector<Mark> marks;
};

/// A moment of a run.
struct Moment {
  const Field& field;
  ViewSettings view;
  const Readings& readings;
  std::optional<double> time;  // a steady state has none
  const ProbeCurves& curves;
  const ProbeCurves* kept_curves = nullptr;
  const Field* reference = nullptr;  // shows the difference from this
  std::optional<double> end;         // of the run, for the graph's axis
  Interval* range_so_far = nullptr;  // is widened and used, so that a film's colours do not flicker
};

/// Throws InputError if the view's crop holds nothing of the scene.
void check_crop(const Scene& scene, const ViewSettings& view);
/// As the window shows it, with the graph if the view asks for that.
Sheet sheet_of(const Moment& moment);
/// A graph alone, which `plot` lays out in the place that it is given.
Sheet sheet_of(std::string_view title, const std::function<Plot(Pen&, const PixelRect&)>& plot);
/// That of the probes over time.
Sheet sheet_of(const Scene& scene, TemperatureUnit degrees, const ProbeCurves& curves,
               const ProbeCurves* kept = nullptr);

Bitmap bitmap_of(const Sheet& sheet);
/// One <svg> element. `id` keeps its definitions apart from those of others on a page.
std::string svg_of(const Sheet& sheet, std::string_view id = "picture");
/// For HTML and SVG.
std::string escaped(std::string_view text);

/// Whether the name ends in .png or .svg.
bool is_picture(const std::filesystem::path& path);
/// As one of those two, and whole or not at all.
void save_sheet(const Sheet& sheet, const std::filesystem::path& path);

}  // namespace hearth
