#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "io/bands.hpp"
#include "io/field_formats.hpp"
#include "io/npy.hpp"
#include "io/zip.hpp"

// The formats that hold a number for every cell.

namespace hearth {
namespace {

std::vector<Band> bands_of(const Field& field) { return hearth::bands_of(field.grid()); }

std::vector<double> read_band(const Field& field, FieldArray array, const Band& band) {
  std::vector<double> values(band.cells);
  field.read_rows(array, band.first_row, values);
  return values;
}

template <class File>
void write_temperatures(const Field& field, File& file) {
  for (const Band& band : bands_of(field)) {
    const std::vector<double> values = read_band(field, FieldArray::temperature, band);
    file.write_raw(std::span(values));
  }
}

template <class File>
void write_materials(const Field& field, File& file) {
  for (const Band& band : bands_of(field)) {
    std::vector<std::int32_t> indices(band.cells);
    std::ranges::transform(read_band(field, FieldArray::material, band), indices.begin(),
                           [](double index) { return std::isnan(index) ? -1 : static_cast<std::int32_t>(index); });
    file.write_raw(std::span(indices));
  }
}

/// `First` is the component along x. In a plane the third is zero, since VTK's vectors have three.
template <FieldArray First>
void write_vectors(const Field& field, OutputFile& file) {
  for (const Band& band : bands_of(field)) {
    std::vector<double> vectors(3 * band.cells);
    for (int axis = 0; axis < field.grid().axes(); ++axis) {
      const std::vector<double> values = read_band(field, FieldArray(int(First) + axis), band);
      for (std::size_t i = 0; i < band.cells; ++i) vectors[3 * i + axis] = values[i];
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

constexpr VtkArray vtk_arrays[]{{"temperature", "Float64", 1, 8, write_temperatures},
                                {"material", "Int32", 1, 4, write_materials},
                                {"heat_flux", "Float64", 3, 24, write_vectors<FieldArray::flux_x>},
                                {"velocity", "Float64", 3, 24, write_vectors<FieldArray::velocity_x>}};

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

/// `attributes` belong to the dataset, and `geometry` to its piece.
void write_vtk(const Snapshot& snapshot, std::string_view type, std::string_view attributes, std::string_view geometry,
               OutputFile& file) {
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
<VTKFile type="{2}" version="1.0" byte_order="LittleEndian" header_type="UInt64">
  <{2} WholeExtent="0 {0} 0 {1} 0 {7}"{5}>
    <FieldData>
{3}    </FieldData>
    <Piece Extent="0 {0} 0 {1} 0 {7}">
      <CellData Scalars="temperature" Vectors="heat_flux">
{4}      </CellData>
{6}    </Piece>
  </{2}>
  <AppendedData encoding="raw">
_)",
                         grid.columns, grid.rows, type, vtk_field_data(snapshot), arrays, attributes, geometry,
                         grid.has_depth() ? grid.layers : 0));
  for (const VtkArray& array : present) {
    const std::uint64_t bytes = array.bytes_per_cell * grid.cells();
    file.write_raw(std::span(&bytes, 1));
    array.write(snapshot.field, file);
  }
  file.write("\n  </AppendedData>\n</VTKFile>\n");
}

}  // namespace

void write_npy(const Snapshot& snapshot, OutputFile& file) {
  const Grid& grid = snapshot.field.grid();
  file.write(npy_header(shape_of(grid)));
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

void write_npz(const Snapshot& snapshot, OutputFile& file) {
  const Field& field = snapshot.field;
  const Grid& grid = field.grid();
  ZipWriter zip(file);
  const auto begin_array = [&](const std::string& name, const std::string& header, std::size_t bytes) {
    zip.begin_member(name + ".npy", std::int64_t(header.size() + bytes));
    zip.write(header);
  };
  begin_array("temperature", npy_header(shape_of(grid)), grid.cells() * sizeof(double));
  write_temperatures(field, zip);
  begin_array("material", npy_header(shape_of(grid), "<i4"), grid.cells() * sizeof(std::int32_t));
  write_materials(field, zip);
  for (const auto& [ending, offset] : {std::pair("", 0.5), std::pair("_edges", 0.0)}) {
    for (int axis = 0; axis < grid.axes(); ++axis) {
      const std::vector<double> coordinates = field.coordinates(Axis(axis), offset);
      begin_array(fmt::format("{}{}", "xyz"[axis], ending), npy_header({int(coordinates.size())}),
                  coordinates.size() * sizeof(double));
      zip.write_raw(std::span(coordinates));
    }
  }

  zip.finish();
}

void write_vti(const Snapshot& snapshot, OutputFile& file) {
  const double side = snapshot.field.grid().metric.spacing[along_x];
  write_vtk(snapshot, "ImageData", fmt::format(R"( Origin="0 0 0" Spacing="{0} {0} {0}")", side), "", file);
}

void write_vtr(const Snapshot& snapshot, OutputFile& file) {
  std::string geometry = "      <Coordinates>\n";
  for (const Axis axis : {along_x, along_y, along_z}) {
    const std::vector<double> lines = snapshot.field.coordinates(axis, 0);
    geometry +=
        fmt::format("        <DataArray type=\"Float64\" format=\"ascii\">{}</DataArray>\n", fmt::join(lines, " "));
  }
  write_vtk(snapshot, "RectilinearGrid", "", geometry + "      </Coordinates>\n", file);
}

}  // namespace hearth
