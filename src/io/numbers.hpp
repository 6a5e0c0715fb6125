#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"
#include "scene/text.hpp"

// Numbers as people read and type them.

namespace hearth {

/// Converts between the numbers of a scene and those on the screen.
struct DisplayUnit {
  std::string_view symbol;
  double factor = 1;
  double offset = 0;

  static DisplayUnit of(TemperatureUnit unit);
  [[nodiscard]] double shown(double stored) const { return stored * factor + offset; }
  /// Rounded, so that 68 °F is saved as 20 and not as 19.999999999999996.
  [[nodiscard]] double stored(double shown) const;
  /// "20.00", or a dash for NaN.
  [[nodiscard]] std::string bare(double stored, int decimals = 2) const;
  /// "20.00 °C".
  [[nodiscard]] std::string text(double stored, int decimals = 2) const;
};

/// With so many significant digits, and an exponent only for the very large or small.
std::string brief(double number, int digits = 4);
/// With a prefix: "12.5 mW", "3.2 kW".
std::string with_prefix(double number, std::string_view unit);
/// "250 ms", "12.5 s", "3 min 20 s", "2 d 4 h".
std::string duration_text(double seconds);
/// "2.51 Gcell/s".
std::string rate_text(double cells_per_second);
/// "1,234,567".
std::string grouped(long long count);

/// Nothing unless all of the text, but for blanks around it, is one finite number.
std::optional<double> parse_number(std::string_view text);

/// The same, or the result of arithmetic such as 188+120.
std::optional<double> evaluate_number(std::string_view text);

/// The nearest multiple of a round step, as the double that prints shortest.
double round_to_step(double number, double step);
/// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
double round_step(double least);
/// The range widened to round ends.
Interval rounded_outwards(const Interval& range);
/// The multiples of a round step within the range: at most `most` + 1 of them.
std::vector<double> round_ticks(const Interval& range, int most);

}  // namespace hearth
