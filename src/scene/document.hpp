#pragma once

#include <toml++/toml.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/key.hpp"

// A scene file as a TOML tree. Only the reader's own source files include this, because toml++ is slow to compile.

namespace hearth {

/// Throws InputError with the line and its text.
toml::table parse_document(std::string_view text, const std::string& file);

/// Applies each "KEY=VALUE" of --set. The nodes that it adds have no line.
void apply_settings(toml::table& document, std::span<const std::string> settings);

/// "wall.toml:12" for the value that `steps` lead to or, if that is missing, for the table that lacks it.
std::string place_of(const toml::table& document, const std::string& file, std::span<const std::string> steps);

/// A value with the key that leads to it. Asking for it as what it is not throws KeyError.
class Entry {
 public:
  Entry(const toml::node& node, Key key) : node_(&node), key_(std::move(key)) {}

  [[nodiscard]] const Key& key() const { return key_; }
  [[nodiscard]] const toml::node& node() const { return *node_; }
  [[noreturn]] void expected(std::string_view what) const;

  [[nodiscard]] double number() const;
  [[nodiscard]] int whole_number() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string text() const;
  /// The index of the choice that this text names, in any letter case.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;
  /// A list of exactly `count` numbers. `form` shows it, as in "[x, y]".
  [[nodiscard]] std::vector<double> numbers(std::size_t count, std::string_view form) const;
  /// False also for two with a decimal comma in one of them, as in [1,5, 2].
  [[nodiscard]] bool has_three_numbers() const;
  /// The entries of a list of at most `limit`.
  [[nodiscard]] std::vector<Entry> items(std::string_view form, std::size_t limit) const;

  // For tables.
  [[nodiscard]] const toml::table& table() const;
  void allow_only(const std::vector<std::string_view>& keys) const;
  [[nodiscard]] std::optional<Entry> find(std::string_view key) const;
  [[nodiscard]] Entry require(std::string_view key, std::string_view example) const;

 private:
  const toml::node* node_;
  Key key_;
};

}  // namespace hearth
