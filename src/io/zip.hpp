#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <span>
#include <string>

#include "io/output_file.hpp"

struct archive;

namespace hearth {

/// Writes an uncompressed zip archive into a file, one member after another. It throws RunError as the file does.
class ZipWriter {
 public:
  explicit ZipWriter(OutputFile& file);
  ~ZipWriter();
  ZipWriter(const ZipWriter&) = delete;
  ZipWriter& operator=(const ZipWriter&) = delete;

  void begin_member(const std::string& name, std::int64_t bytes);
  void write(std::string_view bytes);
  template <class Number>
  void write_raw(std::span<Number> numbers) {
    write({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
  }
  void finish();

 private:
  void check(std::int64_t result) const;

  OutputFile& file_;
  std::exception_ptr failure_;  // which must not pass through the library
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace hearth
