#include "io/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(resolved(path_)) {
  std::error_code ignored;  // opening gives the reason
  const fs::file_status old = fs::status(path_, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    stream_.reset(std::fopen(path_.c_str(), "wb"));  // a rename would replace the pipe or device itself
  } else if (access(target_.c_str(), W_OK) == 0 || errno == ENOENT) {
    temporary_ = target_.parent_path() / fmt::format(".hearth-{:08x}.tmp", std::random_device()());
    stream_.reset(std::fopen(temporary_.c_str(), "wbx"));
  }
  if (!stream_) throw InputError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
  if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), ignored);  // some file systems have none
}

OutputFile::~OutputFile() {
  stream_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail();
}

void OutputFile::commit() {
  if (std::fflush(stream_.get()) != 0) fail();
  if (temporary_.empty()) return;
  // The bytes must be on the disk before the name is, or a power cut could leave an empty file in place of the old.
  if (fsync(fileno(stream_.get())) != 0 || std::fclose(stream_.release()) != 0) fail();
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_.clear();
}

void OutputFile::fail() const {
  throw RunError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

bool has_ending(const std::filesystem::path& path, std::string_view ending) {
  return same_name(path.extension().string(), ending);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace hearth
