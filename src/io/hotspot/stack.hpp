#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "io/hotspot/floorplan.hpp"

// HotSpot's config, materials and layer files. Lengths are in metres. The readers throw InputError with the line.

namespace hearth {

struct Sheet {
  double thickness = 0;
  double conductivity = 0;
  double heat_capacity = 0;  // J/m³K
};

/// As in HotSpot's example.
struct Package {
  Sheet chip{0.00015, 130, 1'630'300};
  Sheet interface{2e-5, 4, 4e6};
  Sheet spreader{0.001, 400, 3.55e6};
  Sheet sink{0.0069, 400, 3.55e6};
  double spreader_side = 0.03;
  double sink_side = 0.06;
  double convection_resistance = 0.1;  // K/W, of the whole sink
  double convection_capacity = 140.4;  // J/K
  double ambient = 318.15;             // this and the next are in kelvin
  double initial = 318.15;
  double interval = 0.01;
  std::filesystem::path layer_file;
  std::map<std::string, Sheet> materials;  // by their names in lower case; they have no thickness
  std::vector<std::string> notes;
};

struct StackLayer {
  std::string name;
  Sheet sheet;
  bool conducts_sideways = true;
  bool is_powered = false;
  std::vector<Block> blocks;
};

/// Either path may be empty. What a config leaves out is as in HotSpot without one.
Package read_package(const std::filesystem::path& config, const std::filesystem::path& materials);

/// Of a .lcf, from the one that is farthest from the sink.
std::vector<StackLayer> read_layers(const std::filesystem::path& path, const Package& package);

/// Those that a trace has columns for.
std::vector<Block> powered_blocks(const std::vector<StackLayer>& layers);

}  // namespace hearth
