#include "sim/regrid.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "device/cpu/threads.hpp"
#include "io/bands.hpp"
#include "measure/flow_readings.hpp"
#include "measure/mesh_readings.hpp"
#include "measure/probe.hpp"

namespace hearth {
namespace {

constexpr int search_radius = 2;

/// The body in one layer of a field, read row by row from the bottom up.
class BodyRows {
 public:
  BodyRows(const Model& model, const Backend& backend, int layer)
      : model_(model), backend_(backend), first_row_(model.grid().metric.row_of({0, 0, layer})) {}

  /// Makes the rows around this height ready. It is in cells, as are all coordinates here.
  void move_to(double y) {
    y_ = y;
    const Rows near = Rows{int(std::min<double>(y, limit)), int(std::min<double>(y, limit)) + 1}
                          .widened(search_radius)
                          .within({0, model_.grid().rows});
    rows_.erase(rows_.begin(), rows_.lower_bound(near.begin));
    for (int row = near.begin; row < near.end; ++row) {
      if (!rows_.contains(row)) rows_[row] = read(first_row_ + row);
    }
    const auto own = rows_.find(int(std::min<double>(y, limit)));
    own_row_ = own == rows_.end() ? std::span<const double>() : own->second;
  }

  /// NaN if there is no cell of the body near by.
  [[nodiscard]] double nearest(double x) const {
    const int column = int(std::min<double>(x, limit));
    if (column < std::ssize(own_row_) && !std::isnan(own_row_[column])) return own_row_[column];
    double found = NAN;
    double least = HUGE_VAL;
    for (const auto& [y, row] : rows_) {
      for (int i = std::max(0, column - search_radius); i <= column + search_radius && i < std::ssize(row); ++i) {
        const double distance = std::hypot(i + 0.5 - x, y + 0.5 - y_);
        if (std::isnan(row[i]) || distance >= least) continue;
        found = row[i];
        least = distance;
      }
    }
    return found;
  }

 private:
  static constexpr int limit = 1 << 30;

  [[nodiscard]] std::vector<double> read(int y) const {
    std::vector<double> row(model_.grid().columns);
    backend_.read_rows(y, row);
    for_each_run(model_.map().row(y), 0, model_.grid().columns, [&](int begin, int end, int kind) {
      if (!model_.kinds()[kind].is_body()) std::fill(row.begin() + begin, row.begin() + end, NAN);
    });
    return row;
  }

  const Model& model_;
  const Backend& backend_;
  int first_row_;
  std::map<int, std::vector<double>> rows_;
  std::span<const double> own_row_;
  double y_ = 0;
};

/// Each face takes the velocity of the nearest old one. The flow's set-up then removes the divergence.
void carry_velocities(const Grid& old_grid, const Backend& from, const Grid& grid, Axis axis, Backend& to) {
  const auto nearest = [&](Axis along, int n) {
    const double offset = along == axis ? 1 : 0.5;
    const double index = old_grid.index_at(along, grid.coordinate_at(along, n + offset)) - offset;
    return int(std::clamp<double>(std::round(index), -1, (along == along_x ? old_grid.columns : old_grid.rows) - 1));
  };
  for (int row = -1; row < grid.rows; ++row) {
    const std::vector<Cell> cells = cells_with_faces(grid, row);
    std::vector<Cell> old_cells = cells;
    for (Cell& cell : old_cells) cell = {nearest(along_x, cell.x), nearest(along_y, cell.y)};
    to.set_velocities(axis, cells, from.gather_velocities(axis, old_cells));
  }
}

/// Just inside each node's own side of any contact.
std::vector<Point3> points_of_nodes(const Model& model) {
  const Mesh& mesh = *model.mesh();
  const Triangles triangles = model.mesh_field({}).triangles;
  const double per_metre = model.laws().per_metre;
  std::vector<Point3> points(mesh.node_count());
  std::vector<char> is_placed(points.size());
  const auto place_nodes_of = [&](int layer) {
    const double middle = triangles.has_depth() ? triangles.line(along_z, layer) + triangles.depth_of(layer) / 2 : 0;
    for (int triangle = 0; triangle < triangles.count; ++triangle) {
      const Element element = triangles.element(triangle, layer);
      for (int n = 0; n < 6 && triangles.kind_of(element).is_body(); ++n) {
        const int node = triangles.node_of(element, n / 3, n % 3);
        if (is_placed[node] != 0) continue;
        is_placed[node] = 1;
        const auto [a, b, c] = triangles.corners_of(*element.triangle).at;
        const Location at = mesh.nodes[node].at;
        points[node] = {std::lerp(at.x, (a.x + b.x + c.x) / 3, 1e-7) * per_metre,
                        std::lerp(at.y, (a.y + b.y + c.y) / 3, 1e-7) * per_metre,
                        std::lerp(at.z, middle, 1e-7) * per_metre};
      }
    }
  };
  // Only layers that touch have nodes in common.
  for (const int parity : {0, 1}) {
    cpu::for_each_in_parallel((model.grid().layers + 1 - parity) / 2, [&](int n) { place_nodes_of(2 * n + parity); });
  }
  return points;
}

/// To or from a fitted grid.
void carry_by_sampling(const Model& old_model, const Backend& from, const Model& model, Backend& to) {
  const auto temperatures_at = [&](const std::vector<Point3>& points) {
    std::vector<double> temperatures;
    for (const Sample& sample :
         old_model.mesh() ? sample_mesh(old_model, from, points, false) : sample_points(old_model, from, {}, points))
      temperatures.push_back(std::isnan(sample.flux_x) ? NAN : sample.temperature);
    return temperatures;
  };
  if (model.mesh()) return to.write_rows(0, temperatures_at(points_of_nodes(model)));
  const Grid& grid = model.grid();
  for (const Band& band : bands_of(grid)) {
    const std::vector<double> temperatures = temperatures_at(grid.centres_from(band.first_row, band.cells));
    grid.for_each_layer(band.first_row, std::span(temperatures),
                        [&](int row, auto values) { to.write_rows(row, values); });
  }
}

/// From the nearest old layer.
void carry_layer(const Model& old_model, const Backend& from, const Model& model, int layer, Backend& to) {
  const Grid& grid = model.grid();
  const auto in_old = [&](Axis axis, int n) {
    return old_model.grid().index_at(axis, grid.coordinate_at(axis, n + 0.5));
  };
  const int band = std::max(1, (1 << 20) / grid.columns);
  BodyRows old(old_model, from, int(std::min(in_old(along_z, layer), old_model.grid().layers - 1.0)));
  std::vector<double> rows;
  for (int first = 0; first < grid.rows; first += band) {
    const int count = std::min(band, grid.rows - first);
    const int first_row = grid.metric.row_of({0, first, layer});
    rows.assign(std::size_t(count) * grid.columns, NAN);
    for (int row = 0; row < count; ++row) {
      old.move_to(in_old(along_y, first + row));
      for_each_run(model.map().row(first_row + row), 0, grid.columns, [&](int begin, int end, int kind) {
        if (!model.kinds()[kind].is_body()) return;
        for (int x = begin; x < end; ++x) rows[std::size_t(row) * grid.columns + x] = old.nearest(in_old(along_x, x));
      });
    }
    to.write_rows(first_row, rows);
  }
}

}  // namespace

void carry_over(const Model& old_model, const Backend& from, const Model& model, Backend& to) {
  if (old_model.mesh() || model.mesh()) return carry_by_sampling(old_model, from, model, to);
  const Grid& grid = model.grid();
  for (int layer = 0; layer < grid.layers; ++layer) carry_layer(old_model, from, model, layer, to);
  if (!old_model.scene().flow || !model.scene().flow) return;
  for (const Axis axis : {along_x, along_y}) carry_velocities(old_model.grid(), from, grid, axis, to);
}

}  // namespace hearth
