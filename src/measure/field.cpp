#include "measure/field.hpp"

#include <cmath>

#include "kernels/quantities.hpp"
#include "measure/field_reader.hpp"
#include "measure/flow_readings.hpp"
#include "measure/mesh_readings.hpp"
#include "measure/probe.hpp"

namespace hearth {
namespace {

void read_fluxes(const Model& model, const FieldReader& reader, FaceSources sources, Axis axis, Rows rows,
                 std::span<double> out) {
  const int columns = model.grid().columns;
  const int layer = model.grid().metric.layer_rows;
  const int reach = axis == along_z ? layer : 1;
  const Rows known = rows.widened(reach).within(model.grid().all_rows());
  // The rows have no ring here, but a face never reads the temperature of surroundings.
  std::vector<double> temperatures(Index{rows.count() + 2 * reach} * columns + 2);
  double* first = temperatures.data() + 1 + Index{reach} * columns;
  reader.read_rows(known.begin, {first + Index{known.begin - rows.begin} * columns, known.count() * size_t(columns)});

  std::vector<Cell> cells;  // the same rows, again
  for (int y = rows.begin - 1; y <= rows.end && model.scene().flow; ++y) {
    for (int x = 0; x < columns; ++x) cells.push_back({x, y});
  }
  const std::vector<float> eddy_shares = reader.gather_eddy_shares(cells);

  const VaryingConduction physics{model.conduction()};
  const int low = 2 * axis;
  for (int y = rows.begin; y < rows.end; ++y) {
    model.map().for_each_stretch(y, [&](int begin, int end, const Around& kinds) {
      const Kind& kind = model.kinds()[kinds.centre];
      for (int x = begin; x < end; ++x) {
        const Index i = Index{y - rows.begin} * columns + x;
        const auto inflow = [&](int direction) {
          Face face{{x, y}, direction, kind, model.kinds()[toward(kinds, direction)]};
          const Index beyond = i + step_x(direction) + Index{step_y(direction) + step_z(direction) * layer} * columns;
          if (!eddy_shares.empty() && !face.lies_within_a_material()) {
            face.eddy_share = eddy_shares[columns + i];
            face.eddy_share_beyond = eddy_shares[columns + beyond];
          }
          return physics.exchange_per_area(face, first[i], first[beyond]).inflow +
                 (kind.is_transparent == face.beyond.is_transparent
                      ? 0
                      : gain_through(sources, face.cell, direction) / physics.metric.area(face.cell, direction));
        };
        out[i] = kind.is_body() ? (inflow(low) - inflow(opposite(low))) / 2 : NAN;
      }
    });
  }
}

void read_materials(const Model& model, Rows rows, std::span<double> out) {
  auto cell = out.begin();
  for (int y = rows.begin; y < rows.end; ++y) {
    for_each_run(model.map().row(y), 0, model.grid().columns, [&](int begin, int end, int id) {
      const Kind& kind = model.kinds()[id];
      cell = std::fill_n(cell, end - begin, kind.is_body() ? double(kind.material) : NAN);
    });
  }
}

/// At the centres of a fitted grid's cells.
void read_mesh(const Model& model, const FieldReader& reader, FieldArray array, int first_row, std::span<double> out) {
  const std::vector<Point3> centres = model.grid().centres_from(first_row, out.size());
  if (array == FieldArray::material) {
    std::ranges::transform(centres, out.begin(), [&](Point3 centre) {
      const Kind& kind = kind_at_point(model, centre);
      return kind.is_body() ? double(kind.material) : NAN;
    });
    return;
  }
  const auto member = array == FieldArray::flux_x   ? &Sample::flux_x
                      : array == FieldArray::flux_y ? &Sample::flux_y
                      : array == FieldArray::flux_z ? &Sample::flux_z
                                                    : &Sample::temperature;
  std::ranges::transform(sample_mesh(model, reader, centres, false), out.begin(), member);
}

}  // namespace

const Scene& Field::scene() const { return model_.scene(); }
const std::vector<bool>& Field::thermostats_on() const { return model_.thermostats_on(); }
const Grid& Field::grid() const { return model_.grid(); }
const std::vector<std::string>& Field::material_names() const { return model_.materials().names(); }

std::vector<double> Field::coordinates(Axis axis, double offset) const {
  if (axis >= grid().axes()) return {0};
  std::vector<double> places;
  for (int n = 0; n + offset <= grid().cells_along(axis); ++n)
    places.push_back(grid().coordinate_at(axis, n + offset) * metres_per(scene().domain.unit));
  return places;
}

void Field::read_rows(FieldArray array, int first_row, std::span<double> out) const {
  if (model_.mesh()) return read_mesh(model_, reader_, array, first_row, out);
  grid().for_each_layer(first_row, out, [&](int row, std::span<double> values) {
    const Rows rows{row, row + int(values.size() / grid().columns)};
    if (array == FieldArray::temperature) {
      reader_.read_rows(row, values);
    } else if (array == FieldArray::material) {
      read_materials(model_, rows, values);
    } else if (array == FieldArray::velocity_x || array == FieldArray::velocity_y) {
      read_velocities(model_, reader_, array == FieldArray::velocity_x ? along_x : along_y, rows, values);
    } else {
      read_fluxes(model_, reader_, sources_, Axis(int(array) - int(FieldArray::flux_x)), rows, values);
    }
  });
}

std::vector<Sample> Field::sample(std::span<const Point3> points) const {
  return model_.mesh() ? sample_mesh(model_, reader_, points, true) : sample_points(model_, reader_, sources_, points);
}

std::vector<double> Field::node_temperatures() const {
  std::vector<double> temperatures(model_.mesh()->node_count());
  reader_.read_rows(0, temperatures);
  return temperatures;
}

std::vector<Point> Field::velocities_at(std::span<const Point> points) const {
  return sample_velocities(model_, reader_, points);
}

std::vector<double> Field::face_velocities(Axis axis, int row) const {
  return reader_.gather_velocities(axis, cells_with_faces(grid(), row));
}

Interval Field::range_of(int quantity) const { return reader_.range_of(quantity); }

void Field::present(const Picture& picture, float* pixels, Memory memory) const {
  if (picture.quantity == streamline_quantity() && scene().flow) reader_.find_streamlines();
  reader_.present(picture, pixels, memory);
}

}  // namespace hearth
