#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <iterator>
#include <span>
#include <sstream>

#include "scene/series/csv.hpp"
#include "scene/series/dates.hpp"
#include "scene/series/series.hpp"
#include "scene/text.hpp"

namespace hearth::series {
namespace {

constexpr std::array date_orders{DateOrder::day_first, DateOrder::month_first};

std::optional<double> number_in(std::string cell) {
  std::ranges::replace(cell, ',', '.');
  if (constexpr std::string_view minus = "\u2212"; cell.starts_with(minus)) cell.replace(0, minus.size(), "-");
  return to_number(cell);
}

bool is_date(const std::string& cell) {
  return std::ranges::any_of(date_orders, [&](DateOrder order) { return seconds_of_date(cell, order).has_value(); });
}

bool starts_with_a_time(const Row& row) {
  return row.cells.size() > 1 && (number_in(row.cells[0]) || is_date(row.cells[0]));
}

/// The rows that hold a value, and where it is in them.
struct Column {
  std::span<const Row> headings;  // from the row of names down to the first value
  std::vector<const Row*> rows;   // and always the first that has a time, since times count from that
  std::size_t index = 1;
  std::size_t time_index = 0;

  [[nodiscard]] bool has_value(const Row& row) const { return row.cells.size() > index && !row.cells[index].empty(); }
};

/// A date may have its time of day in the next cell.
std::size_t cells_of_time(const Row& row, std::size_t at) {
  return row.cells.size() > at + 1 && row.cells[at + 1].find(':') != std::string::npos && is_date(row.cells[at]) &&
                 is_date(row.cells[at + 1])
             ? 2
             : 1;
}

/// In lower case.
std::vector<std::string> words_over(std::span<const Row> headings, std::size_t index) {
  std::string heading;
  for (const Row& row : headings) heading += index < row.cells.size() ? lower_case(row.cells[index]) + " " : "";
  std::ranges::replace_if(heading, [](unsigned char c) { return c < 0x80 && std::isalpha(c) == 0; }, ' ');
  std::istringstream words(heading);
  return {std::istream_iterator<std::string>(words), {}};
}

/// The unit that a heading names, as in "time (h)".
std::optional<double> seconds_per_unit(const std::vector<std::string>& words) {
  static const std::pair<std::string_view, double> units[] = {{" s sec secs second seconds ", 1},
                                                              {" ms millisecond milliseconds ", 1e-3},
                                                              {" min mins minute minutes ", 60},
                                                              {" h hr hrs hour hours ", 3600},
                                                              {" d day days ", 86400}};
  std::optional<double> found;
  for (const std::string& word : words) {  // the last counts, as in "time of day in hours"
    for (const auto& [names, seconds] : units)
      found = names.find(" " + word + " ") != std::string::npos ? seconds : found;
  }
  return found;
}

/// The first column, unless nothing marks that as times and another holds dates or is headed "time". Loggers and
/// pandas put the row's number first.
std::size_t find_times(std::span<const Row> headings, const Row& first) {
  for (std::size_t n = 0; n < first.cells.size(); ++n) {
    const std::vector<std::string> words = words_over(headings, n);
    const bool is_headed_time =
        !words.empty() && words[0] == "time" && (words.size() == 1 || (words.size() <= 3 && seconds_per_unit(words)));
    if (is_date(first.cells[n]) || is_headed_time || (n == 0 && seconds_per_unit(words))) return n;
  }
  return 0;
}

[[noreturn]] void fail_to_find(const CsvFile& file, const Row& names, std::string_view name) {
  if (same_name(names.cells[0], name)) file.fail(names, "the first column must hold the times, not the values");
  const std::vector<std::string_view> choices(names.cells.begin() + 1, names.cells.end());
  file.fail(names,
            name.empty()
                ? fmt::format("there are several columns; name one, as in column = \"{}\"", excerpt(names.cells.back()))
                : fmt::format("no column is named \"{}\"; {}", excerpt(name), suggestion(name, choices)));
}

Column find_column(const CsvFile& file, std::string_view name) {
  const std::vector<Row>& rows = file.rows;
  const auto is_named = [&](const std::string& cell) { return !name.empty() && same_name(cell, name); };
  const auto has_name = [&](const Row& row) { return std::any_of(row.cells.begin() + 1, row.cells.end(), is_named); };
  auto names = std::ranges::find_if(rows, has_name);
  const bool is_found = names != rows.end();
  const auto first = std::find_if(is_found ? names + 1 : rows.begin(), rows.end(), starts_with_a_time);
  if (first == rows.end()) {
    file.fail(is_found ? *names : rows.front(),
              "no row from here on has seconds or a date, as in 2025-04-03 14:30, and then a value");
  }
  if (!is_found) names = first == rows.begin() ? first : first - 1;
  if (!is_found && (!name.empty() || names->cells.size() > cells_of_time(*first, 0) + 1))
    fail_to_find(file, *names, name);
  if (std::ranges::count_if(names->cells, is_named) > 1) {
    file.fail(*names, fmt::format("more than one column is named \"{}\"", excerpt(name)));
  }

  Column column{{names, first}, {}, cells_of_time(*first, 0), find_times({names, first}, *first)};
  if (is_found) column.index = std::ranges::find_if(names->cells, is_named) - names->cells.begin();
  if (column.index == column.time_index) file.fail(*names, "the column of values holds the times; put those first");
  for (const Row& row : std::span(first, rows.end())) {
    if (file.separator == ',' && names->cells.size() > 1 && row.cells.size() > names->cells.size()) {
      file.fail(row, "this row has more cells than there are names. Decimal commas need semicolons between the cells");
    }
    if (&row != &*first && !column.has_value(row)) continue;
    if (row.cells.size() <= column.time_index) file.fail(row, "this row has a value, but no time");
    column.rows.push_back(&row);
  }
  if (!column.has_value(*column.rows.back())) file.fail(*names, "the column holds no value");
  return column;
}

/// As 1,234 or 12.500 may be.
bool may_be_grouped(std::string_view cell) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t mark = cell.find_first_of(".,");
  return mark >= 1 && mark <= 3 && cell[0] != '0' && cell.size() == mark + 4;
}

std::vector<double> numbers_in(const CsvFile& file, const Column& column, std::size_t index) {
  std::vector<double> numbers;
  const Row* first_marked = nullptr;
  char mark = 0;
  bool is_surely_decimal = false;
  for (const Row* row : column.rows) {
    const std::string& cell = row->cells[index];
    const std::optional<double> number = number_in(cell);
    if (!number) {
      file.fail(*row,
                fmt::format("\"{}\" is not a plain number, with no unit and no mark for thousands", excerpt(cell)));
    }
    numbers.push_back(*number);
    const std::size_t at = cell.find_first_of(".,");
    if (at == std::string::npos) continue;
    if (first_marked == nullptr) std::tie(first_marked, mark) = std::pair(row, cell[at]);
    if (cell[at] != mark) file.fail(*row, "this column has both points and commas, so one may mark thousands");
    is_surely_decimal |= !may_be_grouped(cell) || mark == (file.separator == ';' ? ',' : '.');
  }
  if (first_marked != nullptr && !is_surely_decimal) {
    file.fail(*first_marked, fmt::format("the mark in {} may be for decimals or for thousands; save the numbers "
                                         "without it, or with another count of decimals",
                                         first_marked->cells[index]));
  }
  return numbers;
}

std::string date_of(const Row& row, const Column& column) {
  const std::size_t at = column.time_index;
  return cells_of_time(row, at) == 1 ? row.cells[at] : row.cells[at] + " " + row.cells[at + 1];
}

/// From the first. It stops before a date that cannot be read in this order, or that goes back.
std::vector<double> dates_in(const Column& column, DateOrder order) {
  std::vector<double> times;
  const double start = seconds_of_date(date_of(*column.rows[0], column), order).value_or(0);
  for (const Row* row : column.rows) {
    const std::optional<double> time = seconds_of_date(date_of(*row, column), order);
    if (!time || (!times.empty() && *time - start < times.back())) break;
    times.push_back(*time - start);
  }
  return times;
}

std::vector<double> times_in(const CsvFile& file, const Column& column) {
  if (!is_date(column.rows[0]->cells[column.time_index])) {
    std::vector<double> times = numbers_in(file, column, column.time_index);
    const std::optional<double> unit = seconds_per_unit(words_over(column.headings, column.time_index));
    const double start = times[0];
    // A spreadsheet counts days from 1900, and these are 1970 and 2100.
    if (!unit && start > 25569 && start < 73051 && times.size() > 1 && times[1] - start <= 31) {
      file.fail(*column.rows[0],
                "this may be seconds, or a date as a count of days. Head the column \"time (s)\" or \"time (d)\"");
    }
    for (double& time : times) time = (time - start) * unit.value_or(1);
    const auto back = std::ranges::is_sorted_until(times);
    if (back != times.end()) file.fail(*column.rows[back - times.begin()], "the times must rise, and here they fall");
    return times;
  }
  std::vector<double> times = dates_in(column, DateOrder::day_first);
  std::vector<double> others = dates_in(column, DateOrder::month_first);
  if (others.size() > times.size()) std::swap(times, others);
  if (times.size() < column.rows.size()) {
    const Row& row = *column.rows[times.size()];
    file.fail(row,
              fmt::format("\"{}\" {}", excerpt(date_of(row, column)),
                          is_date(date_of(row, column))
                              ? "is earlier than the row before. Sort the rows, and give them a date and no summer time"
                              : "is not a date, as in 2025-04-03 14:30"));
  }
  if (others.size() == times.size() && others != times) {
    const Row& row = *column.rows[std::ranges::mismatch(times, others).in1 - times.begin()];
    file.fail(row, fmt::format("either the day or the month may come first in \"{}\"; write dates as in 2025-04-03",
                               excerpt(row.cells[column.time_index])));
  }
  return times;
}

}  // namespace

std::vector<TimePoint> read_spreadsheet(const std::filesystem::path& path, std::string_view column) {
  const CsvFile file(path);
  Column found = find_column(file, column);
  std::vector<double> times = times_in(file, found);
  if (!found.has_value(*found.rows[0])) {
    found.rows.erase(found.rows.begin());
    times.erase(times.begin());
  }
  const std::vector<double> values = numbers_in(file, found, found.index);
  std::vector<TimePoint> points;
  points.reserve(times.size());
  for (std::size_t n = 0; n < times.size(); ++n) {
    if (n > 1 && times[n] == times[n - 2]) file.fail(*found.rows[n], "this is the third row at one time");
    points.push_back({times[n], values[n]});
  }
  return points;
}

}  // namespace hearth::series
