#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "backend/lent_field.hpp"
#include "measure/field.hpp"
#include "scene/scene.hpp"
#include "sim/options.hpp"

namespace hearth {

/// Asked between batches of steps and between a solver's iterations; false ends the call early. While it runs, the
/// simulation's const members may be used, from any one thread. The field agrees with the clock at any call where
/// steps() has changed since the call before.
using KeepGoing = std::function<bool()>;

struct SolveOutcome {
  bool finished = false;  // false if KeepGoing ended it; solving again goes on from there
  int iterations = 0;
};

/// A scene with its temperatures and its clock. One thread at a time may use it.
///
/// InputError means that the scene or the options cannot be run as they are, and leaves the simulation as it was.
/// RunError means that the run broke: it turned non-finite, did not converge, or lost the GPU.
class Simulation {
 public:
  Simulation(Scene scene, const Options& options);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Changes the scene and keeps the clock and the temperatures, which are carried over to a new grid. Only rows that
  /// differ are rasterised, and adding or replacing the last region costs the same however many lie beneath it.
  /// What that region newly covers takes its starting temperature, if it has one.
  void edit(Scene scene);
  /// Changes the scene and starts it afresh. It never sees the clock of the one before.
  void load(Scene scene);
  /// Goes back to the starting temperatures and `run.start`.
  void reset();
  /// Of the scene, the clock and the field, on the CPU.
  [[nodiscard]] std::unique_ptr<Simulation> copy() const;
  /// Takes the other's clock and field, which is carried over to this grid.
  void resume_from(const Simulation& other);
  void choose_kernel(const KernelChoice& kernel);
  /// Whether a flow's steps also move the smoke that can be shown, until the next reset.
  void carry_smoke(bool carries);

  /// Takes `count` steps of step_size(). On CUDA, explicit steps may still be under way when this returns.
  /// These two return false if KeepGoing ended them, with time() and the field in agreement.
  bool take_steps(std::int64_t count, const KeepGoing& keep_going = {});
  /// Lands on `time` exactly, by explicit or implicit steps, whichever is cheaper.
  bool advance_to(double time, const KeepGoing& keep_going = {});
  /// Starts from the present temperatures and leaves the clock alone.
  SolveOutcome solve_steady(const KeepGoing& keep_going = {});

  /// With no copy, once all queued work is done. Throws InputError on a fitted grid.
  LentField lend_field();
  /// A function that waits for all work queued so far. Any thread may call it, while others use the simulation.
  [[nodiscard]] std::function<void()> fence() const;
  /// Waits for all queued work. It keeps a core busy, and so returns up to 0.2 ms sooner than a fence, which sleeps.
  void wait() const;
  /// Throws RunError, naming the time, if a temperature is no longer finite.
  void check_finite() const;

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] Field field() const;
  /// The field's, with the mean over time since `run.mean_from` or the last edit, and a steady state's junction.
  [[nodiscard]] Readings readings() const;
  /// Regions and boundaries that the grid loses.
  [[nodiscard]] std::vector<std::string> warnings() const;
  [[nodiscard]] double time() const;
  [[nodiscard]] std::int64_t steps() const;
  /// `run.step`, or else the automatic explicit step. Throws InputError if a material in use has no heat capacity.
  [[nodiscard]] double step_size() const;

  [[nodiscard]] std::string backend_name() const;  // "cpu" or "cuda"
  [[nodiscard]] std::string device_name() const;   // "NVIDIA H100 80GB HBM3", "AVX2, 8 threads"
  [[nodiscard]] Precision precision() const;
  [[nodiscard]] std::span<const KernelInfo> kernels() const;
  [[nodiscard]] LaunchReport launch_report() const;
  /// The cudaStream_t on which all work is queued; null on the CPU.
  [[nodiscard]] void* cuda_stream() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace hearth
