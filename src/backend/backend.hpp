#pragma once

#include <functional>
#include <string>

#include "backend/kernel_choice.hpp"
#include "backend/lent_field.hpp"
#include "kernels/quantities.hpp"
#include "measure/field_reader.hpp"
#include "physics/conduction/equations.hpp"
#include "physics/flow/equations.hpp"

// A back end holds the temperatures of one grid, on the CPU or on a GPU, and does all that takes a pass over them.
// Each caller is handed the part that it needs.

namespace hearth {

inline Interval interval_of(const Range& range) {
  return range.is_empty() ? Interval{NAN, NAN} : Interval{range.low, range.high};
}

class Storage {
 public:
  virtual ~Storage() = default;

  /// Takes the model's palette and the kinds of these rows. The model must stay until the next load. A cell of
  /// surroundings that joins the body starts at the temperature that it showed.
  virtual void load(const Model& model, Rows changed) = 0;
  /// Takes one value for each of the model's loads.
  virtual void set_loads(std::span<const double> values) = 0;
  /// Gives each of these cells its source, until the next load. Only the equations and the flow heed them.
  virtual void set_sources(std::span<const Cell> cells, std::span<const Source> sources) = 0;
  virtual void reset_temperatures() = 0;
  /// Sets the body's temperatures in whole rows. A NaN leaves its cell as it is.
  virtual void write_rows(int first_row, std::span<const double> temperatures) = 0;
  /// For a model with flow, which must then be set up again: through each cell's east face, or its north face.
  virtual void set_velocities(Axis axis, std::span<const Cell> cells, std::span<const double> velocities) = 0;

  /// Throws InputError on a fitted grid, which has no array of cells.
  virtual LentField lend_field() = 0;
  /// Comes before any change. If a lent field is still held, the back end goes on in a copy of it.
  virtual void take_back_field() = 0;
};

class ExplicitSteps {
 public:
  virtual ~ExplicitSteps() = default;

  /// With the chosen kernel if it can step this model, and else with the general one. `loads` has the values of all
  /// loads for one step after another, and is empty if none changes.
  virtual void step(double time_step, std::int64_t count, std::span<const double> loads) = 0;
  /// A rough figure for step(), by which batches are sized.
  [[nodiscard]] virtual double cells_a_second() const = 0;
};

class KernelLab {
 public:
  virtual ~KernelLab() = default;

  [[nodiscard]] virtual std::span<const KernelInfo> kernels() const = 0;
  /// Throws InputError, before any launch, if there is no such kernel or it cannot run in such blocks.
  virtual void choose_kernel(const KernelChoice& choice) = 0;
  [[nodiscard]] virtual LaunchReport launch_report() const = 0;
};

class Backend : public Storage, public FieldReader, public ExplicitSteps, public KernelLab {
 public:
  /// Allocates the solver's grids on first use. Throws InputError, with the memory needed and free, if they do not fit.
  virtual HeatEquations& equations() = 0;
  [[nodiscard]] virtual bool equations_fit() const = 0;
  /// Throws as equations() would. It needs no model.
  virtual void require_room_for_equations() const = 0;
  /// For a model with flow. It lasts until the next call of anything else that changes the back end.
  virtual FlowEquations& flow() = 0;
  /// With what the flow carries as a source, and with the fluid slowed to take a step of this length.
  virtual HeatEquations& equations_in_flow(double step) = 0;

  [[nodiscard]] virtual std::function<void()> fence() const = 0;
  virtual void wait() const = 0;
  [[nodiscard]] virtual void* stream() const = 0;
  [[nodiscard]] virtual std::string device_name() const = 0;
};

/// The part of a back end that depends on its processor alone.
template <class Executor, class Processor>
class BackendOn : public Backend {
 public:
  [[nodiscard]] std::function<void()> fence() const override { return Processor::fence(executor()); }
  void wait() const override { Processor::wait(executor()); }
  [[nodiscard]] void* stream() const override { return Processor::stream(executor()); }
  [[nodiscard]] std::string device_name() const override { return Processor::device_name(); }
  [[nodiscard]] std::span<const KernelInfo> kernels() const override { return Processor::kernels(); }

 protected:
  [[nodiscard]] const Executor& executor() const { return executor_; }

 private:
  Executor executor_;
};

}  // namespace hearth
