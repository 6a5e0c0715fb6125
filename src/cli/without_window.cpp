// What `hearth` has in place of src/viewer.

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/handover.hpp"
#include "scene/text.hpp"
#include "viewer/viewer.hpp"

namespace hearth {
namespace {

std::filesystem::path viewer_program() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("hearth-viewer");
}

/// The first line of the complaint, which names a missing library; or nothing if the viewer starts.
std::optional<std::string> why_viewer_cannot_start() {
  const std::string program = viewer_program();
  if (access(program.c_str(), X_OK) != 0) return fmt::format("{}: {}", program, std::generic_category().message(errno));
  // NOLINTNEXTLINE(bugprone-command-processor): the one word that varies is quoted
  FILE* trial = popen((shell_word(program) + " --version 2>&1 >/dev/null").c_str(), "r");
  if (!trial) throw std::system_error(errno, std::generic_category(), "cannot try " + program);
  std::array<char, 1024> buffer{};
  const std::string complaint(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), trial));
  if (pclose(trial) <= 0) return {};  // -1 where SIGCHLD is ignored
  return complaint.substr(0, complaint.find('\n'));
}

std::string problem() { return fmt::format("the viewer cannot start ({})", why_viewer_cannot_start().value_or("")); }

}  // namespace

void cli::hand_over_to_viewer(const std::vector<std::string>& arguments) {
  if (why_viewer_cannot_start()) return;
  std::vector<std::string> words{viewer_program()};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  execv(argv[0], argv.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
}

void run_viewer(const Scene& /*scene*/, const std::filesystem::path& /*scene_file*/, const ViewerOptions& /*options*/) {
  throw NoDisplayError(problem());
}

DisplayReport examine_display() {
  return {.display = {.problem = fmt::format("No window opens: {}.", problem()),
                      .remedy = "Install what it lacks, or use `hearth run`."}};
}

}  // namespace hearth
