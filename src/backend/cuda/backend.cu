#include "backend/cuda/backend.hpp"

#include <optional>

#include "backend/cuda/present.hpp"
#include "backend/cuda/processor.cuh"
#include "backend/cuda/step_kernel.cuh"
#include "backend/grid_backend.hpp"
#include "device/cuda/device.hpp"
#include "device/cuda/executor.cuh"
#include "kernels/fused/job.hpp"
#include "kernels/totals.cuh"

namespace hearth::cuda {

namespace {

/// Several lists with an entry for each kind. With one list and few kinds, all threads would contend for a few atomics.
template <class Totals>
struct Copies {
  Totals* totals;
  int kinds;
  int count;
  [[nodiscard]] __device__ Totals* pick(int number) const { return totals + number % count * kinds; }
};

template <class Real, class Totals>
void add_cells(const Executor& executor, const Cells<Real>& cells, const Layout& layout, Copies<Totals> copies) {
  constexpr int band = 64;
  executor.for_each(layout.columns, int(blocks_for(layout.rows, band)), [=] __device__(int x, int n) {
    kernels::total_column(cells, x, n * band, min((n + 1) * band, layout.rows), copies.pick(n));
  });
}

template <class Real, class Physics>
void add_faces(const Executor& executor, const Cells<Real, Physics>& cells, const Layout& layout,
               Copies<FaceTotals> copies) {
  for (const kernels::FacePass pass : {kernels::FacePass::values, kernels::FacePass::places}) {
    executor.for_each(layout.columns, layout.rows,
                      [=] __device__(int x, int y) { kernels::total_faces(cells, {x, y}, pass, copies.pick(x + y)); });
  }
}

/// Fills one entry of a LoadTable.
template <class Real>
struct TabulateLoads {
  Conduction physics;
  const Kind* kinds;
  StepLoads loads;
  LoadTable<Real> table;
  Real* values;
  __device__ void operator()(int kind, int step) const {
    const Conduction then{physics.metric, physics.plate, loads.of_step(step)};
    values[table.index(kind, step)] =
        Real(kinds[kind].is_body() ? source_of(kinds[kind], then) : stored_temperature(kinds[kind], then));
  }
};

template <class Real>
class CudaBackend final : public GridBackend<Real, Executor, Processor> {
  using Base = GridBackend<Real, Executor, Processor>;
  using Base::executor;
  using Base::layout;
  using Base::model;

 public:
  using Base::Base;

  void load(const Model& loaded, Rows changed) override {
    Base::load(loaded, changed);
    forget_model();
  }

  void choose_kernel(const KernelChoice& choice) override {
    check_kernel(this->kernels(), choice, Processor::name);
#define HEARTH_KERNEL(id, ...) \
  if (choice.name == #id) kernel_ = make_##id##_kernel<Real>(setup_for(choice));
#include "backend/cuda/ladder/list.inc"
#undef HEARTH_KERNEL
    is_reference_ = choice.name == "global";
    forget_model();
  }

  void step(double time_step, std::int64_t count, std::span<const double> given_loads) override {
    this->prepare_to_step();
    if (steps_each_cell()) return this->step_each_cell(time_step, count, this->step_loads(given_loads));
    if (layout().has_depth()) return this->march(time_step, count, given_loads);
    StepKernel<Real>& kernel = ready_kernel();
    if (palette_step_ != time_step) {
      const std::vector<Coefficients<Real>> palette = this->coefficients(time_step);
      palette_.assign(executor(), palette);
      kernel.use_palette(palette);
      if (&kernel != &last_steps_kernel()) last_steps_kernel().use_palette(palette);
      palette_step_ = time_step;
    }
    const StepLoads loads = this->step_loads(given_loads);
    const std::int64_t at_once = loads.change() ? steps_in_table() : count;
    for (std::int64_t done = 0; done < count; done += at_once) {
      take_passes(kernel, std::min(at_once, count - done), loads.from(done));
    }
  }

  [[nodiscard]] double cells_a_second() const override {
    return (steps_each_cell() ? 1e8 : 1.5e10) * properties().multiProcessorCount;
  }

  [[nodiscard]] std::vector<KindTotals> totals() const override { return add_up(totals_); }
  [[nodiscard]] std::vector<VolumeTotals> volume_totals() const override { return add_up(volume_totals_); }
  [[nodiscard]] std::vector<FaceTotals> face_totals() const override { return add_up(face_totals_); }

  [[nodiscard]] Interval range_of(int quantity) const override {
    return interval_of(
        this->with_cells([&](const auto& cells) { return cuda::range_of(executor(), cells, layout(), quantity); }));
  }

  void present(const Picture& picture, float* pixels, Memory memory) const override {
    const std::size_t count = std::size_t(picture.width) * picture.height;
    float* target = memory == Memory::device ? pixels : pixels_.reserve(executor(), count);
    if (layout().has_depth()) {
      this->present_cubes(picture, target, [&](const auto& draw) { cuda::present(executor(), draw); });
    } else {
      this->with_cells([&](const auto& cells) { cuda::present(executor(), cells, layout(), picture, target); });
    }
    if (memory == Memory::host) executor().copy_out(pixels, target, count);
  }

  [[nodiscard]] LaunchReport launch_report() const override {
    if (steps_each_cell()) return {"global"};
    if (layout().has_depth()) return {"march"};
    ready_kernel();
    return *report_;
  }

 private:
  [[nodiscard]] KernelSetup setup_for(const KernelChoice& choice) const {
    return {executor(), executor().stream(), layout(), choice};
  }

  template <class Totals>
  std::vector<Totals> add_up(List<Totals, Executor>& memory) const {
    const int kinds = int(model().kinds().size());
    const int count = std::clamp(2048 / kinds, 1, 64);
    std::vector<Totals> totals(std::size_t(count) * kinds);
    memory.assign(executor(), totals);
    const Copies<Totals> copies{memory.data(), kinds, count};
    if constexpr (std::is_same_v<Totals, FaceTotals>) {
      this->with_physics([&](const auto& cells) { add_faces(executor(), cells, layout(), copies); });
    } else {
      this->with_cells([&](const auto& cells) { add_cells(executor(), cells, layout(), copies); });
    }
    executor().copy_out(totals.data(), memory.data(), totals.size());
    return merged(std::move(totals), kinds);
  }

  void forget_model() {
    report_.reset();
    palette_step_.reset();
  }

  [[nodiscard]] bool steps_each_cell() const {
    if (layout().has_depth()) return model().lacks_a_kernel() || is_reference_;
    return model().lacks_a_kernel() && !suits_nonlinear_kernel(model());
  }

  /// Planning waits until it is needed, which a steady solve never does.
  StepKernel<Real>& ready_kernel() const {
    const bool is_able = model().can_be_fused() && (kernel_->takes_load_table() || !model().loads().any_varies());
    StepKernel<Real>& kernel = is_able ? *kernel_ : model().uses_laws() ? *nonlinear_ : *general_;
    if (!report_) {
      kernel.use_model(model());
      if (&kernel != &last_steps_kernel()) last_steps_kernel().use_model(model());
      report_ = kernel.report();
    }
    return kernel;
  }

  /// For the steps left over after a kernel's last whole pass.
  StepKernel<Real>& last_steps_kernel() const { return model().loads().any_varies() ? *general_ : *single_step_; }

  /// Whole passes, and as many as keep the table within a megabyte or two. One pass may need more.
  [[nodiscard]] int steps_in_table() const {
    constexpr int most_entries = 1 << 18;
    return std::max(most_entries / int(model().kinds().size()) / fused::depth, 1) * fused::depth;
  }

  LoadTable<Real> tabulate(int steps, StepLoads loads) {
    const int kinds = int(model().kinds().size());
    Real* values = table_.reserve(executor(), std::size_t(kinds) * steps_in_table());
    const LoadTable<Real> table{values, kinds};
    const Cells<Real> cells = this->stepped_cells();
    executor().for_each(kinds, steps, TabulateLoads<Real>{cells, cells.palette, loads, table, values});
    return table;
  }

  void take_passes(StepKernel<Real>& kernel, std::int64_t count, StepLoads loads) {
    const LoadTable<Real> table = loads.change() ? tabulate(int(count), loads) : LoadTable<Real>{};
    for (std::int64_t done = 0; done < count; this->swap_fields()) {
      StepArrays<Real> arrays = this->step_arrays(palette_.data(), loads.from(done));
      if (loads.change()) arrays.table = {table.values, table.kinds, int(done)};
      const int taken = kernel.pass(arrays, count - done);
      done += taken > 0 ? taken : last_steps_kernel().pass(arrays, count - done);
    }
  }

  StepKernelPtr<Real> kernel_;
  bool is_reference_ = false;
  StepKernelPtr<Real> general_ = make_general_kernel<Real>(setup_for({"general"}));
  StepKernelPtr<Real> nonlinear_ = make_nonlinear_kernel<Real>(setup_for({"nonlinear"}));
  // Its blocks are tall enough for any grid.
  StepKernelPtr<Real> single_step_ =
      make_global_kernel<Real>(setup_for({"global", Extent{32, layout().rows > 1 << 18 ? 32 : 8}}));
  mutable std::optional<LaunchReport> report_;  // empty until the kernel has seen the model
  List<Coefficients<Real>, Executor> palette_;
  std::optional<double> palette_step_;
  List<Real, Executor> table_;
  mutable List<KindTotals, Executor> totals_;
  mutable List<VolumeTotals, Executor> volume_totals_;
  mutable List<FaceTotals, Executor> face_totals_;
  mutable List<float, Executor> pixels_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(const Grid& grid, Precision precision) {
  if (precision == Precision::fp32) return std::make_unique<CudaBackend<float>>(grid);
  return std::make_unique<CudaBackend<double>>(grid);
}

}  // namespace hearth::cuda
