#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

namespace hearth {

/// A file that is written whole or not at all: the bytes go to a hidden file beside it, which commit() renames.
/// Without that call, whatever was at the path stays as it was.
class OutputFile {
 public:
  /// Throws InputError if the path cannot be written. The other members throw RunError, as on a full disk.
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  template <class Number>
  void write_raw(std::span<Number> numbers) {
    write({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
  }
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty once renamed, and for a pipe or a device
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
};

/// In any letter case.
bool has_ending(const std::filesystem::path& path, std::string_view ending);

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace hearth
