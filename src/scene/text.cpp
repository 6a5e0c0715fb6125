#include "scene/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <locale>
#include <numeric>
#include <utility>
#include <vector>

#include "scene/error.hpp"
#include "scene/limits.hpp"

namespace hearth {
namespace {

[[noreturn]] void fail_to_read(const std::filesystem::path& path) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
}

/// Levenshtein's distance: the letters to add, drop or change.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace

FileHandle open_to_read(const std::filesystem::path& path) {
  FileHandle file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail_to_read(path);
  return file;
}

std::size_t utf8_length(std::string_view text) {
  const auto& decoder = std::use_facet<std::codecvt<char16_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* bytes = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state{};
  return decoder.length(state, bytes, bytes + text.size(), text.size());
}

std::string read_file(const std::filesystem::path& path) {
  const FileHandle file = open_to_read(path);
  std::string text;
  std::array<char, 65536> chunk{};
  // In chunks, because a pipe has no size to ask for.
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), count);
    if (text.size() > limits::file_bytes) {
      throw InputError(
          fmt::format("{}: the file is over the limit of {} MiB", path.string(), limits::file_bytes >> 20));
    }
  }
  if (std::ferror(file.get())) fail_to_read(path);
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; text.starts_with(mark)) text.erase(0, mark.size());
  return text;
}

std::string read_text_file(const std::filesystem::path& path) {
  std::string text = read_file(path);
  if (const std::size_t valid = std::min(utf8_length(text), text.find('\0')); valid < text.size()) {
    const auto line = 1 + std::count(text.begin(), text.begin() + valid, '\n');
    throw InputError(fmt::format("{}:{}: this is not UTF-8 text; save the file as UTF-8", path.string(), line));
  }
  return text;
}

std::filesystem::path resolved(const std::filesystem::path& path) {
  const std::filesystem::path absolute = std::filesystem::current_path() / path;
  std::error_code error;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(absolute, error);
  return error ? absolute : canonical;  // opening it will give the reason
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

double round_to_digits(double number, int digits) {
  // Adding 0 turns -0 into 0.
  return to_number(fmt::format("{:.{}g}", number, digits)).value_or(number) + 0.0;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
  return lower;
}

bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

std::optional<std::string_view> likely_meant(std::string_view name, std::span<const std::string_view> choices) {
  if (choices.empty()) return {};
  const std::string typed = lower_case(excerpt(name));
  const auto unlikeness = [&](std::string_view choice) {
    const std::string candidate = lower_case(excerpt(choice));
    const double distance = edit_distance(typed, candidate);
    // "air" is far from "still air" letter by letter, but it is surely what was meant.
    const bool is_part = std::min(typed.size(), candidate.size()) > 2 &&
                         (candidate.find(typed) != std::string::npos || typed.find(candidate) != std::string::npos);
    const bool is_jumbled = std::ranges::is_permutation(typed, candidate);
    return distance / std::max({typed.size(), candidate.size(), std::size_t{1}}) * (is_part || is_jumbled ? 0.4 : 1);
  };
  const std::string_view nearest = *std::ranges::min_element(choices, {}, unlikeness);
  return unlikeness(nearest) < 0.5 ? std::optional(nearest) : std::nullopt;
}

std::string suggestion(std::string_view name, std::span<const std::string_view> choices) {
  if (choices.empty()) return "there is nothing to choose from";
  const std::optional<std::string_view> meant = likely_meant(name, choices);
  const std::string guess = meant ? fmt::format("did you mean \"{}\"?", *meant) : "none is like it.";
  return choices.size() > 20 ? guess : fmt::format("{} The choices are: {}", guess, fmt::join(choices, ", "));
}

std::string decimal_comma_hint(std::string_view text) {
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == ',' && is_digit(text[i - 1]) && is_digit(text[i + 1])) {
      return "; write a number with a decimal point and no comma, as in 1200.5";
    }
  }
  return {};
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0, valid_end = 0; i < text.size(); ++i) {
    if (i >= valid_end) valid_end = i + utf8_length(text.substr(i));
    const bool is_valid = i < valid_end;
    // U+0080 to U+009F are control characters too.
    const bool is_upper_control = is_valid && text[i] == '\xC2' && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (is_upper_control) ++i;
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool is_control = is_upper_control || byte < 0x20 || byte == 0x7F;
    shown += is_valid && !is_control ? std::string{text[i]} : fmt::format("\\x{:02X}", byte);
  }
  return shown;
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) || std::string_view("_-+=.,/:%").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string{c};
  return word + "'";
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return std::string(text);
  return std::string(text.substr(0, utf8_length(text.substr(0, longest)))) + "...";
}

}  // namespace hearth
