#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/options.hpp"

namespace hearth::cli {

/// What `view` and `run` share, as it was typed.
struct SceneArguments {
  std::string source;
  std::vector<std::string> settings;
  std::optional<std::string> cells;
  std::optional<std::string> slice;
  std::string backend = "auto";
  std::optional<std::string> precision;
  std::string kernel = KernelChoice().name;
  std::optional<std::string> block;

  /// The scene after --set, --slice and --cells. Adds to `warnings`.
  [[nodiscard]] Scene load(std::vector<std::string>& warnings) const;
  [[nodiscard]] Options options(Precision default_precision) const;
};

/// Warns if "auto" must pass over an NVIDIA card.
BackendChoice choose_backend(const std::string& name);

}  // namespace hearth::cli
