#pragma once

#include <array>
#include <string_view>

/// Glyphs that Font Awesome 4 shares with the solid style of 5, 6 and 7.
namespace hearth::icons {
inline constexpr std::string_view play = "\uf04b";
inline constexpr std::string_view pause = "\uf04c";
inline constexpr std::string_view step = "\uf051";
inline constexpr std::string_view rewind = "\uf049";
inline constexpr std::string_view balance = "\uf24e";
inline constexpr std::string_view undo = "\uf0e2";
inline constexpr std::string_view redo = "\uf01e";
inline constexpr std::string_view bin = "\uf1f8";
inline constexpr std::string_view fit = "\uf065";
inline constexpr std::string_view pointer = "\uf245";
inline constexpr std::string_view brush = "\uf1fc";
inline constexpr std::string_view eraser = "\uf12d";
inline constexpr std::string_view minus = "\uf068";
inline constexpr std::string_view square = "\uf0c8";
inline constexpr std::string_view circle = "\uf111";
inline constexpr std::string_view star = "\uf005";
inline constexpr std::string_view thermometer = "\uf2c9";
inline constexpr std::string_view chart = "\uf201";
inline constexpr std::string_view hand = "\uf256";
inline constexpr std::string_view up = "\uf062";
inline constexpr std::string_view down = "\uf063";
inline constexpr std::string_view plus = "\uf067";
inline constexpr std::string_view cross = "\uf00d";
inline constexpr std::string_view download = "\uf019";
inline constexpr std::string_view folder = "\uf07b";
inline constexpr std::string_view file = "\uf15b";
inline constexpr std::string_view save = "\uf0c7";
inline constexpr std::string_view home = "\uf015";
inline constexpr std::string_view gallery = "\uf009";
inline constexpr std::string_view ring = "\uf192";
inline constexpr std::string_view copy = "\uf24d";
inline constexpr std::string_view grid = "\uf00a";
inline constexpr std::string_view pin = "\uf08d";
inline constexpr std::string_view camera = "\uf03d";
inline constexpr std::string_view chevron = "\uf078";

inline constexpr std::array all{play,    pause,   step,   rewind, balance,  undo,   redo, bin,         fit,
                                pointer, brush,   eraser, minus,  square,   circle, star, thermometer, chart,
                                up,      down,    plus,   cross,  download, folder, file, save,        home,
                                gallery, chevron, hand,   ring,   copy,     grid,   pin,  camera};
}  // namespace hearth::icons
