#include <string>
#include <vector>

#include "fuzz.hpp"
#include "scene/resolution.hpp"

/// A first line that starts with "#set " is given to --set.
void hearth::fuzz(std::string_view bytes) {
  if (!is_text(bytes)) return;
  std::vector<std::string> settings;
  if (bytes.starts_with("#set ")) settings.emplace_back(bytes.substr(0, bytes.find('\n')).substr(5));
  const Scene scene = parse_scene(bytes, "scene.toml", settings);
  grid_warnings(scene);
  require_round_trip(scene);
}
