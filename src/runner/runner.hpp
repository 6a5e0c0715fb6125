#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "runner/kept_run.hpp"
#include "runner/observer.hpp"
#include "runner/pacer.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// The state that the solver thread last published.
struct RunState {
  std::string backend;
  std::string device;
  Precision precision = Precision::fp32;
  std::span<const KernelInfo> kernels;
  LaunchReport launch;
  Grid grid;
  double time = 0;
  std::int64_t steps = 0;
  double cells_per_second = 0;  // cell updates, over the last half second
  double pace = 0;              // simulated seconds to a real one, likewise
  Equilibrium equilibrium;
  double edit_to_steady_seconds = 0;  // from posting the last edit to the end of its solve
  Measurements measured;
  std::optional<double> interrupted_run;           // the time of the run that Equilibrium took the place of
  std::shared_ptr<const ProbeCurves> kept_curves;  // null unless a result is kept
  bool idle = false;  // every command is applied, and every measurement and picture is up to date

  std::string refused_scene;   // why the last edit was refused; the scene before it goes on
  std::string refused_kernel;  // likewise
  std::string stopped;         // why nothing advances; any new command tries again
  bool broken = false;         // stopped by an error other than an InputError
};

/// The pictures that the window can ask for. That of the materials changes only with an edit. The last is of the
/// flow's trace or, in an orbit, of the light.
enum class Channel { field, materials, trace };
inline constexpr std::array channels{Channel::field, Channel::materials, Channel::trace};

/// Memory for a picture of at most `width` × `height` floats.
struct PictureBuffer {
  float* pixels = nullptr;
  int width = 0;
  int height = 0;
  Memory memory = Memory::host;
};

/// What a filled PictureBuffer holds.
struct PictureInfo {
  Picture picture;
  Grid grid;
  std::vector<std::string> material_names;
  bool is_difference = false;  // which only a buffer on the host can hold
};

/// Runs a Simulation on a thread of its own, the only one that touches it. The window posts commands and collects
/// results, so it never waits for a step or a solve. With nothing to do, the thread sleeps.
class Runner {
 public:
  /// Starts paused. `on_update` is called on the solver thread when there are results to collect. Throws as Simulation.
  Runner(Scene scene, const Options& options, std::function<void()> on_update = [] {});
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  /// A newer edit replaces one that has not been applied yet.
  void edit(Scene scene);
  /// An edit, a reset and a speed in one command, so that no work is done between them.
  void load(Scene scene, const Speed& speed);
  void reset();
  void set_speed(const Speed& speed);
  void choose_kernel(const KernelChoice& kernel);
  void step();
  /// The window has shown a frame, which allows the next one's work.
  void frame();
  void set_view(ViewRequest view);
  /// Calls `job` on the solver thread, after the commands posted so far.
  std::future<void> visit(std::function<void(const Simulation&)> job);
  /// The same, with the field that a difference is taken from, if one is shown.
  std::future<void> visit_with_reference(std::function<void(const Simulation&, const Field*)> job);

  /// Sets the run aside, unless one is, so that it can be had back. A very large grid is not set aside.
  void set_run_aside();
  void resume_run();
  void forget_run();
  /// Keeps the field and the curves to compare with. The future holds an InputError if the grid is too large.
  std::future<void> keep_result();
  void forget_result();

  /// The buffer is filled as soon as the picture would differ from the last. It belongs to the runner until collect()
  /// returns a value or the runner is destroyed.
  void lend(Channel channel, const PictureBuffer& buffer);
  std::optional<PictureInfo> collect(Channel channel);

  [[nodiscard]] RunState progress() const;

 private:
  struct Commands {
    std::optional<Scene> scene;
    Clock::time_point scene_posted;
    bool reset = false;
    std::optional<Speed> speed;
    std::optional<KernelChoice> kernel;
    int steps = 0;
    bool frame = false;
    std::packaged_task<void()> job;
  };

  struct Slot {
    std::optional<PictureBuffer> buffer;  // lent, and not yet filled
    std::optional<PictureInfo> info;      // not yet collected
  };

  /// The last picture made on a channel.
  struct LastPicture {
    Picture picture;
    Memory memory = Memory::host;
    bool stale = true;
  };

  /// A picture whose kernel may still be queued.
  struct PendingPicture {
    Channel channel;
    Memory memory;
    PictureInfo info;
    std::function<void()> wait;
  };

  struct RateWindow {
    Clock::time_point start = Clock::now();
    std::int64_t steps = 0;
    double time = 0;
  };

  template <class Change>
  void post(const Change& change);

  std::future<void> queue(std::function<void()> job);
  std::optional<Field> reference();

  void run();
  std::optional<std::vector<Commands>> wait_for_commands();
  void apply_commands(Commands commands);
  /// Returns false if the scene is refused.
  bool apply_edit(Scene scene, bool restarts);
  void work();
  void field_changed();
  void update_outputs();
  void update_pictures();
  void take_measurements();
  void start_picture(Channel channel);
  void finish_pictures();
  void reset_rates();
  void measure_rates();
  void publish();
  [[nodiscard]] bool running() const { return state_.stopped.empty() && pacer_.running(); }
  [[nodiscard]] bool has_work() const { return state_.stopped.empty() && pacer_.has_work(); }

  // The solver thread's own.
  Simulation simulation_;
  Pacer pacer_;
  Observer observer_{[this] { return reference(); }};
  std::optional<KeptRun> run_aside_;
  std::optional<KeptRun> result_;
  std::array<LastPicture, channels.size()> last_pictures_;
  std::vector<PendingPicture> pending_;
  RunState state_;
  RateWindow rate_window_;
  Clock::time_point edit_posted_ = Clock::now();
  bool reset_pending_ = false;
  std::function<void()> on_update_;

  // Shared, under the mutex.
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<Commands> before_jobs_;  // each ends in a job, which later commands must not overtake
  Commands commands_;
  std::optional<ViewRequest> new_view_;
  std::array<Slot, channels.size()> slots_;
  RunState published_;
  bool posted_ = true;
  bool closing_ = false;

  std::thread thread_;  // last, so that all else exists when it starts
};

}  // namespace hearth
