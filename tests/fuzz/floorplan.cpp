#include "fuzz.hpp"
#include "io/chip.hpp"

void hearth::fuzz(std::string_view bytes) {
  if (is_text(bytes)) require_round_trip(chip_scene(parse_floorplan(bytes, "chip.flp"), {}, {}).scene);
}
