#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/messages.hpp"
#include "cli/scene_arguments.hpp"
#include "io/import.hpp"

// One function for each subcommand, in a file of its name. Each returns the exit status or throws; main.cpp fills in
// the arguments and turns errors into messages.

namespace hearth::cli {

struct ViewArguments {
  SceneArguments scene{.source = "rising-air"};
  bool no_interop = false;
};

struct RunArguments {
  SceneArguments scene;
  std::optional<std::string> until;
  std::optional<std::int64_t> steps;
  std::vector<std::string> outputs;
  std::filesystem::path history;
  std::optional<double> every;
  std::optional<int> per_decade;
  std::optional<double> mean_from;
  std::optional<double> converge;
  bool peaks = false;
  bool json = false;
};

struct ImportArguments {
  std::filesystem::path file;
  std::filesystem::path output;
  ImportOptions options;
};

int view(const ViewArguments& arguments);
int run(const RunArguments& arguments);
int import_scene(const ImportArguments& arguments);
int scenes(const std::optional<std::string>& name);
int doctor();

}  // namespace hearth::cli
