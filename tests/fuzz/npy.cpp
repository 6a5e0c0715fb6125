#include "io/npy.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "fuzz.hpp"

void hearth::fuzz(std::string_view bytes) {
  constexpr int columns = 4;  // the shape of tests/samples/format-1/field.npy
  constexpr int rows = 3;
  const FileHandle file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() || std::fflush(file.get()) != 0) {
    throw std::logic_error("cannot write a temporary file");
  }
  std::size_t cells = 0;
  read_npy(
      fmt::format("/dev/fd/{}", fileno(file.get())), {columns, rows},
      [&](int /*first_row*/, std::span<const double> band) { cells += band.size(); },
      [](Axis /*axis*/, int /*row*/, std::span<const double> /*velocities*/) {});
  if (cells != std::size_t{columns} * rows) throw std::logic_error("part of the field is missing");
}
