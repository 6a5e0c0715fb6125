#include "io/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/error.hpp"

namespace hearth {

DisplayUnit DisplayUnit::of(TemperatureUnit unit) {
  if (unit == TemperatureUnit::kelvin) return {"K", 1, 273.15};
  if (unit == TemperatureUnit::fahrenheit) return {"°F", 1.8, 32};
  return {"°C"};
}

double DisplayUnit::stored(double shown) const {
  return offset == 0 ? shown / factor : round_to_step((shown - offset) / factor, 1e-9);
}

std::string DisplayUnit::bare(double stored, int decimals) const {
  if (std::isnan(stored)) return "–";
  const double value = shown(stored);
  if (std::abs(value) >= 1e5) return brief(value);
  return fmt::format("{:.{}f}", round_to_step(value, std::pow(10, -decimals)), decimals);
}

std::string DisplayUnit::text(double stored, int decimals) const {
  return fmt::format("{} {}", bare(stored, decimals), symbol);
}

std::string brief(double number, int digits) {
  if (std::isnan(number)) return "–";
  return fmt::format("{:.{}g}", round_to_digits(number, digits), std::max(digits, 6));
}

std::string with_prefix(double number, std::string_view unit) {
  static constexpr std::array prefixes{"n", "µ", "m", "", "k", "M", "G"};
  const double rounded = std::abs(number) < 1e-12 ? 0 : round_to_digits(number, 4);
  const bool plain = rounded == 0 || !std::isfinite(rounded);
  const int thousands = plain ? 0 : std::clamp(static_cast<int>(std::floor(std::log10(std::abs(rounded)) / 3)), -3, 3);
  return fmt::format("{} {}{}", brief(rounded / std::pow(1000, thousands)), prefixes[thousands + 3], unit);
}

std::string rate_text(double cells_per_second) {
  if (cells_per_second > 0 && cells_per_second < 1e6) return "< 0.001 Gcell/s";
  return brief(round_to_step(cells_per_second / 1e9, 0.001), 3) + " Gcell/s";
}

std::string duration_text(double seconds) {
  if (seconds < 0) return "-" + duration_text(-seconds);
  if (seconds < 1) return with_prefix(round_to_digits(seconds, 3), "s");
  if (seconds < 60) return brief(seconds, 3) + " s";
  struct TimeUnit {
    double seconds;
    std::string_view name;
  };
  static constexpr std::array<TimeUnit, 5> units{
      {{31'536'000, "y"}, {86'400, "d"}, {3600, "h"}, {60, "min"}, {1, "s"}}};
  const auto large = std::ranges::find_if(units, [&](const TimeUnit& unit) { return seconds >= unit.seconds; });
  const auto small = large + 1;
  const double rest = std::floor(std::fmod(seconds, large->seconds) / small->seconds);
  const std::string whole = fmt::format("{:.0f} {}", std::floor(seconds / large->seconds), large->name);
  return rest == 0 ? whole : fmt::format("{} {:.0f} {}", whole, rest, small->name);
}

std::string grouped(long long count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::optional<double> parse_number(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return to_number(text);
}

std::optional<double> evaluate_number(std::string_view text) {
  if (const std::optional<double> number = parse_number(text)) return number;
  try {
    const Value value = Value::from_formula(std::string(text));
    if (value.is_constant() && std::isfinite(value.at(0))) return round_to_digits(value.at(0), 12);
    return {};
  } catch (const InputError&) {
    return {};
  }
}

double round_to_step(double number, double step) { return round_to_digits(std::round(number / step) * step, 14); }

double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least * (1 - 1e-9)) return multiple * power;
  }
  return 10 * power;
}

Interval rounded_outwards(const Interval& range) {
  const double step = round_step((range.high - range.low) / 20);
  return {round_to_step(std::floor(range.low / step) * step, step),
          round_to_step(std::ceil(range.high / step) * step, step)};
}

std::vector<double> round_ticks(const Interval& range, int most) {
  const double step = round_step((range.high - range.low) / std::max(most, 1));
  const double first = std::ceil(range.low / step - 1e-9);
  std::vector<double> ticks;
  for (int i = 0; i <= most && (first + i) <= range.high / step + 1e-9; ++i) {
    ticks.push_back(round_to_step((first + i) * step, step));
  }
  return ticks;
}

}  // namespace hearth
