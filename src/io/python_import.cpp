#include "io/python_import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

#include "io/output_file.hpp"
#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

std::string output_of(const std::string& command) {
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted
  const FileHandle pipe(popen(command.c_str(), "re"), pclose);
  if (!pipe) throw RunError("cannot start Python");
  std::string output;
  std::array<char, 65'536> piece{};
  while (const std::size_t count = std::fread(piece.data(), 1, piece.size(), pipe.get()))
    output.append(piece.data(), count);
  return output;
}

}  // namespace

bool is_imported_by_python(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::is_directory(path, absent) ||
         std::ranges::any_of(std::array{".dxf", ".zip", ".gbrjob", ".gbr"},
                             [&](const char* ending) { return has_ending(path, ending); });
}

Imported import_with_python(const std::filesystem::path& path, const std::vector<std::string>& flags) {
  const char* chosen = std::getenv("HEARTH_PYTHON");
  const std::string python = chosen ? chosen : "python3";
  // -P keeps the working folder's files from being taken for modules.
  std::string command = shell_word(python) + " -P -m hearth.importers";
  for (const std::string& flag : flags) command.append(" ").append(shell_word(flag));
  const std::string output = output_of(fmt::format("{} -- {} </dev/null 2>/dev/null", command, shell_word(path)));

  // The answer is a scene file between two marks, with its messages in comments.
  if (!output.starts_with("# hearth")) {
    throw InputError(
        fmt::format("cannot import {}: that takes Hearth's Python package, which {} lacks; in Hearth's checkout, run "
                    "`{} -m pip install .`",
                    path.string(), python, python));
  }
  Imported imported;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line) && line.starts_with('#');) {
    const std::string text = line.substr(line.find(':') + 2);
    if (line.starts_with("# error: ")) throw InputError(text);
    if (line.starts_with("# note: ")) imported.notes.push_back(text);
    if (line.starts_with("# warning: ")) imported.warnings.push_back(text);
  }
  if (!output.ends_with("# end\n"))
    throw RunError(fmt::format("cannot import {}: Python ended before it had finished", path.string()));
  imported.scene = parse_scene(output, path);
  return imported;
}

}  // namespace hearth
