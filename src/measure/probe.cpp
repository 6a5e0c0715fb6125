#include "measure/probe.hpp"

#include <array>
#include <cmath>
#include <optional>

#include "kernels/varying.hpp"

namespace hearth {
namespace {

constexpr double face_width = 1e-7;  // in cells: a point this near lies on the face
constexpr int patch_side = 3;
constexpr int patch_cells = patch_side * patch_side;

/// A point of the body, as a cell and an offset of at most half a cell from its centre.
struct Place {
  Cell cell;
  Point3 offset;
};

/// The point of the body that is nearest, if that is within one cell. `at` is in cells. Of cells that differ only by
/// rounding, it takes the lower or left one.
std::optional<Place> nearest_place(const Model& model, Point3 at) {
  const Grid& grid = model.grid();
  const auto near = [&](Axis axis) {
    return Rows{int(std::floor(at[axis] - 1 - face_width)), int(at[axis] + 1 + face_width) + 1}.within(
        {0, grid.cells_along(axis)});
  };
  std::optional<Place> nearest;
  double least = 1 + face_width;
  for (int z = near(along_z).begin; z < near(along_z).end; ++z) {
    for (int y = near(along_y).begin; y < near(along_y).end; ++y) {
      for (int x = near(along_x).begin; x < near(along_x).end; ++x) {
        const Point3 offset{at.x - x - 0.5, at.y - y - 0.5, at.z - z - 0.5};
        const Point3 inside{std::clamp(offset.x, -0.5, 0.5), std::clamp(offset.y, -0.5, 0.5),
                            std::clamp(offset.z, -0.5, 0.5)};
        const double distance = std::hypot(offset.x - inside.x, offset.y - inside.y, offset.z - inside.z);
        if (distance >= least - (nearest ? face_width : 0) || !model.kinds()[model.map().at({x, y, z})].is_body())
          continue;
        least = distance;
        nearest = Place{{x, y, z}, inside};
      }
    }
  }
  return nearest;
}

/// A cell of the body with the eight around it in its layer.
class Neighbourhood {
 public:
  Neighbourhood(const Model& model, FaceSources sources, Cell middle, const double* temperatures,
                const float* eddy_shares)
      : centre_(middle), sources_(sources) {
    for (int n = 0; n < patch_cells; ++n) kinds_[n] = model.map().at(cell_of(middle, n));
    cells_ = {{model.conduction()}, temperatures, kinds_.data(), model.kinds().data(), patch_side};
    cells_.flow.eddy_share = eddy_shares;
    cells_.origin = -cells_.at(cell_of(middle, 0));
  }
  Neighbourhood(const Neighbourhood&) = delete;
  Neighbourhood& operator=(const Neighbourhood&) = delete;

  static Cell cell_of(Cell middle, int n) {
    return {middle.x + n % patch_side - 1, middle.y + n / patch_side - 1, middle.z};
  }

  /// Bilinear over the quarter of the cell that holds the point, between its centre, two faces and a corner.
  [[nodiscard]] Sample sample(Point offset) const {
    const int sideways = offset.x < 0 ? west : east;
    const int upways = offset.y < 0 ? south : north;
    const double u = 2 * std::abs(offset.x);
    const double v = 2 * std::abs(offset.y);
    double temperature = (1 - v) * ((1 - u) * cells_.temperature_at(centre_) + u * face(centre_, sideways)) +
                         v * ((1 - u) * face(centre_, upways) + u * corner(sideways, upways));
    return {temperature, cells_.flux(centre_, along_x) + (gain(centre_, west) - gain(centre_, east)) / 2,
            cells_.flux(centre_, along_y) + (gain(centre_, south) - gain(centre_, north)) / 2};
  }

  /// How far a point has come from the centre towards a face that is held, from 0 to 1.
  [[nodiscard]] double nearness_to_held(Point offset) const {
    const auto towards = [&](int direction, double by) {
      return is_held(cells_.face(centre_, direction)) ? 2 * std::abs(by) : 0;
    };
    return std::max(towards(offset.x < 0 ? west : east, offset.x), towards(offset.y < 0 ? south : north, offset.y));
  }

 private:
  struct Mean {
    double sum = 0;
    double weight = 0;
    void add(double value, double by) {
      sum += value * by;
      weight += by;
    }
    [[nodiscard]] double value() const { return sum / weight; }
  };

  /// Per area, from a source on the face.
  [[nodiscard]] double gain(Cell cell, int direction) const {
    return gain_through(sources_, cell, direction) / cells_.metric.area(centre_, north);
  }
  [[nodiscard]] double to_face(Cell cell, int direction) const {
    const double beyond = cells_.temperature_at(cell.beyond(direction));
    return cells_.resistance(cells_.face(cell, direction), cells_.temperature_at(cell), beyond) -
           cells_.kind_at(cell).contact[direction];
  }

  /// The temperature of a face, on the cell's side of any contact, if the cell's centre were at `from`.
  [[nodiscard]] double face(Cell cell, int direction, double from) const {
    const Face side = cells_.face(cell, direction);
    const double flux = cells_.exchange_per_area(side, from, cells_.temperature_at(cell.beyond(direction))).inflow;
    return from + (flux + gain(cell, direction)) * to_face(cell, direction);
  }
  [[nodiscard]] double face(Cell cell, int direction) const {
    return face(cell, direction, cells_.temperature_at(cell));
  }

  /// Whether the temperature is continuous across a face of a cell of the body.
  [[nodiscard]] bool continues(Cell cell, int direction) const {
    return cells_.kind_at(cell.beyond(direction)).is_body() && cells_.kind_at(cell).contact[direction] == 0;
  }

  [[nodiscard]] double corner(int sideways, int upways) const {
    const Cell beside = centre_.beyond(sideways);
    const Cell above = centre_.beyond(upways);
    const Cell around[] = {centre_, beside, above, beside.beyond(upways)};
    bool counts[] = {true, continues(centre_, sideways), continues(centre_, upways), false};
    counts[3] = (counts[1] && continues(beside, upways)) || (counts[2] && continues(above, sideways));
    Mean held;
    Mean surfaces;
    Mean bodies;
    Mean rises;  // that sources on the faces between them cause
    for (int n = 0; n < 4; ++n) {
      if (!counts[n]) continue;
      const Kind& kind = cells_.kind_at(around[n]);
      const auto resistivity = [&](Axis axis) {
        return 1 / cells_.laws.conductivity(kind, axis, cells_.temperature_at(centre_), cells_.temperature_at(centre_));
      };
      const double conductivity = 1 / (resistivity(along_x) + resistivity(along_y));
      bodies.add(cells_.temperature_at(around[n]), conductivity);
      for (const int direction : {n % 2 == 0 ? sideways : opposite(sideways), n < 2 ? upways : opposite(upways)}) {
        if (continues(around[n], direction)) {
          const double gained = gain(around[n], direction);
          if (gained != 0) rises.add(gained * to_face(around[n], direction), 1);
          continue;
        }
        surfaces.add(face(around[n], direction), conductivity);
        if (cells_.face(around[n], direction).beyond.role == Role::held && kind.contact[direction] == 0) {
          held.add(face(around[n], direction), 1);
        }
      }
    }
    if (held.weight > 0) return held.value();
    if (counts[1] || counts[2])
      return surfaces.weight > 0 ? surfaces.value() : bodies.value() + (rises.weight > 0 ? rises.value() : 0);
    // An outer corner: each face's condition, applied to the other's temperature. Unlike a linear extrapolation, this
    // cannot pass the ambient.
    return (face(centre_, upways, face(centre_, sideways)) + face(centre_, sideways, face(centre_, upways))) / 2;
  }

  Cell centre_;
  FaceSources sources_;
  std::array<KindId, patch_cells> kinds_{};
  VaryingCells<double> cells_;
};

/// The point's temperature in its own layer, carried along z towards the face. `patches` are those of three layers.
Sample sample_in_depth(const Model& model, const Place& place, const double* patches) {
  const VaryingConduction physics{model.conduction()};
  const Cell cell = place.cell;
  const auto face_toward = [&](int direction) {
    return Face{cell, direction, model.kinds()[model.map().at(cell)],
                model.kinds()[model.map().at(cell.beyond(direction))]};
  };
  const auto patch_toward = [&](int step) { return patches + std::ptrdiff_t{1 + step} * patch_cells; };
  const auto inflow = [&](int direction) {
    return physics
        .exchange_per_area(face_toward(direction), patch_toward(0)[patch_cells / 2],
                           patch_toward(step_z(direction))[patch_cells / 2])
        .inflow;
  };
  const Neighbourhood own(model, {}, cell, patch_toward(0), nullptr);
  Sample sample = own.sample(place.offset);
  sample.flux_z = (inflow(backward) - inflow(frontward)) / 2;

  const Face face = face_toward(place.offset.z < 0 ? backward : frontward);
  const double here = sample.temperature;
  const double beyond = face.beyond.is_body() ? Neighbourhood(model, {}, cell.beyond(face.direction),
                                                              patch_toward(step_z(face.direction)), nullptr)
                                                    .sample(place.offset)
                                                    .temperature
                                              : 0;
  const double to_face = physics.resistance(face, here, beyond) - face.body.contact[face.direction];
  const double share = face.beyond.role == Role::exposed ? 1 - own.nearness_to_held(place.offset) : 1;
  sample.temperature +=
      share * 2 * std::abs(place.offset.z) * to_face * physics.exchange_per_area(face, here, beyond).inflow;
  return sample;
}

}  // namespace

std::vector<Sample> sample_points(const Model& model, const FieldReader& reader, FaceSources sources,
                                  std::span<const Point3> points) {
  const Grid& grid = model.grid();
  const int reach = grid.has_depth() ? 1 : 0;  // in layers
  std::vector<Sample> samples(points.size(), {NAN, NAN, NAN, NAN});
  std::vector<std::pair<std::size_t, Place>> in_body;
  std::vector<Cell> wanted;
  for (std::size_t i = 0; i < points.size(); ++i) {
    Point3 at{0, 0, 0.5};
    bool is_inside = true;
    for (int axis = 0; axis < grid.axes(); ++axis) {
      const double end =
          std::max<double>(grid.cells_along(axis), grid.index_at(Axis(axis), model.scene().domain.size()[axis]));
      at[axis] = grid.index_at(Axis(axis), points[i][axis]);
      is_inside = is_inside && at[axis] >= -face_width && at[axis] <= end + face_width;
    }
    if (!is_inside) continue;
    if (const auto place = nearest_place(model, at)) {
      in_body.emplace_back(i, *place);
      for (int z = place->cell.z - reach; z <= place->cell.z + reach; ++z) {
        const Cell middle{place->cell.x, grid.metric.row_of({0, place->cell.y, z})};
        for (int n = 0; n < patch_cells; ++n) wanted.push_back(Neighbourhood::cell_of(middle, n));
      }
    } else {
      const Cell cell{std::min(int(at.x), grid.columns - 1), std::min(int(at.y), grid.rows - 1),
                      std::min(int(at.z), grid.layers - 1)};
      samples[i].temperature = model.conduction().shown(model.kinds()[model.map().at(cell)], cell);
    }
  }
  const std::vector<double> temperatures = reader.gather(wanted);
  const std::vector<float> eddy_shares = reader.gather_eddy_shares(wanted);
  std::size_t patch = 0;
  for (const auto& [i, place] : in_body) {
    const float* shares = eddy_shares.empty() ? nullptr : &eddy_shares[patch];
    samples[i] = grid.has_depth()
                     ? sample_in_depth(model, place, &temperatures[patch])
                     : Neighbourhood(model, sources, place.cell, &temperatures[patch], shares).sample(place.offset);
    patch += std::size_t(1 + 2 * reach) * patch_cells;
  }
  return samples;
}

}  // namespace hearth
