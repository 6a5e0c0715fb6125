#pragma once

#include <optional>

#include "io/output_file.hpp"
#include "measure/field.hpp"

// The writers behind save_field(). None holds more than a band of the grid.

namespace hearth {

struct Snapshot {
  const Field& field;
  std::optional<double> time;
};

void write_npy(const Snapshot& snapshot, OutputFile& file);
void write_npz(const Snapshot& snapshot, OutputFile& file);
void write_csv(const Snapshot& snapshot, OutputFile& file);
void write_vti(const Snapshot& snapshot, OutputFile& file);
void write_vtr(const Snapshot& snapshot, OutputFile& file);

}  // namespace hearth
