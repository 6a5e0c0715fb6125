#pragma once

#include <cstddef>
#include <cstdint>

// Input past these is refused at once. docs/files.md lists them.

namespace hearth::limits {

inline constexpr std::size_t file_bytes = std::size_t{64} << 20;  // a scene, a floorplan or a power trace
inline constexpr std::size_t entries = 100'000;                   // of each: regions, boundaries, contacts, probes
inline constexpr std::size_t materials = 10'000;
inline constexpr std::size_t points = 100'000;  // in one polygon, stroke or table
inline constexpr std::size_t formula_bytes = 1'000;
inline constexpr double length = 1e12;  // in the scene's unit; no size is under its reciprocal
inline constexpr int image_side = 16'384;
inline constexpr int grid_side = 1'048'576;
inline constexpr std::size_t isotherms = 64;
inline constexpr std::int64_t grid_rows = std::int64_t{1} << 26;  // of all layers together
inline constexpr std::int64_t grid_cells = std::int64_t{1} << 36;

}  // namespace hearth::limits
