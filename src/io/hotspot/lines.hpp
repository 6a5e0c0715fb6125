#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "scene/error.hpp"
#include "scene/text.hpp"

namespace hearth {

/// Walks those lines of one of HotSpot's files that hold something other than a comment, split at blanks.
class Lines {
 public:
  Lines(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {}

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
  static constexpr std::string_view blanks = " \t\f\v";

  /// A spreadsheet's error value is no comment: skipping it would drop a row in silence.
  static bool starts_with_comment(std::string_view text) {
    constexpr std::string_view errors[]{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
    return text.starts_with('#') && std::ranges::count(errors, text.substr(0, text.find_first_of(blanks))) == 0;
  }

  std::string_view rest_;
  std::string file_;
  std::size_t number_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace hearth
