#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "backend/backend.hpp"
#include "backend/law_tables.hpp"
#include "backend/marching.hpp"
#include "backend/ray_caster.hpp"
#include "device/memory.hpp"
#include "kernels/cubes.hpp"
#include "kernels/quantities.hpp"
#include "kernels/stencil.hpp"
#include "linear/solver.hpp"
#include "scene/error.hpp"

namespace hearth {

/// The part of a back end that is the same on every Executor. Fast steps and pictures are left to each.
///
/// The temperatures are in one of two places: in `now_` while stepping explicitly, or in the equations' own array of
/// doubles after a solve. They move only when the other way of stepping wants them.
template <class Real, class Executor, class Processor>
class GridBackend : public BackendOn<Executor, Processor> {
 public:
  explicit GridBackend(const Grid& grid)
      : layout_(Layout::of(grid.columns, grid.all_rows().end, grid.has_depth() ? 1 : step_margin_rows,
                           grid.metric.layer_rows)) {
    require_memory("a grid of", layout_.size() * (2 * sizeof(Real) + sizeof(KindId)));
    now_ = {executor_, layout_};
    next_ = {executor_, layout_};
    kinds_ = {executor_, layout_};
    palette_.assign(executor_, std::vector<Kind>(1));
  }

  ~GridBackend() override {
    if (lent_) *lent_ = std::move(now_);
  }

  void load(const Model& model, Rows changed) override {
    make_room_for(model);  // first, since it may be refused
    if (std::exchange(uses_laws_, model.uses_laws()) != model.uses_laws()) {
      prepare_to_step();
      equations_.reset();
    }
    const int band = int(std::max<Index>(1, (1 << 26) / layout_.pitch));
    for (int first = changed.begin; first < changed.end; first += band) {
      paint(model, changed.within({first, first + band}));
    }
    model_ = &model;
    palette_.assign(executor_, model.kinds());
    laws_.assign(executor_, model);
    set_loads(model.load_values());
    store_surroundings(changed);
    marching_.forget_model();
    rays_.forget_model();
    if (equations_) equations_->forget_linearisation();
  }

  void set_loads(std::span<const double> values) override {
    host_loads_.assign(values.begin(), values.end());
    loads_.assign(executor_, values);
  }

  void set_sources(std::span<const Cell> cells, std::span<const Source> sources) override {
    const Cell* cell = wanted_.assign(executor_, cells);
    const Source* given = given_sources_.assign(executor_, sources);
    Source* all = sources_.cells();
    const Layout layout = layout_;
    executor_.for_each(int(cells.size()), 1,
                       [=] HEARTH_HD(int n, int) { all[layout.at(cell[n].x, cell[n].y)] = given[n]; });
  }

  void reset_temperatures() override {
    solved_ = false;
    now_.clear(executor_);
    next_.clear(executor_);
    const Cells<Real> cells = cells_at(now_.cells());
    const Layout layout = layout_;
    Real* now = now_.cells();
    executor_.for_each(layout.columns, layout.rows, [=] HEARTH_HD(int x, int y) {
      const Load& initial = cells.kind_at({x, y}).initial;
      now[layout.at(x, y)] =
          Real(cells.laws.value(initial, cells.loads, initial.formula == 0 ? Location{} : cells.centre_of({x, y})));
    });
    store_surroundings(model_->grid().with_neighbours({0, layout.rows}));
  }

  void write_rows(int first_row, std::span<const double> temperatures) override {
    const double* given = staging_.assign(executor_, temperatures);
    const Cells<Real> cells = cells_at(now_.cells());
    const Temperatures target = this->temperatures();
    const Layout layout = layout_;
    executor_.for_each(layout.columns, int(temperatures.size() / layout.columns), [=] HEARTH_HD(int x, int y) {
      const Index i = layout.at(x, first_row + y);
      const double value = given[Index{y} * layout.columns + x];
      if (cells.kind_at({x, first_row + y}).is_body() && !std::isnan(value)) target.set(i, value);
    });
  }

  LentField lend_field() override {
    prepare_to_step();
    if (!lent_) lent_ = std::make_shared<GridArray<Real, Executor>>();
    return {lent_, now_.cells(), sizeof(Real), layout_};
  }

  void take_back_field() override {
    if (lent_.use_count() > 1) {
      GridArray<Real, Executor> copy{executor_, layout_};
      const Real* from = now_.cells() - layout_.origin();
      Real* to = copy.cells() - layout_.origin();
      const Layout layout = layout_;
      const auto size = Index(layout.size());
      executor_.for_each(int(layout.pitch), int(size / layout.pitch) + 1, [=] HEARTH_HD(int x, int y) {
        if (layout.at(x, y) < size) to[layout.at(x, y)] = from[layout.at(x, y)];
      });
      this->wait();
      *lent_ = std::exchange(now_, std::move(copy));
    }
    lent_.reset();
  }

  HeatEquations& equations() override {
    if (!equations_) {
      require_room_for_equations();
      equations_ = make_finite_volumes(executor_, layout_, uses_laws_);
    }
    if (!solved_) copy_body(now_.cells(), equations_->temperatures());
    solved_ = true;
    equations_->use(cells_at(equations_->temperatures()));
    return *equations_;
  }

  FlowEquations& flow() override {
    prepare_to_step();
    flow_->use(stepped_cells(), now_.cells(), next_.cells());
    return *flow_;
  }

  HeatEquations& equations_in_flow(double step) override {
    flow();
    const Source* sources = flow_->as_sources(step);
    equations();
    Cells<double> cells = cells_at(equations_->temperatures());
    cells.sources = sources;
    equations_->use(cells);
    return *equations_;
  }

  [[nodiscard]] bool equations_fit() const override {
    return equations_ || (double(layout_.size()) <= most_points && equation_bytes() <= executor_.free_bytes());
  }

  void require_room_for_equations() const override {
    if (double(layout_.size()) > most_points) {
      throw InputError("a steady or implicit solve takes at most a thousand million cells. Use fewer cells");
    }
    require_memory("a steady or implicit solve of", equation_bytes());
  }

  void read_rows(int first_row, std::span<double> temperatures) const override {
    double* out = staging_.reserve(executor_, temperatures.size());
    const Cells<Real> cells = cells_at(now_.cells());
    const Temperatures source = this->temperatures();
    const Layout layout = layout_;
    executor_.for_each(layout.columns, int(temperatures.size() / layout.columns), [=] HEARTH_HD(int x, int y) {
      const Index i = layout.at(x, first_row + y);
      const Kind& kind = cells.kind_at({x, first_row + y});
      out[Index{y} * layout.columns + x] = kind.is_body() ? source.get(i) : cells.shown(kind, {x, first_row + y});
    });
    executor_.copy_out(temperatures.data(), out, temperatures.size());
  }

  void set_velocities(Axis axis, std::span<const Cell> cells, std::span<const double> velocities) override {
    const Cell* cell = wanted_.assign(executor_, cells);
    const double* given = staging_.assign(executor_, velocities);
    Real* all = flow_->fields().velocity[axis];
    const Layout layout = layout_;
    for_each_index(executor_, int(cells.size()),
                   [=] HEARTH_HD(int n) { all[layout.at(cell[n].x, cell[n].y)] = Real(given[n]); });
  }

  [[nodiscard]] std::vector<double> gather(std::span<const Cell> cells) const override {
    return solved_ ? gather_from(equations_->temperatures(), cells) : gather_from(now_.cells(), cells);
  }
  [[nodiscard]] std::vector<float> gather_eddy_shares(std::span<const Cell> cells) const override {
    if (!flow_) return {};
    const std::vector<double> shares = gather_from(flow_->cells().eddy_share, cells);
    return {shares.begin(), shares.end()};
  }
  [[nodiscard]] std::vector<double> gather_velocities(Axis axis, std::span<const Cell> cells) const override {
    return gather_from(flow_->fields().velocity[axis], cells);
  }
  [[nodiscard]] WallHeat wall_heat() const override { return flow_->wall_heat(stepped_cells()); }
  void find_streamlines() const override { flow_->find_streamlines(); }

  // These are public only because of their device lambdas.

  /// Whichever array holds the temperatures.
  struct Temperatures {
    Real* stepped;
    double* solved;
    [[nodiscard]] HEARTH_HD double get(Index i) const { return solved != nullptr ? solved[i] : stepped[i]; }
    HEARTH_HD void set(Index i, double value) const {
      if (solved != nullptr) solved[i] = value;
      stepped[i] = Real(value);
    }
  };

  template <class T>
  [[nodiscard]] std::vector<double> gather_from(const T* source, std::span<const Cell> cells) const {
    std::vector<double> values(cells.size());
    const Cell* wanted = wanted_.assign(executor_, cells);
    double* out = staging_.reserve(executor_, cells.size());
    const Layout layout = layout_;
    for_each_index(executor_, int(cells.size()),
                   [=] HEARTH_HD(int n) { out[n] = source[layout.at(wanted[n].x, wanted[n].y)]; });
    executor_.copy_out(values.data(), out, values.size());
    return values;
  }

  /// Writes new kinds while the old palette is still loaded, so that surroundings leave their temperature behind.
  void paint(const Model& model, Rows rows) {
    std::vector<Run> runs;
    std::vector<int> row_starts{0};
    for (int y = rows.begin; y < rows.end; ++y) {
      runs.insert(runs.end(), model.map().row(y).begin(), model.map().row(y).end());
      row_starts.push_back(int(runs.size()));
    }
    const Run* run = runs_.assign(executor_, runs);
    const int* row_start = row_starts_.assign(executor_, row_starts);
    const Kind* old_palette = palette_.data();
    const double* old_loads = loads_.data();
    const double initial = model.scene().domain.initial;
    const Temperatures target = temperatures();
    const Layout layout = layout_;
    KindId* kind = kinds_.cells();
    executor_.for_each(layout.columns + 2, rows.count(), [=] HEARTH_HD(int column, int row) {
      const int x = column - 1;
      const Index i = layout.at(x, rows.begin + row);
      const Kind& old = old_palette[kind[i]];
      if (!old.is_body())
        target.set(i, old.has_temperature && old.temperature.formula == 0 ? old.temperature.at(old_loads) : initial);
      int low = row_start[row];
      for (int high = row_start[row + 1] - 1; low < high;) {
        const int middle = (low + high) / 2;
        low = run[middle].end <= x ? middle + 1 : low;
        high = run[middle].end <= x ? high : middle;
      }
      kind[i] = KindId(run[low].value);
    });
  }

  void store_surroundings(Rows rows) {
    const Cells<Real> cells = cells_at(now_.cells());
    const Layout layout = layout_;
    Real* now = now_.cells();
    Real* next = next_.cells();
    executor_.for_each(layout.columns + 2, rows.count(), [=] HEARTH_HD(int column, int row) {
      const Index i = layout.at(column - 1, rows.begin + row);
      const Kind& kind = cells.kind_at({column - 1, rows.begin + row});
      if (!kind.is_body()) now[i] = next[i] = Real(stored_temperature(kind, cells));
    });
  }

  /// Forward Euler by kernels/varying.hpp itself, for any model.
  void step_each_cell(double time_step, std::int64_t count, StepLoads loads) {
    for (std::int64_t step = 0; step < count; ++step, swap_fields()) {
      VaryingCells<Real> cells = varying(stepped_cells());
      cells.loads = loads.of_step(step);
      Real* next = next_.cells();
      executor_.for_each(layout_.columns, layout_.rows, [=] HEARTH_HD(int x, int y) {
        const Cell cell{x, y};
        if (!cells.is_unknown(cell)) return;
        const double gain = time_step * cells.net_inflow(cell) / cells.capacity(cell);
        next[cells.at(cell)] = Real(cells.temperature_for(cell, cells.heat(cell, cells.temperature_at(cell)) + gain));
      });
    }
  }

  template <class From, class To>
  void copy_body(const From* from, To* to) {
    const Cells<From> cells = cells_at(from);
    const Layout layout = layout_;
    const bool clears_surroundings = static_cast<const void*>(from) == now_.cells();
    executor_.for_each(layout.columns, layout.rows, [=] HEARTH_HD(int x, int y) {
      const Index i = layout.at(x, y);
      if (cells.kind_at({x, y}).is_body()) {
        to[i] = To(from[i]);
      } else if (clears_surroundings) {
        to[i] = 0;
      }
    });
  }

 protected:
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] const Model& model() const { return *model_; }

  /// Calls `read` with Cells of whichever precision the temperatures are in.
  template <class Read>
  auto with_cells(Read read) const {
    return solved_ ? read(cells_at(equations_->temperatures())) : read(cells_at(now_.cells()));
  }

  /// The same, with the physics that the model needs.
  template <class Read>
  void with_physics(Read read) const {
    with_cells([&](const auto& cells) { needs_any_physics(cells) ? read(varying(cells)) : read(cells); });
  }

  /// For three dimensions. `loads` is as step() was given it.
  void march(double time_step, std::int64_t count, std::span<const double> loads) {
    for (std::int64_t step = 0; step < count; ++step, swap_fields()) {
      if (step == 0 || !loads.empty()) {
        const double* values = loads.empty() ? host_loads_.data() : &loads[step * model_->loads().count()];
        marching_.use(*model_, kinds_.cells(), values, time_step);
      }
      marching_.step(now_.cells(), next_.cells());
    }
  }

  /// For three dimensions. `draw(DrawCubes)` looks up its quantity and runs it for each pixel.
  template <class Draw>
  void present_cubes(const Picture& picture, float* pixels, Draw draw) const {
    const Cubes cubes{kinds_.cells(), palette_.data(), layout_, model_->grid().metric.spacing[along_x]};
    const Hit* hits = rays_.hits(executor_, *model_, cubes, picture);
    if (picture.quantity == light_quantity()) {
      if (hits != nullptr) executor_.for_each(picture.width, picture.height, DrawLight{hits, picture.width, pixels});
      return;
    }
    with_cells([&]<class T>(const Cells<T>& cells) {
      draw(DrawCubes<T>{cells, cubes, nullptr, picture, screen_of(*model_, picture), hits, pixels});
    });
  }

  void prepare_to_step() {
    if (std::exchange(solved_, false)) copy_body(equations_->temperatures(), now_.cells());
  }
  void swap_fields() { std::swap(now_, next_); }

  [[nodiscard]] std::vector<Coefficients<Real>> coefficients(double time_step) const {
    std::vector<Coefficients<Real>> table;
    table.reserve(model_->kinds().size());
    for (const Kind& kind : model_->kinds()) {
      table.push_back(coefficients_of<Real>(kind, model_->conduction(), time_step));
    }
    return table;
  }
  [[nodiscard]] StepArrays<Real> step_arrays(const Coefficients<Real>* palette, StepLoads loads) const {
    return {now_.cells(), next_.cells(), kinds_.cells(), palette, Real(plate_loss_of(model_->conduction())),
            layout_,      loads};
  }
  [[nodiscard]] Cells<Real> stepped_cells() const { return cells_at(now_.cells()); }
  /// What step() was given, in the executor's memory.
  [[nodiscard]] StepLoads step_loads(std::span<const double> loads) {
    if (loads.empty()) return {loads_.data(), 0};
    return {staging_.assign(executor_, loads), model_->loads().count()};
  }

 private:
  void make_room_for(const Model& model) {
    if (!model.scene().flow) {
      flow_.reset();
    } else if (!flow_) {
      flow_ = make_flow<Real>(executor_, layout_);
    }
    if (model.radiating_faces().empty()) {
      sources_ = {};
    } else if (sources_) {
      sources_.clear(executor_);
    } else {
      require_memory("radiation in a grid of", layout_.size() * sizeof(Source));
      sources_ = {executor_, layout_};
    }
  }

  [[nodiscard]] std::size_t equation_bytes() const {
    return (uses_laws_ ? 4 : 3) * layout_.with_margin(1).size() * sizeof(double) +
           NetworkSolver<Executor>::bytes(layout_);
  }

  void require_memory(std::string_view task, std::size_t needed) const {
    hearth::require_memory(task, layout_, needed, executor_.free_bytes(), Executor::name);
  }

  template <class T>
  [[nodiscard]] Cells<T> cells_at(const T* temperature) const {
    return {{model_->grid().metric, model_->plate(), loads_.data(), laws_.get()},
            temperature,
            kinds_.cells(),
            palette_.data(),
            layout_.pitch,
            0,
            sources_.cells(),
            flow_ ? flow_->cells() : FlowCells{}};
  }
  [[nodiscard]] Temperatures temperatures() const {
    return {now_.cells(), solved_ ? equations_->temperatures() : nullptr};
  }

  const Executor& executor_ = this->executor();
  Layout layout_;
  const Model* model_ = nullptr;
  GridArray<Real, Executor> now_;
  GridArray<Real, Executor> next_;
  std::shared_ptr<GridArray<Real, Executor>> lent_;  // takes over now_ when that would change or go
  GridArray<KindId, Executor> kinds_;
  GridArray<Source, Executor> sources_;  // only in a scene that has any
  List<Source, Executor> given_sources_;
  List<Kind, Executor> palette_;
  List<double, Executor> loads_;
  std::vector<double> host_loads_;
  LawTables<Executor> laws_;
  List<Run, Executor> runs_;
  List<int, Executor> row_starts_;
  mutable List<Cell, Executor> wanted_;
  mutable List<double, Executor> staging_;
  std::unique_ptr<EquationsOf<Cells<double>>> equations_;
  std::unique_ptr<FlowOnGrid<Real>> flow_;
  Marching<Real, Executor> marching_{executor_, layout_};
  mutable RayCaster<Executor> rays_;
  bool solved_ = false;
  bool uses_laws_ = false;
};

}  // namespace hearth
