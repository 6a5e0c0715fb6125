#include "scene/mask.hpp"

#include <fmt/core.h>
#include <png.h>

#include <memory>
#include <string>
#include <vector>

#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

struct Pixel {
  std::uint8_t red, green, blue, alpha;

  [[nodiscard]] bool is_opaque() const { return alpha >= 128; }
  [[nodiscard]] bool is_dark() const { return 299 * red + 587 * green + 114 * blue < 128'000; }
};

/// On libpng's full interface: the simplified one scrambles interlaced 16-bit pictures.
class PngReader {
 public:
  explicit PngReader(const std::filesystem::path& path)
      : name_(path.string()),
        file_(open_to_read(path)),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, refuse, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (!info_) throw std::bad_alloc();
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Mask mask(bool invert) {
    png_init_io(png_, file_.get());
    png_read_info(png_, info_);
    const std::size_t width = png_get_image_width(png_, info_);
    const std::size_t height = png_get_image_height(png_, info_);
    if (width > limits::image_side || height > limits::image_side) {
      throw InputError(
          fmt::format("{} has {}x{} pixels, over the limit of {} a side", name_, width, height, limits::image_side));
    }
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);

    std::vector<Pixel> pixels(width * height);
    std::vector<png_bytep> rows(height);  // a mask has the bottom row first
    for (std::size_t y = 0; y < height; ++y) rows[height - 1 - y] = reinterpret_cast<png_bytep>(&pixels[y * width]);
    png_read_image(png_, rows.data());

    Mask mask{static_cast<int>(width), static_cast<int>(height)};
    mask.dark.reserve(pixels.size());
    for (const Pixel& pixel : pixels) mask.dark.push_back(pixel.is_opaque() && pixel.is_dark() != invert);
    return mask;
  }

 private:
  [[noreturn]] static void refuse(png_structp png, png_const_charp reason) {
    const auto& reader = *static_cast<const PngReader*>(png_get_error_ptr(png));
    throw InputError(fmt::format("{} is not a readable PNG: {}", reader.name_,
                                 std::feof(reader.file_.get()) ? "the file is cut short" : reason));
  }

  std::string name_;
  FileHandle file_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Image read_image(const std::filesystem::path& path, bool invert) {
  return {resolved(path), std::make_shared<const Mask>(PngReader(path).mask(invert)), {}, invert};
}

}  // namespace hearth
