#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "io/bands.hpp"
#include "io/field_formats.hpp"
#include "io/npy.hpp"

// The formats that hold a number for every cell.

namespace hearth {
namespace {

std::vector<Band> bands_of(const Field& field) { return hearth::bands_of(field.grid().columns, field.grid().rows); }

std::vector<double> read_band(const Field& field, FieldArray array, const Band& band) {
  std::vector<double> values(band.cells);
  field.read_rows(array, band.first_row, values);
  return values;
}

void write_temperatures(const Field& field, OutputFile& file) {
  for (const Band& band : bands_of(field)) {
    const std::vector<double> values = read_band(field, FieldArray::temperature, band);
    file.write_raw(std::span(values));
  }
}

void write_materials(const Field& field, OutputFile& file) {
  for (const Band& band : bands_of(field)) {
    std::vector<std::int32_t> indices(band.cells);
    std::ranges::transform(read_band(field, FieldArray::material, band), indices.begin(),
                           [](double index) { return std::isnan(index) ? -1 : static_cast<std::int32_t>(index); });
    file.write_raw(std::span(indices));
  }
}

/// With a third component of zero, since VTK's vectors have three.
template <FieldArray X, FieldArray Y>
void write_vectors(const Field& field, OutputFile& file) {
  for (const Band& band : bands_of(field)) {
    const std::vector<double> x = read_band(field, X, band);
    const std::vector<double> y = read_band(field, Y, band);
    std::vector<double> vectors(3 * band.cells);
    for (std::size_t i = 0; i < band.cells; ++i) {
      vectors[3 * i] = x[i];
      vectors[3 * i + 1] = y[i];
    }
    file.write_raw(std::span(vectors));
  }
}

struct VtkArray {
  std::string_view name;
  std::string_view type;
  int components;
  std::uint64_t bytes_per_cell;
  void (*write)(const Field&, OutputFile&);
};

constexpr VtkArray vtk_arrays[]{
    {"temperature", "Float64", 1, 8, write_temperatures},
    {"material", "Int32", 1, 4, write_materials},
    {"heat_flux", "Float64", 3, 24, write_vectors<FieldArray::flux_x, FieldArray::flux_y>},
    {"velocity", "Float64", 3, 24, write_vectors<FieldArray::velocity_x, FieldArray::velocity_y>}};

/// VTK spells a string as its bytes in decimal and a closing zero, so no name can be mistaken for XML.
std::string vtk_field_data(const Snapshot& snapshot) {
  const std::vector<std::string>& names = snapshot.field.material_names();
  std::string xml = fmt::format(
      R"(      <Array type="String" Name="material_names" NumberOfTuples="{}" format="ascii">)", names.size());
  for (const std::string& name : names) {
    for (const char byte : name)
      xml += byte ? fmt::format("{} ", static_cast<int>(static_cast<signed char>(byte))) : "";
    xml += "0 ";
  }
  xml += "</Array>\n";
  if (!snapshot.time) return xml;
  return xml +
         fmt::format(
             R"(      <DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{}</DataArray>)"
             "\n",
             *snapshot.time);
}

}  // namespace

void write_npy(const Snapshot& snapshot, OutputFile& file) {
  const Grid& grid = snapshot.field.grid();
  file.write(npy_header({grid.rows, grid.columns}));
  write_temperatures(snapshot.field, file);
  // NumPy reads the first array of a file, and a second only if asked again.
  if (grid.lines) {
    const std::vector<double> nodes = snapshot.field.node_temperatures();
    file.write(npy_header({1, int(nodes.size())}));
    file.write_raw(std::span(nodes));
  }
  if (!snapshot.field.scene().flow) return;
  file.write(npy_header({2, grid.rows + 1, grid.columns + 1}));
  for (const Axis axis : {along_x, along_y}) {
    for (int row = -1; row < grid.rows; ++row) {
      const std::vector<double> velocities = snapshot.field.face_velocities(axis, row);
      file.write_raw(std::span(velocities));
    }
  }
}

void write_csv(const Snapshot& snapshot, OutputFile& file) {
  const std::size_t columns = snapshot.field.grid().columns;
  std::vector<Band> bands = bands_of(snapshot.field);
  std::ranges::reverse(bands);
  for (const Band& band : bands) {
    const std::vector<double> values = read_band(snapshot.field, FieldArray::temperature, band);
    for (std::size_t end = band.cells; end > 0; end -= columns) {
      file.write(fmt::format("{}\n", fmt::join(std::span(values).subspan(end - columns, columns), ",")));
    }
  }
}

void write_vti(const Snapshot& snapshot, OutputFile& file) {
  const Grid& grid = snapshot.field.grid();
  const auto present = std::span(vtk_arrays).first(std::size(vtk_arrays) - (snapshot.field.scene().flow ? 0 : 1));
  std::string arrays;
  std::uint64_t offset = 0;
  for (const VtkArray& array : present) {
    arrays +=
        fmt::format(R"(        <DataArray type="{}" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>)"
                    "\n",
                    array.type, array.name, array.components, offset);
    offset += sizeof offset + array.bytes_per_cell * grid.cells();
  }
  file.write(fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <ImageData WholeExtent="0 {0} 0 {1} 0 0" Origin="0 0 0" Spacing="{2} {2} {2}">
    <FieldData>
{3}    </FieldData>
    <Piece Extent="0 {0} 0 {1} 0 0">
      <CellData Scalars="temperature" Vectors="heat_flux">
{4}      </CellData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
_)",
                         grid.columns, grid.rows, 2 * grid.metric.half_width({}, along_x), vtk_field_data(snapshot),
                         arrays));
  for (const VtkArray& array : present) {
    const std::uint64_t bytes = array.bytes_per_cell * grid.cells();
    file.write_raw(std::span(&bytes, 1));
    array.write(snapshot.field, file);
  }
  file.write("\n  </AppendedData>\n</VTKFile>\n");
}

}  // namespace hearth
