#include "scene/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "scene/text.hpp"

namespace hearth {
namespace {

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find('\n'));
  return text.substr(0, text.find_last_not_of('\r') + 1);
}

/// Advice on the slips that people make when they type TOML.
std::string syntax_hint(std::string_view line, std::string_view reason) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (reason.find("redefine") != std::string_view::npos) return "; give it once, or [[in double brackets]] for a list";
  if (has("\r")) return "; save the file with LF or CRLF line ends, not CR alone";
  if (has("```")) return "; delete the lines of backticks around the scene";
  if (has("“") || has("”") || has("‘")) return "; use straight quotes (\")";
  if (has("−") || has("–")) return "; use the keyboard's minus sign (-)";
  if (has("\u00A0")) return "; replace the no-break space with a plain one";
  if (has("\\")) return "; write a path with forward slashes";
  if (const std::string hint = decimal_comma_hint(line); !hint.empty() && !has("[")) return hint;
  return has("=") ? "; write numbers as in 0.5, with no unit, and put text in quotes" : "";
}

/// toml++ limits the nesting of brackets but not of a.dotted.key, and would run out of stack on a very long one.
void check_key_depth(std::string_view text, const std::string& file) {
  constexpr int most_dots = 500;
  int line = 1;
  int dots = 0;
  for (const char c : text) {
    if (c == '\n') ++line;
    if (c == '\n' || c == ',' || c == '=') dots = 0;
    if (c == '.' && ++dots > most_dots) {
      throw InputError(fmt::format("{}:{}: a key or phrase is over the limit of {} dots", file, line, most_dots));
    }
  }
}

std::optional<double> number_in(const toml::node& node) {
  if (const auto* integer = node.as_integer()) return static_cast<double>(integer->get());
  return node.value_exact<double>();
}

std::string described(const toml::node& node) {
  if (const auto* text = node.as_string()) {
    return fmt::format("the text \"{}\"{}", excerpt(text->get()), decimal_comma_hint(text->get()));
  }
  if (const auto number = number_in(node)) return fmt::format("the number {}", *number);
  if (const auto* list = node.as_array()) return fmt::format("a list of {}", list->size());
  if (const auto* boolean = node.as_boolean()) return boolean->get() ? "true" : "false";
  return node.is_table() ? "a table" : "a date or time";
}

}  // namespace

toml::table parse_document(std::string_view text, const std::string& file) {
  check_key_depth(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    const std::string_view line = line_of(text, number);
    throw InputError(fmt::format("{}:{}: cannot read `{}`{} ({})", file, number,
                                 excerpt(line.substr(0, line.find('\r'))), syntax_hint(line, error.description()),
                                 error.description()));
  }
}

std::string place_of(const toml::table& document, const std::string& file, std::span<const std::string> steps) {
  const toml::node* node = &document;
  for (const std::string& step : steps) {
    const toml::node* inner = nullptr;
    if (const auto* table = node->as_table()) inner = table->get(step);
    if (const auto* list = node->as_array()) inner = list->get(std::stoul(step));
    if (!inner) break;
    node = inner;
  }
  const auto line = node->source().begin.line;
  return line > 0 ? fmt::format("{}:{}", file, line) : file + ", --set";
}

void Entry::expected(std::string_view what) const {
  key_.fail(fmt::format("must be {}, not {}", what, described(*node_)));
}

double Entry::number() const {
  const auto number = number_in(*node_);
  if (!number) expected("a number, with no quotes or unit");
  return *number;
}

int Entry::whole_number() const {
  const auto number = number_in(*node_);
  if (!number || *number != std::floor(*number)) expected("a whole number, with no quotes");
  if (std::abs(*number) > std::numeric_limits<int>::max()) key_.fail(fmt::format("{} is far over the limit", *number));
  return static_cast<int>(*number);
}

bool Entry::boolean() const {
  if (!node_->is_boolean()) expected("true or false");
  return node_->as_boolean()->get();
}

std::string Entry::text() const {
  if (!node_->is_string()) expected("text in quotes");
  return node_->as_string()->get();
}

std::size_t Entry::choice(std::span<const std::string_view> choices) const {
  const std::string name = text();
  const auto found = std::ranges::find_if(choices, [&](std::string_view choice) { return same_name(choice, name); });
  if (found == choices.end()) key_.fail(fmt::format("\"{}\" is unknown; {}", excerpt(name), suggestion(name, choices)));
  return found - choices.begin();
}

std::vector<double> Entry::numbers(std::size_t count, std::string_view form) const {
  const auto* list = node_->as_array();
  if (!list || list->size() < count) expected(form);
  if (list->size() > count) {
    key_.fail(fmt::format("must be {}, not a list of {}; a decimal comma splits a number in two, so write 0.5, not 0,5",
                          form, list->size()));
  }
  std::vector<double> numbers;
  for (const toml::node& item : *list) {
    const auto number = number_in(item);
    if (!number) key_.fail(fmt::format("must be the numbers {}, but holds {}", form, described(item)));
    numbers.push_back(*number);
  }
  return numbers;
}

bool Entry::has_three_numbers() const {
  const auto* list = node_->as_array();
  if (!list || list->size() != 3) return false;
  const auto is_one_number = [&](std::size_t n) {
    const toml::node& whole = (*list)[n];
    const toml::node& fraction = (*list)[n + 1];
    return whole.is_integer() && fraction.is_integer() &&
           fraction.source().begin.column == whole.source().end.column + 1;
  };
  return is_one_number(0) == is_one_number(1) || !list->is_homogeneous();
}

std::vector<Entry> Entry::items(std::string_view form, std::size_t limit) const {
  const auto* list = node_->as_array();
  if (!list) expected(form);
  if (list->size() > limit) key_.fail(fmt::format("{} entries are over the limit of {}", list->size(), limit));
  std::vector<Entry> items;
  for (const toml::node& item : *list) {
    const auto name = toml::node_view<const toml::node>(item)["name"].value_exact<std::string>();
    items.emplace_back(item, key_.entry(items.size(), name.value_or("")));
  }
  return items;
}

const toml::table& Entry::table() const {
  if (!node_->is_table()) expected("a table of keys and values");
  return *node_->as_table();
}

void Entry::allow_only(const std::vector<std::string_view>& keys) const {
  for (const auto& [key, value] : table()) {
    if (std::ranges::find(keys, key.str()) == keys.end())
      (key_ / key.str()).fail("unknown key; " + suggestion(key.str(), keys));
  }
}

std::optional<Entry> Entry::find(std::string_view key) const {
  const toml::node* node = table().get(key);
  if (!node) return std::nullopt;
  return Entry(*node, key_ / key);
}

Entry Entry::require(std::string_view key, std::string_view example) const {
  const auto entry = find(key);
  if (!entry) (key_ / key).fail(fmt::format("is missing; add it, as in {} = {}", key, example));
  return *entry;
}

}  // namespace hearth
