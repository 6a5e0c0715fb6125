#include "sim/regrid.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/bands.hpp"
#include "measure/flow_readings.hpp"
#include "measure/mesh_readings.hpp"
#include "measure/probe.hpp"

namespace hearth {
namespace {

constexpr int search_radius = 2;

/// A field's body, read row by row from the bottom up.
class BodyRows {
 public:
  BodyRows(const Model& model, const Backend& backend) : model_(model), backend_(backend) {}

  /// Makes the rows around this height ready. It is in cells, as are all coordinates here.
  void move_to(double y) {
    y_ = y;
    const Rows near = Rows{int(std::min<double>(y, limit)), int(std::min<double>(y, limit)) + 1}
                          .widened(search_radius)
                          .within({0, model_.grid().rows});
    rows_.erase(rows_.begin(), rows_.lower_bound(near.begin));
    for (int row = near.begin; row < near.end; ++row) {
      if (!rows_.contains(row)) rows_[row] = read(row);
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
std::vector<Point> points_of_nodes(const Model& model) {
  const Mesh& mesh = *model.mesh();
  const double per_metre = model.laws().per_metre;
  std::vector<Point> points(mesh.node_count());
  for (const Triangle& triangle : mesh.triangles) {
    if (!model.kinds()[triangle.kind].is_body()) continue;
    const auto [a, b, c] = Triangles{.points = mesh.points.data()}.corners_of(triangle).at;
    for (const int node : triangle.nodes) {
      const Location at = mesh.nodes[node].at;
      points[node] = {std::lerp(at.x, (a.x + b.x + c.x) / 3, 1e-7) * per_metre,
                      std::lerp(at.y, (a.y + b.y + c.y) / 3, 1e-7) * per_metre};
    }
  }
  return points;
}

/// To or from a fitted grid.
void carry_by_sampling(const Model& old_model, const Backend& from, const Model& model, Backend& to) {
  const auto sample_at = [&](const std::vector<Point>& points) {
    return old_model.mesh() ? sample_mesh(old_model, from, points, false) : sample_points(old_model, from, {}, points);
  };
  const auto write = [&](int row, const std::vector<Point>& points) {
    std::vector<double> temperatures;
    for (const Sample& sample : sample_at(points))
      temperatures.push_back(std::isnan(sample.flux_x) ? NAN : sample.temperature);
    to.write_rows(row, temperatures);
  };
  if (model.mesh()) return write(0, points_of_nodes(model));
  const Grid& grid = model.grid();
  for (const Band& band : bands_of(grid.columns, grid.rows)) {
    std::vector<Point> centres;
    for (int n = 0; n < int(band.cells); ++n)
      centres.push_back(grid.centre_of({n % grid.columns, band.first_row + n / grid.columns}));
    write(band.first_row, centres);
  }
}

}  // namespace

void carry_over(const Model& old_model, const Backend& from, const Model& model, Backend& to) {
  if (old_model.mesh() || model.mesh()) return carry_by_sampling(old_model, from, model, to);
  const Grid& grid = model.grid();
  const auto in_old = [&](Axis axis, int n) {
    return old_model.grid().index_at(axis, grid.coordinate_at(axis, n + 0.5));
  };
  const int band = std::max(1, (1 << 20) / grid.columns);
  BodyRows old(old_model, from);
  std::vector<double> rows;
  for (int first = 0; first < grid.rows; first += band) {
    const int count = std::min(band, grid.rows - first);
    rows.assign(std::size_t(count) * grid.columns, NAN);
    for (int row = 0; row < count; ++row) {
      old.move_to(in_old(along_y, first + row));
      for_each_run(model.map().row(first + row), 0, grid.columns, [&](int begin, int end, int kind) {
        if (!model.kinds()[kind].is_body()) return;
        for (int x = begin; x < end; ++x) rows[std::size_t(row) * grid.columns + x] = old.nearest(in_old(along_x, x));
      });
    }
    to.write_rows(first, rows);
  }
  if (!old_model.scene().flow || !model.scene().flow) return;
  for (const Axis axis : {along_x, along_y}) carry_velocities(old_model.grid(), from, grid, axis, to);
}

}  // namespace hearth
