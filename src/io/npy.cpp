#include "io/npy.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "io/bands.hpp"
#include "scene/error.hpp"
#include "scene/text.hpp"

// NumPy's format: a signature, a version, the length of a header, the header as a Python dictionary, and the numbers.

namespace hearth {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view signature = "\x93NUMPY";

template <class Number>
double decode(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return static_cast<double>(number);
}

struct ElementType {
  std::string_view name;
  std::size_t bytes;
  double (*decode)(const char*);
};

// Integers too, because np.full(shape, 20) makes them.
constexpr ElementType element_types[]{{"<f8", 8, decode<double>},
                                      {"<f4", 4, decode<float>},
                                      {"<i8", 8, decode<std::int64_t>},
                                      {"<i4", 4, decode<std::int32_t>}};

class NpyReader {
 public:
  explicit NpyReader(const std::filesystem::path& path) : path_(path), file_(open_to_read(path)) {}

  /// Whether more follows the array.
  bool has_another() {
    seek(data_start_ + std::int64_t{rows_} * columns_ * std::int64_t(type_->bytes));
    const int next = std::fgetc(file_.get());
    return std::ungetc(next, file_.get()) != EOF;
  }

  /// An array of three dimensions is then read as its planes' rows.
  void begin_array(const std::vector<int>& wanted) {
    columns_ = wanted.back();
    rows_ = wanted[0] * (wanted.size() == 3 ? wanted[1] : 1);
    const std::string header = read_header();
    if (const std::string shape = entry(header, "'shape':(", ")"); shape != fmt::format("{}", fmt::join(wanted, ","))) {
      fail(
          fmt::format("the field has shape ({}), but this grid needs ({}): {}rows, then columns. Use the cell count "
                      "that it was saved with",
                      excerpt(shape), fmt::join(wanted, ","), wanted.size() == 3 ? "layers, " : ""));
    }
    const std::string type = entry(header, "'descr':'", "'");
    type_ = std::ranges::find(element_types, type, &ElementType::name);
    if (type_ == std::end(element_types)) {
      fail(fmt::format("the field holds \"{}\"; save it as float64, with field.astype(float)", excerpt(type)));
    }
    by_columns_ = entry(header, "'fortran_order':", ",}") == "True";
    if (by_columns_ && wanted.size() == 3) fail("it holds a transposed array; save np.ascontiguousarray of that");
  }

  void read_band(int first_row, std::span<double> band) {
    const std::size_t height = band.size() / columns_;
    if (!by_columns_) {
      read_run(std::int64_t{first_row} * columns_, band.size(), band.data(), 1);
    } else {  // as NumPy saves a transposed array
      for (int x = 0; x < columns_; ++x) read_run(std::int64_t{x} * rows_ + first_row, height, &band[x], columns_);
    }
  }

  void read_velocities(int row, std::span<double> values) {
    read_band(row, values);
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
      fail("a velocity is not finite");
  }

  void read_temperatures(int first_row, std::span<double> band) {
    read_band(first_row, band);
    // NaN is left for the model to judge: it is how a saved field marks some surroundings.
    const auto wrong =
        std::ranges::find_if(band, [](double value) { return std::isinf(value) || value < absolute_zero; });
    if (wrong != band.end()) {
      const auto index = wrong - band.begin();
      fail(fmt::format("row {}, column {} holds {}; a temperature is finite and at least -273.15 °C",
                       first_row + index / columns_, index % columns_, *wrong));
    }
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(fmt::format("{}: {}", path_.string(), problem));
  }

  std::string read_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    if (std::fread(bytes.data(), 1, count, file_.get()) != count) fail("the file is cut short, or is no .npy field");
    return bytes;
  }

  /// The dictionary, without its spaces.
  std::string read_header() {
    const std::string start = read_bytes(signature.size() + 2);
    if (!start.starts_with(signature)) fail("this is not a .npy file");
    const std::size_t length_bytes = start[signature.size()] == 1 ? 2 : 4;
    std::uint32_t length = 0;
    std::memcpy(&length, read_bytes(length_bytes).data(), length_bytes);
    if (length > UINT16_MAX) fail("its header is damaged");
    std::string header = read_bytes(length);
    data_start_ = std::ftell(file_.get());
    std::erase(header, ' ');
    return header;
  }

  /// The text between `start` and the first of the characters `ends`.
  [[nodiscard]] std::string entry(const std::string& header, std::string_view start, std::string_view ends) const {
    const std::size_t found = header.find(start);
    if (found == std::string::npos) fail("its header is damaged, or it holds no plain array of numbers");
    const std::size_t first = found + start.size();
    return header.substr(first, header.find_first_of(ends, first) - first);
  }

  void seek(std::int64_t offset) {
    if (std::fseek(file_.get(), offset, SEEK_SET) != 0) fail("a field must be a file, not a pipe");
  }

  void read_run(std::int64_t first, std::size_t count, double* out, std::size_t stride) {
    seek(data_start_ + first * static_cast<std::int64_t>(type_->bytes));
    const std::string bytes = read_bytes(count * type_->bytes);
    for (std::size_t i = 0; i < count; ++i) out[i * stride] = type_->decode(&bytes[i * type_->bytes]);
  }

  const std::filesystem::path& path_;
  FileHandle file_;
  int columns_ = 0;
  int rows_ = 0;
  const ElementType* type_ = nullptr;
  bool by_columns_ = false;
  std::int64_t data_start_ = 0;
};

template <class Read>
void blame_initial(const Domain& domain, Read read) {
  try {
    read();
  } catch (const InputError& error) {
    throw InputError(domain.field_origin.says(fmt::format("domain.initial: {}", error.what())));
  }
}

}  // namespace

std::vector<int> shape_of(const Grid& grid) {
  return grid.has_depth() ? std::vector{grid.layers, grid.rows, grid.columns} : std::vector{grid.rows, grid.columns};
}

void read_npy(const std::filesystem::path& path, const Grid& grid, const RowSink& sink,
              const VelocitySink& velocities) {
  NpyReader reader(path);
  const int columns = grid.columns;
  const int rows = grid.rows;
  reader.begin_array(shape_of(grid));
  std::vector<double> values;
  for (const Band& band : bands_of(grid)) {
    values.resize(band.cells);
    reader.read_temperatures(band.first_row, values);
    sink(band.first_row, values);
  }
  if (!velocities || !reader.has_another()) return;
  reader.begin_array({2, rows + 1, columns + 1});
  values.resize(columns + 1);
  for (int row = 0; row < 2 * (rows + 1); ++row) {
    reader.read_velocities(row, values);
    velocities(Axis(row / (rows + 1)), row % (rows + 1) - 1, values);
  }
}

void read_initial_field(const Domain& domain, const RowSink& sink, const VelocitySink& velocities) {
  blame_initial(domain, [&] { read_npy(domain.initial_field, Grid::of(domain), sink, velocities); });
}

std::vector<double> read_initial_nodes(const Domain& domain, const Grid& grid, int nodes) {
  std::vector<double> temperatures(nodes);
  blame_initial(domain, [&] {
    NpyReader reader(domain.initial_field);
    reader.begin_array(shape_of(grid));
    if (!reader.has_another()) {
      throw InputError(
          "a fitted grid starts only from a field that Hearth saved on it, or from a region's initial, which may be a "
          "formula in x and y");
    }
    reader.begin_array({1, nodes});
    reader.read_temperatures(0, temperatures);
  });
  return temperatures;
}

std::string npy_header(const std::vector<int>& shape, std::string_view type) {
  constexpr char length = 118;  // so that the numbers start at byte 128
  const auto dictionary = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}", type,
                                      fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  return std::string(signature) + std::string{1, 0, length, 0} + fmt::format("{:{}}\n", dictionary, length - 1);
}

}  // namespace hearth
