#pragma once

#include <deque>
#include <memory>
#include <stdexcept>

#include "backend/backend.hpp"
#include "backend/law_tables.hpp"
#include "backend/ray_caster.hpp"
#include "measure/mesh_readings.hpp"
#include "physics/conduction/finite_elements.hpp"
#include "scene/error.hpp"

namespace hearth {

/// The back end of a fitted grid, on any Executor. Its temperatures are one row of nodes, and all its steps are
/// implicit: the smallest triangles would make explicit ones far too short.
template <class Executor, class Processor>
class MeshBackend final : public BackendOn<Executor, Processor> {
 public:
  /// The mesh must be that of the first load.
  void load(const Model& model, Rows /*changed*/) override {
    model_ = &model;
    if (!equations_) {
      equations_ = std::make_unique<FiniteElements<Executor>>(executor_, model);
      field_ = model.mesh()->placed([&]<class T>(const std::vector<T>& list) {
        auto* copy = reinterpret_cast<T*>(copies_.emplace_back().reserve(executor_, list.size() * sizeof(T)));
        executor_.copy_in(copy, list.data(), list.size());
        return copy;
      });
    }
    field_.triangles.palette = palette_.assign(executor_, model.kinds());
    laws_.assign(executor_, model);
    set_loads(model.load_values());
  }

  void set_loads(std::span<const double> values) override {
    host_loads_.assign(values.begin(), values.end());
    field_.nodes.use(palette_.data(), loads_.assign(executor_, values), equations_->temperatures(), laws_.get(),
                     model_->plate());
    equations_->use(field_.nodes);
  }

  LentField lend_field() override {
    throw InputError(
        "a fitted grid keeps its temperatures at the corners of triangles, and has no array of cells to share");
  }
  void take_back_field() override {}

  void reset_temperatures() override { write_rows(0, initial_temperatures(*model_)); }

  void write_rows(int /*first_row*/, std::span<const double> temperatures) override {
    std::vector<double> all = stored();
    for (std::size_t n = 0; n < all.size(); ++n) all[n] = std::isnan(temperatures[n]) ? all[n] : temperatures[n];
    executor_.copy_in(equations_->temperatures(), all.data(), all.size());
  }

  void read_rows(int /*first_row*/, std::span<double> temperatures) const override {
    on_host([&](const Nodes& nodes) {
      for (int n = 0; n < nodes.count; ++n) temperatures[n] = nodes.temperature_at(n);
    });
  }

  [[nodiscard]] std::vector<double> gather(std::span<const Cell> cells) const override {
    return on_host([&](const Nodes& nodes) {
      std::vector<double> values(cells.size());
      std::ranges::transform(cells, values.begin(), [&](Cell cell) { return nodes.temperature_at(Nodes::at(cell)); });
      return values;
    });
  }

  [[nodiscard]] std::vector<KindTotals> totals() const override {
    return on_host([&](const Nodes& nodes) { return kind_totals_of(*model_, nodes); });
  }
  [[nodiscard]] std::vector<VolumeTotals> volume_totals() const override {
    return on_host([&](const Nodes& nodes) { return volume_totals_of(*model_, nodes); });
  }
  [[nodiscard]] std::vector<FaceTotals> face_totals() const override {
    return on_host([&](const Nodes& nodes) { return face_totals_of(*model_, nodes); });
  }

  [[nodiscard]] Interval range_of(int quantity) const override {
    const MeshField field = field_;
    const auto of_element = [=] HEARTH_HD(int n) {
      const Triangles& triangles = field.triangles;
      const Element element = triangles.element(n % triangles.count, n / triangles.count);
      Range range;
      HEARTH_KEEP_LOOP
      for (int end = 0; end < (triangles.has_depth() ? 2 : 1); ++end) {
        const double z = triangles.has_depth() ? triangles.line(along_z, element.layer + end) : 0;
        const Plane plane = field.quantity_in(element, z, QuantityId(quantity));
        for (const Location corner : triangles.corners_of(*element.triangle).at)
          range = range + Spread::of(float(plane(corner))).range;
      }
      return range;
    };
    const InRows<decltype(of_element)> list{field.triangles.count * model_->grid().layers, of_element};
    return interval_of(executor_.template reduce<Range>(list.width, list.rows(), list));
  }

  void present(const Picture& picture, float* pixels, Memory memory) const override {
    constexpr int run = Executor::is_bound_by_memory ? 4 : 64;  // pixels for each thread
    const std::size_t count = std::size_t(picture.width) * picture.height;
    float* target = memory == Memory::device ? pixels : pixels_.reserve(executor_, count);
    const Hit* hits = rays_.hits(executor_, *model_, field_.triangles, picture);
    if (picture.quantity != light_quantity()) {
      executor_.for_each((picture.width + run - 1) / run, picture.height,
                         DrawMesh{field_, picture, screen_of(*model_, picture), hits, run, target});
    } else if (hits != nullptr) {
      executor_.for_each(picture.width, picture.height, DrawLight{hits, picture.width, target});
    }
    if (memory == Memory::host) executor_.copy_out(pixels, target, count);
  }

  HeatEquations& equations() override { return *equations_; }
  [[nodiscard]] bool equations_fit() const override { return true; }
  void require_room_for_equations() const override {}

  void choose_kernel(const KernelChoice& choice) override { check_kernel(this->kernels(), choice, Processor::name); }
  [[nodiscard]] LaunchReport launch_report() const override { return {"implicit"}; }

  // A fitted scene is refused if it has flow or radiation between surfaces.
  [[nodiscard]] std::vector<float> gather_eddy_shares(std::span<const Cell> /*cells*/) const override { return {}; }
  void set_sources(std::span<const Cell> /*cells*/, std::span<const Source> /*sources*/) override { needs_squares(); }
  void set_velocities(Axis /*axis*/, std::span<const Cell> /*cells*/, std::span<const double> /*velocities*/) override {
    needs_squares();
  }
  [[nodiscard]] std::vector<double> gather_velocities(Axis /*axis*/, std::span<const Cell> /*cells*/) const override {
    needs_squares();
  }
  [[nodiscard]] WallHeat wall_heat() const override { needs_squares(); }
  void find_streamlines() const override { needs_squares(); }
  FlowEquations& flow() override { needs_squares(); }
  HeatEquations& equations_in_flow(double /*step*/) override { needs_squares(); }
  void step(double /*time_step*/, std::int64_t /*count*/, std::span<const double> /*loads*/) override {
    needs_squares();
  }
  [[nodiscard]] double cells_a_second() const override { needs_squares(); }

 private:
  [[noreturn]] static void needs_squares() { throw std::logic_error("only a uniform grid can do that"); }

  [[nodiscard]] std::vector<double> stored() const {
    std::vector<double> temperatures(field_.nodes.count);
    executor_.copy_out(temperatures.data(), equations_->temperatures(), temperatures.size());
    return temperatures;
  }

  /// Readings are taken on the host, since a mesh is small beside the uniform grid that it stands for.
  template <class Read>
  auto on_host(Read read) const {
    const std::vector<double> temperatures = stored();
    Nodes nodes = model_->mesh_field(temperatures).nodes;
    nodes.loads = host_loads_.data();
    return read(nodes);
  }

  const Executor& executor_ = this->executor();
  const Model* model_ = nullptr;
  std::deque<List<std::byte, Executor>> copies_;  // of the mesh's lists
  List<Kind, Executor> palette_;
  List<double, Executor> loads_;
  std::vector<double> host_loads_;
  LawTables<Executor> laws_;
  MeshField field_;
  std::unique_ptr<FiniteElements<Executor>> equations_;
  mutable List<float, Executor> pixels_;
  mutable RayCaster<Executor> rays_;
};

}  // namespace hearth
