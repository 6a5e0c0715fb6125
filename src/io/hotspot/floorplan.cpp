#include "io/hotspot/floorplan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <set>

#include "io/hotspot/lines.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

Block read_block(const Lines& line) {
  const std::size_t count = line.words().size();
  if (count != 5 && count != 7) {
    line.fail(
        fmt::format("a block is `name width height left bottom [heat_capacity resistivity]`, split by blanks, but "
                    "this line has {} field{}",
                    count, count == 1 ? "" : "s"));
  }
  const double width = line.positive(1, "the width");
  const double height = line.positive(2, "the height");
  const double left = line.number(3, "the left edge");
  const double bottom = line.number(4, "the bottom edge");
  constexpr double farthest = 1000;
  constexpr double smallest = 1e-8;
  if (std::max({width, height, std::abs(left), std::abs(bottom)}) > farthest || std::min(width, height) < smallest) {
    line.fail(
        fmt::format("a floorplan is in metres, and the limits of a length are {:g} and {:g}", smallest, farthest));
  }
  Block block{std::string(line.words()[0]), {left, bottom, left + width, bottom + height}};
  if (count == 7) {
    // Only the product of density and specific heat matters, and that is what the file gives.
    const double heat_capacity = line.positive(5, "the heat capacity");
    block.material = Material{1 / line.positive(6, "the resistivity"), 1000, heat_capacity / 1000};
  }
  return block;
}

constexpr std::size_t no_block = SIZE_MAX;

/// For each column of a trace, the index of the block that it names: in any letter case, as in HotSpot, unless another
/// block is spelt exactly so. Layers of a stack may repeat a name, and then take its columns in turn.
std::vector<std::size_t> read_header(const Lines& line, const std::vector<Block>& blocks) {
  std::map<std::string, std::deque<std::size_t>> unread;  // by their names in lower case
  for (std::size_t n = 0; n < blocks.size(); ++n) unread[lower_case(blocks[n].name)].push_back(n);
  std::vector<std::size_t> columns;
  for (const std::string_view name : line.words()) {
    const auto alike = unread.find(lower_case(name));
    columns.push_back(no_block);
    if (alike == unread.end()) continue;
    std::deque<std::size_t>& indices = alike->second;
    if (indices.empty()) line.fail(fmt::format("the block \"{}\" is named twice", excerpt(name)));
    auto chosen = std::ranges::find_if(indices, [&](std::size_t n) { return blocks[n].name == name; });
    if (chosen == indices.end()) chosen = indices.begin();
    columns.back() = *chosen;
    indices.erase(chosen);
  }

  // Any other column is another layer's, unless it looks like a block that would go without.
  std::vector<std::string_view> left_out;
  for (const auto& [name, indices] : unread) {
    for (const std::size_t n : indices) left_out.emplace_back(blocks[n].name);
  }
  constexpr int most_compared = 100;
  for (int n = 0, compared = 0; n < std::ssize(columns) && compared < most_compared; ++n) {
    if (columns[n] != no_block) continue;
    ++compared;
    const std::string_view name = line.words()[n];
    if (left_out.size() < blocks.size() && !likely_meant(name, left_out)) continue;
    line.fail(
        fmt::format("a trace starts with the names of blocks, split by blanks, but the floorplan has no \"{}\"; {}",
                    excerpt(name), suggestion(name, left_out)));
  }
  return columns;
}

}  // namespace

std::vector<Block> parse_floorplan(std::string_view text, const std::string& file) {
  std::vector<Block> blocks;
  std::set<std::string_view> names;
  for (Lines line(text, file); line.next();) {
    const auto& words = line.words();
    if (blocks.empty() && (words[0].ends_with(':') || (words.size() > 1 && words[1] == ":")) &&
        text.find("power values") != std::string_view::npos) {
      line.fail(
          "this is a floorplan for 3D-ICE, which Hearth does not read. HotSpot's has a line `name width height left "
          "bottom` for each block, in metres");
    }
    // Two names and a wire density. With a number for its second field, it is a block that was cut short.
    if (words.size() == 3 && (names.contains(words[1]) || !to_number(words[1]))) continue;
    blocks.push_back(read_block(line));
    if (!names.insert(words[0]).second)
      line.fail(fmt::format("an earlier block is named \"{}\" too", excerpt(words[0])));
    if (blocks.size() > limits::entries) line.fail(fmt::format("this is over the limit of {} blocks", limits::entries));
  }
  if (blocks.empty()) throw InputError(file + ": there is no block; each is a line `name width height left bottom`");
  return blocks;
}

PowerTrace parse_power_trace(std::string_view text, const std::string& file, const std::vector<Block>& blocks) {
  Lines line(text, file);
  if (!line.next()) throw InputError(file + ": the trace is empty; it needs a line of block names, then rows of watts");
  const std::vector<std::size_t> columns = read_header(line, blocks);
  PowerTrace trace{std::vector<std::vector<double>>(blocks.size())};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i] == no_block) trace.other_names.emplace_back(line.words()[i]);
  }
  while (line.next()) {
    if (line.words().size() != columns.size()) {
      line.fail(
          fmt::format("the header names {} blocks, but this row has {} values", columns.size(), line.words().size()));
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i] == no_block) continue;
      const std::string meaning = "the power of " + blocks[columns[i]].name;
      const double power = line.number(i, meaning);
      if (power < 0) line.fail(fmt::format("{} must be 0 W or more, not {}", meaning, power));
      trace.watts[columns[i]].push_back(power);
    }
    ++trace.rows;
  }
  if (trace.rows == 0) line.fail("the trace has no row of watts under its names");
  return trace;
}

}  // namespace hearth
