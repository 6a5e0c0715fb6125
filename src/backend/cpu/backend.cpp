#include "backend/cpu/backend.hpp"

#include "backend/cpu/processor.hpp"
#include "backend/grid_backend.hpp"
#include "device/cpu/executor.hpp"
#include "kernels/quantities.hpp"

namespace hearth::cpu {
namespace {

template <class Real>
Quantity<Real> quantity_function(const Cells<Real>& cells, int index) {
  static constexpr QuantityFunctions<Real> functions[] = {HEARTH_QUANTITIES(HEARTH_QUANTITY_FUNCTION)};
  return functions[index].suiting(cells);
}

template <class Real>
class CpuBackend final : public GridBackend<Real, Executor, Processor> {
  using Base = GridBackend<Real, Executor, Processor>;
  using Base::executor;
  using Base::layout;
  using Base::model;

 public:
  using Base::Base;

  void load(const Model& loaded, Rows changed) override {
    Base::load(loaded, changed);
    plans_.invalidate(changed);
  }

  void choose_kernel(const KernelChoice& choice) override {
    check_kernel(this->kernels(), choice, Processor::name);
    fused_ = choice.name == "fused";
  }

  void step(double time_step, std::int64_t count, std::span<const double> given_loads) override {
    this->prepare_to_step();
    const StepLoads loads = this->step_loads(given_loads);
    if (steps_each_cell()) return step_cell_by_cell(time_step, count, loads);
    if (layout().has_depth()) return this->march(time_step, count, given_loads);
    plans_.update(model(), vector_lanes(sizeof(Real)));
    for (std::int64_t done = 0; done < count; done += fused_depth) {
      const int depth = int(std::min<std::int64_t>(count - done, fused_depth));
      fused_pass(Pass<Real>{this->step_arrays(nullptr, loads.from(done)), plans_, model(), Real(time_step), depth});
      this->swap_fields();
    }
  }

  [[nodiscard]] double cells_a_second() const override {
    return (model().lacks_a_kernel() ? 3e7 : 3e9) * thread_count();
  }

  [[nodiscard]] std::vector<KindTotals> totals() const override { return add_up_cells<KindTotals>(); }
  [[nodiscard]] std::vector<VolumeTotals> volume_totals() const override { return add_up_cells<VolumeTotals>(); }

  [[nodiscard]] std::vector<FaceTotals> face_totals() const override {
    return add_up_rows<FaceTotals>([&](const auto& cells, int y, FaceTotals* totals) {
      model().map().for_each_stretch(y, [&](int begin, int end, const Around& kinds) {
        for (int direction = 0; direction < cells.faces(); ++direction) {
          const int beyond = toward(kinds, direction);
          if (!is_surface(cells.palette, kinds.centre, beyond)) continue;
          for (int x = begin; x < end; ++x) totals[beyond] = totals[beyond] + totals_of_face(cells, {x, y}, direction);
        }
      });
    });
  }

  [[nodiscard]] Interval range_of(int quantity) const override {
    constexpr int width = 16;
    const Range range = this->with_cells([&](const auto& cells) {
      const auto of_stretch = [&, function = quantity_function(cells, quantity)](int part, int y) {
        if (layout().is_ring_row(y)) return Range{};
        return function(cells, {part * width, std::min((part + 1) * width, layout().columns), y, y + 1}).range;
      };
      return executor().template reduce<Range>((layout().columns - 1) / width + 1, layout().rows, of_stretch);
    });
    return interval_of(range);
  }

  void present(const Picture& picture, float* pixels, Memory /*memory*/) const override {
    if (layout().has_depth()) {
      return this->present_cubes(picture, pixels, [&](auto draw) {
        draw.quantity = quantity_function(draw.cells, picture.quantity);
        executor().for_each(picture.width, picture.height, draw);
      });
    }
    this->with_cells([&](const auto& cells) {
      const auto draw = [&](auto function) {
        executor().for_each(picture.width, picture.height, [=, size = layout()](int x, int y) {
          pixels[Index{y} * picture.width + x] = function(cells, Patch::of_pixel(x, y, picture, size)).most_striking();
        });
      };
      if (picture.quantity != 0) return draw(quantity_function(cells, picture.quantity));
      // Inlined, being the usual one.
      draw([]<class T>(const Cells<T>& shown, Patch patch) { return spread_over<T, temperature_of<T>>(shown, patch); });
    });
  }

  [[nodiscard]] LaunchReport launch_report() const override {
    if (steps_each_cell()) return {"global"};
    if (layout().has_depth()) return {"march"};
    return {model().can_be_fused() ? "fused" : "general", fused_depth};
  }

 private:
  [[nodiscard]] bool steps_each_cell() const { return !fused_ || model().lacks_a_kernel(); }

  /// `add(cells, y, totals)` adds one row to a list with an entry for each kind.
  template <class Totals, class Add>
  [[nodiscard]] std::vector<Totals> add_up_rows(Add add) const {
    // A fixed number of parts, so that the number of threads does not change the order of the sums.
    constexpr int parts = 8;
    const std::size_t kinds = model().kinds().size();
    std::vector<Totals> totals(parts * kinds);
    this->with_physics([&](const auto& cells) {
      Executor::for_each_row(model().grid().cells() / parts, parts, [&](int part) {
        for (int y = part; y < layout().rows; y += parts) add(cells, y, &totals[part * kinds]);
      });
    });
    return merged(std::move(totals), kinds);
  }

  template <class Totals>
  [[nodiscard]] std::vector<Totals> add_up_cells() const {
    return add_up_rows<Totals>([&](const auto& cells, int y, Totals* totals) {
      for_each_run(model().map().row(y), 0, layout().columns, [&](int begin, int end, int kind) {
        Totals run = totals[kind];
        for (int x = begin; x < end; ++x) run = run + Totals::of(cells, {x, y});
        totals[kind] = run;
      });
    });
  }

  /// By kernels/stencil.hpp where that is enough.
  void step_cell_by_cell(double time_step, std::int64_t count, StepLoads loads) {
    if (!model().can_be_fused() || loads.change()) return this->step_each_cell(time_step, count, loads);
    const std::vector<Coefficients<Real>> palette = this->coefficients(time_step);
    for (std::int64_t step = 0; step < count; ++step, this->swap_fields()) {
      const StepArrays<Real> arrays = this->step_arrays(palette.data(), loads);
      executor().for_each(layout().columns, layout().rows, [=](int x, int y) { arrays.step_cell(x, y); });
    }
  }

  bool fused_ = true;
  RowPlans<Real> plans_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(const Grid& grid, Precision precision) {
  if (precision == Precision::fp32) return std::make_unique<CpuBackend<float>>(grid);
  return std::make_unique<CpuBackend<double>>(grid);
}

}  // namespace hearth::cpu
