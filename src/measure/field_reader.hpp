#pragma once

#include <span>
#include <vector>

#include "kernels/face_totals.hpp"
#include "kernels/flow/wall_law.hpp"
#include "kernels/kind_totals.hpp"
#include "measure/picture.hpp"
#include "raster/model.hpp"

namespace hearth {

/// What measuring and presenting ask of whoever holds the temperatures.
class FieldReader {
 public:
  virtual ~FieldReader() = default;

  /// Surroundings give the temperature that they show.
  virtual void read_rows(int first_row, std::span<double> temperatures) const = 0;
  /// Only the values of body cells mean anything.
  [[nodiscard]] virtual std::vector<double> gather(std::span<const Cell> cells) const = 0;
  /// One entry for each kind. Only those of the body mean anything.
  [[nodiscard]] virtual std::vector<KindTotals> totals() const = 0;
  [[nodiscard]] virtual std::vector<VolumeTotals> volume_totals() const = 0;
  /// One entry for each kind, of the surfaces that have it outside.
  [[nodiscard]] virtual std::vector<FaceTotals> face_totals() const = 0;
  /// Empty in a model without flow.
  [[nodiscard]] virtual std::vector<float> gather_eddy_shares(std::span<const Cell> cells) const = 0;

  // These three are for a model with flow.
  /// The velocity through each cell's east face, or its north face.
  [[nodiscard]] virtual std::vector<double> gather_velocities(Axis axis, std::span<const Cell> cells) const = 0;
  [[nodiscard]] virtual WallHeat wall_heat() const = 0;
  /// Comes before a picture of them.
  virtual void find_streamlines() const = 0;

  [[nodiscard]] virtual Interval range_of(int quantity) const = 0;
  virtual void present(const Picture& picture, float* pixels, Memory memory) const = 0;
};

}  // namespace hearth
