#include "cli/scene_arguments.hpp"

#include "cli/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string_view>

#include "device/cuda/device.hpp"
#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/resolution.hpp"
#include "scene/text.hpp"
#include "scene/validate.hpp"

namespace hearth::cli {
namespace {

struct Size {
  int width = 0;
  std::optional<int> height;
};

/// Reads "N" or "WxH".
Size parse_size(const std::string& text, std::string_view flag, std::string_view form) {
  const auto count = [&](std::string_view digits) {
    int number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error == std::errc::result_out_of_range) throw InputError(fmt::format("{} {}: far over the limit", flag, text));
    if (error != std::errc() || end != digits.data() + digits.size() || number < 1) {
      throw InputError(fmt::format("{} {}: must be {}, in whole numbers from 1", flag, text, form));
    }
    return number;
  };
  const std::size_t cross = lower_case(text).find('x');
  if (cross == std::string::npos) return {count(text)};
  return {count(text.substr(0, cross)), count(text.substr(cross + 1))};
}

/// Reads "z=1.5", or "z" for the middle.
void set_slice(Scene& scene, const std::string& text) {
  const std::size_t axis = std::string_view("xyz").find(lower_case(text).substr(0, 1));
  const std::optional<double> place = text.size() > 2 && text[1] == '=' ? to_number(text.substr(2)) : std::nullopt;
  try {
    if (axis == std::string_view::npos || (text.size() != 1 && !place))
      throw InputError("must be x, y or z and a place, as in z=1.5");
    scene.view.slice = slice_across(int(axis));
    scene.view.slice_at = place.value_or(scene.domain.size()[int(axis)] / 2);
    validate(scene);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--slice {}: {}", text, error.what()));
  }
}

}  // namespace

Scene SceneArguments::load(std::vector<std::string>& warnings) const {
  Scene scene = load_scene(source, settings);
  if (slice) set_slice(scene, *slice);
  if (!cells) return scene;
  const Size size = parse_size(*cells, "--cells", "N or WxH, as in 800 or 800x600");
  try {
    std::ranges::move(set_resolution(scene, size.width, size.height), std::back_inserter(warnings));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--cells {}: {}", *cells, error.what()));
  }
  return scene;
}

Options SceneArguments::options(Precision default_precision) const {
  Options options{choose_backend(backend), default_precision, {kernel}};
  if (precision) options.precision = *precision == "single" ? Precision::fp32 : Precision::fp64;
  if (block) {
    const Size size = parse_size(*block, "--block", "WxH, as in 32x8");
    options.kernel.block = Extent{size.width, size.height.value_or(1)};
  }
  return options;
}

BackendChoice choose_backend(const std::string& name) {
  if (name == "cuda") return BackendChoice::cuda;
  if (name == "cpu") return BackendChoice::cpu;
  if (const auto warning = cuda::unusable_card_warning()) print_warnings({*warning});
  return BackendChoice::automatic;
}

}  // namespace hearth::cli
