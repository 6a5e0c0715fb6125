#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"
#include "scene/write.hpp"

namespace hearth {

/// Each fuzzer defines this. Whatever the bytes, it returns or throws InputError.
void fuzz(std::string_view bytes);

/// What read_text_file() would let through to a reader.
inline bool is_text(std::string_view bytes) {
  return utf8_length(bytes) == bytes.size() && bytes.find('\0') == std::string_view::npos;
}

inline void require_round_trip(const Scene& scene) {
  try {
    if (parse_scene(to_toml(scene)) != scene) throw std::logic_error("the saved scene differs");
  } catch (const InputError& error) {
    throw std::logic_error(error.what());
  }
}

}  // namespace hearth

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's name, once in each program
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    hearth::fuzz({reinterpret_cast<const char*>(data), size});
  } catch (const hearth::InputError&) {  // NOLINT(bugprone-empty-catch): the right answer to bad input
  }
  return 0;
}
