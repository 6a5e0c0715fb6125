#include "figure/files/film.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>

#include "io/output_file.hpp"
#include "io/save.hpp"
#include "scene/error.hpp"

namespace hearth {
namespace {

std::vector<std::string> ffmpeg_command(const std::filesystem::path& path) {
  // A palette for each frame, since one for all would hold the whole film in memory.
  const char* format = has_ending(path, ".gif")
                           ? "-vf "
                             "scale=iw*0.7:-1:flags=area,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]"
                             "paletteuse=new=1:dither=bayer:bayer_scale=5 -f gif"
                           : "-preset veryfast -crf 20 -pix_fmt yuv420p -movflags +faststart -f mp4";
  std::istringstream words(fmt::format("ffmpeg -v error -f image2pipe -framerate {} -c:v ppm -i - {} -y /dev/stdout",
                                       FilmWriter::frames_a_second, format));
  return {std::istream_iterator<std::string>(words), {}};
}

FileHandle nameless_file() {
  FileHandle file(std::tmpfile(), std::fclose);
  if (!file) throw RunError(fmt::format("cannot make a temporary file for the film: {}", std::strerror(errno)));
  return file;
}

void read_in_pieces(std::FILE* file, const std::function<void(std::string_view)>& take) {
  std::string piece(1 << 16, '\0');
  for (off_t at = 0;;) {
    const ssize_t count = pread(fileno(file), piece.data(), piece.size(), at);
    if (count < 0) throw RunError(fmt::format("cannot read what ffmpeg wrote: {}", std::strerror(errno)));
    if (count == 0) return;
    take(std::string_view(piece).substr(0, count));
    at += count;
  }
}

}  // namespace

bool is_film(const std::filesystem::path& path) { return has_ending(path, ".gif") || has_ending(path, ".mp4"); }

FilmWriter::FilmWriter(std::filesystem::path path)
    : path_(std::move(path)), encoded_(nameless_file()), complaints_(nameless_file()) {
  check_writable(path_);
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw RunError(fmt::format("cannot start ffmpeg: {}", std::strerror(errno)));
  std::vector<std::string> words = ffmpeg_command(path_);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(encoded_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, fileno(complaints_.get()), STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);  // so that Ctrl-C leaves it to finish the film
  const int error = posix_spawnp(&encoder_, "ffmpeg", &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  frames_ = ends[0];
  if (error == 0) return;
  close(frames_);
  throw InputError(fmt::format(
      "cannot write {}: a film needs the program ffmpeg ({}). Install it, as with `sudo apt install ffmpeg`",
      path_.string(), std::strerror(error)));
}

FilmWriter::~FilmWriter() {
  if (encoder_ == 0) return;
  kill(encoder_, SIGKILL);
  end_encoder();
}

void FilmWriter::add(Moment moment) {
  moment.range_so_far = &range_;
  const Bitmap bitmap = bitmap_of(sheet_of(moment));
  std::string frame = fmt::format("P6 {} {} 255\n", bitmap.width, bitmap.height);
  frame.append(reinterpret_cast<const char*>(bitmap.pixels.data()), sizeof(Colour) * bitmap.pixels.size());
  for (std::string_view left = frame; !left.empty();) {
    const ssize_t sent = send(frames_, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail();
    left.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

void FilmWriter::finish() {
  if (!end_encoder()) fail();
  OutputFile file(path_);
  read_in_pieces(encoded_.get(), [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

bool FilmWriter::end_encoder() {
  if (encoder_ == 0) return false;
  close(std::exchange(frames_, -1));
  int status = -1;
  TEMP_FAILURE_RETRY(waitpid(encoder_, &status, 0));
  encoder_ = 0;
  return status == 0;
}

void FilmWriter::fail() {
  end_encoder();
  std::string complaint;
  read_in_pieces(complaints_.get(), [&](std::string_view piece) { complaint += piece; });
  throw RunError(fmt::format("cannot write {}: ffmpeg failed: {}", path_.string(), trimmed(complaint).substr(0, 400)));
}

}  // namespace hearth
