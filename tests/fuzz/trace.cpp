#include "fuzz.hpp"
#include "io/hotspot/scenes.hpp"

void hearth::fuzz(std::string_view bytes) {
  if (!is_text(bytes)) return;
  static const auto blocks =  // those of tests/samples/chip.ptrace, where the search starts
      parse_floorplan("cache 4 1 0 0\ncore 1 1 0 1\nio 1 1 1 1\nfuse 1 1 2 1\nvector 1 1 3 1\n", "chip.flp");
  const auto watts = parse_power_trace(bytes, "chip.ptrace", blocks);
  for (const bool whole_trace : {false, true}) {
    require_round_trip(sheet_scene(blocks, watts, {.whole_trace = whole_trace}).scene);
  }
}
