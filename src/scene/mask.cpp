#include "scene/mask.hpp"

#include <fmt/core.h>
#include <png.h>

#include <memory>
#include <utility>
#include <vector>

#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

struct Pixel {
  std::uint8_t red, green, blue, alpha;

  [[nodiscard]] bool is_dark_and_opaque() const {
    return alpha >= 128 && 299 * red + 587 * green + 114 * blue < 128'000;
  }
};

}  // namespace

Image read_image(const std::filesystem::path& path) {
  const FileHandle file = open_to_read(path);
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, void (*)(png_image*)> release(&png, png_image_free);
  const auto check = [&](int succeeded) {
    if (!succeeded) throw InputError(fmt::format("{} is not a readable PNG: {}", path.string(), png.message));
  };

  check(png_image_begin_read_from_stdio(&png, file.get()));
  if (png.width > limits::image_side || png.height > limits::image_side) {
    throw InputError(fmt::format("{} has {}x{} pixels, over the limit of {} a side", path.string(), png.width,
                                 png.height, limits::image_side));
  }
  png.format = PNG_FORMAT_RGBA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // or the same grey would be lighter in 16 bits than in 8
  Mask mask{static_cast<int>(png.width), static_cast<int>(png.height)};
  std::vector<Pixel> pixels(std::size_t{png.width} * png.height);
  const int bottom_row_first = -mask.width * static_cast<int>(sizeof(Pixel));
  check(png_image_finish_read(&png, nullptr, pixels.data(), bottom_row_first, nullptr));

  mask.dark.reserve(pixels.size());
  for (const Pixel& pixel : pixels) mask.dark.push_back(pixel.is_dark_and_opaque());
  return {resolved(path), std::make_shared<const Mask>(std::move(mask))};
}

}  // namespace hearth
