#pragma once

#include <span>
#include <string>
#include <vector>

#include "geometry/grid.hpp"
#include "measure/face_sources.hpp"
#include "measure/picture.hpp"
#include "measure/readings.hpp"

namespace hearth {

class FieldReader;
class Model;

enum class FieldArray {
  temperature,  // °C; surroundings hold their temperature or ambient, else NaN
  material,     // an index into material_names(); NaN in surroundings
  flux_x,       // W/m²; NaN in surroundings
  flux_y,
  flux_z,
  velocity_x,  // m/s, in a scene with flow
  velocity_y,
};

/// A read-only view of a simulation at one moment, good until that is stepped or edited. Reading waits for the steps
/// that are under way.
class Field {
 public:
  Field(const Model& model, const FieldReader& reader, FaceSources sources)
      : model_(model), reader_(reader), sources_(sources) {}

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] const Grid& grid() const;
  [[nodiscard]] const std::vector<std::string>& material_names() const;

  /// In metres: of each line across an axis, or with an offset of 0.5 of each cell's centre.
  [[nodiscard]] std::vector<double> coordinates(Axis axis, double offset) const;

  /// Fills `out` with whole rows from `first_row` up, one layer after another. Large grids are meant to be read in
  /// bands. A fitted grid gives the values at its cells' centres.
  void read_rows(FieldArray array, int first_row, std::span<double> out) const;
  [[nodiscard]] std::vector<Sample> sample(std::span<const Point3> points) const;
  /// In m/s; 0 outside the fluid.
  [[nodiscard]] std::vector<Point> velocities_at(std::span<const Point> points) const;
  /// For a scene with flow: through the east or the north faces of a row's cells, from the ring's on the west.
  [[nodiscard]] std::vector<double> face_velocities(Axis axis, int row) const;
  /// For a fitted grid: all that is needed to go on from here.
  [[nodiscard]] std::vector<double> node_temperatures() const;
  [[nodiscard]] Readings readings() const;
  /// For each of the scene's thermostats.
  [[nodiscard]] const std::vector<bool>& thermostats_on() const;
  /// The lowest and highest value of one of quantities() on the grid, surroundings included. NaN if it has none.
  [[nodiscard]] Interval range_of(int quantity) const;

  /// Writes a picture of `Projection::squares()` into `pixels`. Device memory is for the CUDA back end alone: the
  /// kernel is queued on Simulation::cuda_stream() and the call does not wait for it.
  void present(const Picture& picture, float* pixels, Memory memory) const;

 private:
  const Model& model_;
  const FieldReader& reader_;
  FaceSources sources_;
};

}  // namespace hearth
