#pragma once

#include <sys/types.h>

#include "figure/files/sheet.hpp"
#include "scene/text.hpp"

namespace hearth {

/// Whether the name ends in .gif or .mp4.
bool is_film(const std::filesystem::path& path);

/// Frames that ffmpeg encodes as they come. The file is written only by finish().
class FilmWriter {
 public:
  static constexpr int frames_a_second = 20;

  /// Throws InputError if the path cannot be written, or there is no ffmpeg. The other members throw RunError.
  explicit FilmWriter(std::filesystem::path path);
  ~FilmWriter();
  FilmWriter(const FilmWriter&) = delete;
  FilmWriter& operator=(const FilmWriter&) = delete;

  void add(Moment moment);
  void finish();

 private:
  /// Returns whether ffmpeg did its work.
  bool end_encoder();
  [[noreturn]] void fail();

  std::filesystem::path path_;
  FileHandle encoded_;  // this and the next have no name, so nothing is left behind
  FileHandle complaints_;
  int frames_ = -1;  // a socket, since a pipe that breaks raises a signal
  pid_t encoder_ = 0;
  Interval range_{HUGE_VAL, -HUGE_VAL};
};

}  // namespace hearth
