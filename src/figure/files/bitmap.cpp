#include "figure/files/bitmap.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "figure/font.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

/// A pixel is covered by as much as its middle lies inside a mark, up to half a pixel either way.
class MarkDrawer {
 public:
  MarkDrawer(Bitmap& bitmap, double scale) : bitmap_(bitmap), scale_(scale), covers_(bitmap.pixels.size()) {}

  void operator()(const ClipMark& mark) { clip_ = mark.place; }

  void operator()(const PlateMark& mark) {
    const Pixel middle = mark.place.centre();
    cover(mark.place, [&](Pixel at) {
      const double x = std::abs(at.x - middle.x) - mark.place.width() / 2 + mark.radius;
      const double y = std::abs(at.y - middle.y) - mark.place.height() / 2 + mark.radius;
      return mark.radius - (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y));
    });
    lay_down(mark.ink);
  }

  void operator()(const LineMark& mark) {
    const std::size_t count = mark.points.size();
    for (std::size_t n = mark.is_closed ? 0 : 1; n < count; ++n) {
      const Pixel a = mark.points[(n + count - 1) % count];
      const Pixel b = mark.points[n];
      const Pixel along{b.x - a.x, b.y - a.y};
      const double squared = std::max(along.x * along.x + along.y * along.y, 1e-12);
      const Pixel middle = PixelRect{a, b}.centre();
      cover(PixelRect::around(middle, std::abs(along.x) + mark.width, std::abs(along.y) + mark.width), [&](Pixel at) {
        const double share = std::clamp(((at.x - a.x) * along.x + (at.y - a.y) * along.y) / squared, 0.0, 1.0);
        return mark.width / 2 - std::hypot(at.x - a.x - share * along.x, at.y - a.y - share * along.y);
      });
    }
    lay_down(mark.ink);
  }

  void operator()(const TextMark& mark) {
    const bool is_level = mark.orientation == Orientation::level;
    rasterise(mark.text, mark.face, scale_, [&](int along, int down, double share) {
      const Pixel at{std::round(mark.middle.x) + (is_level ? along : down),
                     std::round(mark.middle.y) + (is_level ? down : -along - 1)};
      if (clip_.contains(at) && whole_.contains(at)) add(int(at.x), int(at.y), share);
    });
    lay_down(mark.ink);
  }

 private:
  void cover(const PixelRect& bounds, const auto& depth_at) {
    const auto within = [](double at, double low, double high, int end) {
      return int(std::fmin(std::fmax(std::fmin(std::fmax(at, low), high), 0), end));
    };
    const auto column = [&](double x) { return within(x, clip_.min.x, clip_.max.x, bitmap_.width); };
    const auto row = [&](double y) { return within(y, clip_.min.y, clip_.max.y, bitmap_.height); };
    for (int y = row(bounds.min.y - 1); y < row(bounds.max.y + 2); ++y) {
      for (int x = column(bounds.min.x - 1), end = column(bounds.max.x + 2); x < end; ++x)
        add(x, y, depth_at(Pixel{x + 0.5, y + 0.5}) + 0.5);
    }
  }

  void add(int x, int y, double share) {
    const std::size_t n = std::size_t(y) * bitmap_.width + x;
    if (!(share > covers_[n])) return;
    if (covers_[n] == 0) covered_.push_back(n);
    covers_[n] = std::min(share, 1.0);
  }

  void lay_down(Ink ink) {
    for (const std::size_t n : covered_)
      bitmap_.pixels[n] = mixed(bitmap_.pixels[n], colour_of(ink), opacity_of(ink) * std::exchange(covers_[n], 0));
    covered_.clear();
  }

  Bitmap& bitmap_;
  double scale_;
  PixelRect whole_{{0, 0}, {double(bitmap_.width), double(bitmap_.height)}};
  PixelRect clip_ = whole_;
  std::vector<double> covers_;  // by the mark that is being drawn
  std::vector<std::size_t> covered_;
};

}  // namespace

Colour mixed(Colour from, Colour to, double share) {
  const int weight = int(std::clamp(share, 0.0, 1.0) * 256);
  const auto mix = [&](int a, int b) { return std::uint8_t((a * (256 - weight) + b * weight + 128) / 256); };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

void Bitmap::draw(const std::vector<Mark>& marks, double scale) {
  MarkDrawer drawer(*this, scale);
  for (const Mark& mark : marks) std::visit(drawer, mark);
}

std::string Bitmap::png() const {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = png_uint_32(width),
                  .height = png_uint_32(height),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr)) {
    throw RunError(fmt::format("cannot encode the picture: {}", image.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace hearth
