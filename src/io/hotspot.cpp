#include "io/hotspot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "scene/error.hpp"
#include "scene/limits.hpp"
#include "scene/text.hpp"

namespace hearth {
namespace {

constexpr std::string_view blanks = " \t\f\v";

/// A spreadsheet's error value is no comment: skipping it would drop a row in silence.
bool starts_with_comment(std::string_view text) {
  constexpr std::string_view errors[]{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  return text.starts_with('#') && std::ranges::count(errors, text.substr(0, text.find_first_of(blanks))) == 0;
}

/// Walks the lines that hold something other than a comment, split at blanks.
class Lines {
 public:
  Lines(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  bool next() {
    words_.clear();
    while (words_.empty() && !rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
      ++number_;
      for (std::size_t start = line.find_first_not_of(blanks); start < line.size();) {
        if (starts_with_comment(line.substr(start))) break;
        words_.push_back(line.substr(start, line.find_first_of(blanks, start) - start));
        start = line.find_first_not_of(blanks, start + words_.back().size());
      }
    }
    return !words_.empty();
  }

  [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }

  [[nodiscard]] double number(std::size_t index, std::string_view meaning) const {
    const auto number = to_number(words_[index]);
    if (!number) {
      fail(fmt::format("{} must be a finite number, not \"{}\"{}", meaning, excerpt(words_[index]),
                       decimal_comma_hint(words_[index])));
    }
    return *number;
  }

  [[nodiscard]] double positive(std::size_t index, std::string_view meaning) const {
    const double value = number(index, meaning);
    if (value <= 0) fail(fmt::format("{} must be above 0, not {}", meaning, value));
    return value;
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, number_, problem));
  }

 private:
  std::string_view rest_;
  const std::string& file_;
  std::size_t number_ = 0;
  std::vector<std::string_view> words_;
};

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

/// For each column of a trace, the index of the block that it names: in any letter case, as in HotSpot, unless
/// another block is spelt exactly so.
std::vector<std::size_t> read_header(const Lines& line, const std::vector<Block>& blocks) {
  std::map<std::string_view, std::size_t> index_of;
  std::map<std::string, std::size_t> index_in_any_case;
  std::vector<std::string_view> names;
  for (const Block& block : blocks) {
    index_of.emplace(block.name, names.size());
    index_in_any_case.emplace(lower_case(block.name), names.size());
    names.emplace_back(block.name);
  }
  std::set<std::size_t> seen;
  std::vector<std::size_t> columns;
  for (const std::string_view name : line.words()) {
    const auto alike = index_in_any_case.find(lower_case(name));
    if (alike == index_in_any_case.end()) {
      line.fail(
          fmt::format("a trace starts with the names of blocks, split by blanks, but the floorplan has no \"{}\"; {}",
                      excerpt(name), suggestion(name, names)));
    }
    columns.push_back(index_of.contains(name) ? index_of[name] : alike->second);
    if (!seen.insert(columns.back()).second) line.fail(fmt::format("the block \"{}\" is named twice", excerpt(name)));
  }
  return columns;
}

}  // namespace

std::vector<Block> parse_floorplan(std::string_view text, const std::string& file) {
  std::vector<Block> blocks;
  std::set<std::string_view> names;
  for (Lines line(text, file); line.next();) {
    const auto& words = line.words();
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

std::vector<std::vector<double>> parse_power_trace(std::string_view text, const std::string& file,
                                                   const std::vector<Block>& blocks) {
  Lines line(text, file);
  if (!line.next()) throw InputError(file + ": the trace is empty; it needs a line of block names, then rows of watts");
  const std::vector<std::size_t> columns = read_header(line, blocks);
  std::vector<std::vector<double>> watts(blocks.size());
  while (line.next()) {
    if (line.words().size() != columns.size()) {
      line.fail(
          fmt::format("the header names {} blocks, but this row has {} values", columns.size(), line.words().size()));
    }
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::string meaning = "the power of " + blocks[columns[i]].name;
      const double power = line.number(i, meaning);
      if (power < 0) line.fail(fmt::format("{} must be 0 W or more, not {}", meaning, power));
      watts[columns[i]].push_back(power);
    }
  }
  if (watts[columns[0]].empty()) line.fail("the trace has no row of watts under its names");
  return watts;
}

}  // namespace hearth
