#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// What the readers of scenes, pictures, fields and floorplans share.

namespace hearth {

using FileHandle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Throws InputError with the system's reason.
FileHandle open_to_read(const std::filesystem::path& path);

/// How many bytes at the start are valid UTF-8.
std::size_t utf8_length(std::string_view text);

/// Without a byte-order mark. Throws InputError if the file is too large.
std::string read_file(const std::filesystem::path& path);
/// The same, and refuses anything but UTF-8.
std::string read_text_file(const std::filesystem::path& path);

/// Absolute and free of links and "..", whether or not the file exists.
std::filesystem::path resolved(const std::filesystem::path& path);

/// The finite decimal number that is the whole of `word`, if it is one.
std::optional<double> to_number(std::string_view word);

/// To so many significant decimal digits.
double round_to_digits(double number, int digits);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
bool same_name(std::string_view a, std::string_view b);

/// `did you mean "x"?` if one is like `name`, followed by the choices if they are few.
std::string suggestion(std::string_view name, std::span<const std::string_view> choices);
/// The choice that it would offer, if any.
std::optional<std::string_view> likely_meant(std::string_view name, std::span<const std::string_view> choices);

/// Advice to add to a message if the text has a comma between two digits; otherwise empty.
std::string decimal_comma_hint(std::string_view text);

/// Safe to send to a terminal: control characters and bytes that are not UTF-8 are spelt out, as in \x1B.
std::string printable(std::string_view text);

/// The text as one word for a POSIX shell, in quotes if it needs them.
std::string shell_word(const std::string& text);

/// The start of a user's text, short enough for a message.
std::string excerpt(std::string_view text);

}  // namespace hearth
