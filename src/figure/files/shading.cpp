#include "figure/files/shading.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace hearth {
namespace {

constexpr float air = -1;  // in a picture of the outlines

/// The two values that a row or a column of pixels lies between.
struct Between {
  std::array<int, 2> indices{};
  double fraction = 0;
};

/// The four values around a pixel.
struct Neighbours {
  Neighbours() = default;
  Neighbours(const Raster& raster, const Between& across, const Between& up) : fraction{across.fraction, up.fraction} {
    for (int n = 0; n < 4; ++n) values[n] = raster.at(across.indices[n % 2], up.indices[n / 2]);
    nearest = values[(fraction.x < 0.5 ? 0 : 1) + (fraction.y < 0.5 ? 0 : 2)];
  }

  [[nodiscard]] double bilinear(const auto& value) const {
    const auto along = [&](int first) { return value(first) + fraction.x * (value(first + 1) - value(first)); };
    return along(0) + fraction.y * (along(2) - along(0));
  }
  /// The nearest stands in for those that are NaN or do not count.
  [[nodiscard]] double between(const auto& counts) const {
    return bilinear([&](int n) -> double { return counts(n) && !std::isnan(values[n]) ? values[n] : nearest; });
  }

  std::array<float, 4> values{};
  Point fraction;
  float nearest = NAN;
};

/// Finds the Neighbours of each pixel of `place` in a raster, which may be null.
class Sampler {
 public:
  Sampler(const Raster* raster, const Camera& camera, const PixelRect& place) : raster_(raster) {
    if (raster == nullptr) return;
    const auto between = [](double at, int count) {
      const int low = int(std::floor(at));
      return Between{{std::clamp(low, 0, count - 1), std::clamp(low + 1, 0, count - 1)}, at - low};
    };
    const auto place_of = [&](int n) {
      return raster->place_of(camera.to_scene({place.min.x + n + 0.5, place.min.y + n + 0.5}));
    };
    for (int x = 0; x < place.width(); ++x) columns_.push_back(between(place_of(x).x, raster->picture.width));
    for (int y = 0; y < place.height(); ++y) rows_.push_back(between(place_of(y).y, raster->picture.height));
  }
  Neighbours operator()(int x, int y) const {
    return raster_ ? Neighbours(*raster_, columns_[x], rows_[y]) : Neighbours();
  }

 private:
  const Raster* raster_;
  std::vector<Between> columns_;
  std::vector<Between> rows_;
};

/// How much of a pixel the line between two labels covers.
double edge_cover(const Neighbours& labels, double pixels_to_a_value) {
  const auto same = [&](int n) -> double {
    return labels.values[n] == labels.nearest || (std::isnan(labels.values[n]) && std::isnan(labels.nearest));
  };
  const double steepness = std::hypot(std::lerp(same(1) - same(0), same(3) - same(2), labels.fraction.y),
                                      std::lerp(same(2) - same(0), same(3) - same(1), labels.fraction.x));
  return steepness > 0
             ? std::clamp(1.1 - std::abs(labels.bilinear(same) - 0.5) / steepness * pixels_to_a_value, 0.0, 1.0)
             : 0;
}

Colour shade_at(const Shading& shading, const Neighbours& around, const Neighbours& labels, const Neighbours& over,
                Colour hatching, double pixels_to_a_value) {
  const bool in_air = shading.outlines && labels.nearest == air;
  Colour shade = hatching;
  if (!std::isnan(around.nearest)) {
    const auto is_alike = [&](int n) { return !shading.outlines || (labels.values[n] == air) == in_air; };
    shade = shading.ramp.at(shading.interpolates ? around.between(is_alike) : around.nearest);
  }
  if (!std::isnan(over.nearest)) {
    const double trace = over.between([](int) { return true; });
    shade = shading.trace->picture.quantity == light_quantity()
                ? mixed({}, shade, trace)
                : mixed(shade, {242, 237, 230}, 0.6 * std::sqrt(std::clamp(trace, 0.0, 1.0)));
  }
  if (in_air) shade = mixed(hatching, shade, 0.14);
  const bool is_near_an_edge = shading.outlines && std::ranges::count(labels.values, labels.nearest) < 4;
  return is_near_an_edge ? mixed(shade, colour_of(ink_on(shade, 255)), 0.5 * edge_cover(labels, pixels_to_a_value))
                         : shade;
}

}  // namespace

Bitmap Shading::bitmap(const Camera& camera, const PixelRect& place) const {
  Bitmap bitmap(int(place.width()), int(place.height()));
  const double pixels_to_a_value = (values.point_at({1, 0}).x - values.point_at({0, 0}).x) * camera.pixels_per_unit();
  const Sampler around(&values, camera, place);
  const Sampler labels(outlines, camera, place);
  const Sampler over(trace, camera, place);
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const Ink behind = values.picture.viewpoint.orbits ? light_theme.canvas
                         : (x + y) % 12 == 0             ? light_theme.hatching
                                                         : light_theme.surroundings;
      bitmap.at(x, y) = shade_at(*this, around(x, y), labels(x, y), over(x, y), colour_of(behind), pixels_to_a_value);
    }
  }
  return bitmap;
}

}  // namespace hearth
