#include "fuzz.hpp"
#include "io/hotspot/scenes.hpp"

void hearth::fuzz(std::string_view bytes) {
  if (is_text(bytes)) require_round_trip(sheet_scene(parse_floorplan(bytes, "chip.flp"), {}, {}).scene);
}
