#include "viewer/viewer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "device/cuda/device.hpp"
#include "viewer/dialogs/menus.hpp"
#include "viewer/overlay/overlay.hpp"
#include "viewer/platform/field_display.hpp"
#include "viewer/platform/window.hpp"
#include "viewer/state_report.hpp"

namespace hearth {
namespace {

// Dear ImGui takes a few frames to size and place what a click has opened.
constexpr int frames_to_settle = 3;
constexpr double seconds_between_reports = 0.1;

/// The window's loop: input in, frames out.
class Viewer {
 public:
  Viewer(const Scene& scene, std::filesystem::path file, const ViewerOptions& options)
      : display_(options.interop), app_(scene, std::move(file), options.simulation, Window::wake) {
    if (const char* path = std::getenv("HEARTH_STATE_REPORT")) report_path_ = path;
    app_.attempt([this] { offer_recovery(app_); });
    if (options.simulation.backend == BackendChoice::automatic) {
      if (auto warning = cuda::unusable_card_warning()) app_.notify(Notice::Kind::warning, std::move(*warning));
    }
    window_.show();
  }

  void run() {
    while (!app_.quitting) {
      wait();
      // A minimised window draws nothing, but the clock runs on.
      if (window_.minimised() && !window_.has_input()) {
        app_.workspace.sync();
        quiet_frames_ = frames_to_settle;
      } else {
        frame();
      }
      delay_ = app_.run_periodic_tasks();
      app_.attempt([this] { report(); });
    }
    app_.recovery.discard();
    app_.finish_exports();
  }

 private:
  [[nodiscard]] bool on_gpu() const { return app_.workspace.progress().backend == "cuda"; }
  [[nodiscard]] bool has_third_channel() const { return app_.trace() != Trace::none || app_.tools.viewpoint.orbits; }
  [[nodiscard]] bool settled() const { return quiet_frames_ >= frames_to_settle && !window_.has_input(); }
  [[nodiscard]] DisplayStatus display_status() const { return {display_.path(on_gpu()), frames_.mean()}; }

  /// Returns in time for the next frame or, when nothing moves, not before there is a reason for one.
  void wait() {
    if (settled() && !app_.workspace.clock_runs() && app_.notices.size() == notices_shown_ &&
        app_.workspace.revision() == revision_shown_) {
      if (ui_.redraw_delay) delay_ = std::min(*ui_.redraw_delay, delay_.value_or(*ui_.redraw_delay));
      ui_.redraw_delay.reset();
      Window::wait(delay_);
      frames_.resume();
    }
    frames_.wait_for_next_frame();
    Window::wait(0);
  }

  void frame() {
    quiet_frames_ = window_.has_input() ? 0 : std::min(quiet_frames_ + 1, frames_to_settle);
    const Input input = window_.take_input();
    app_.workspace.fetch_progress();
    app_.attempt([this] { app_.refinement.follow(app_.workspace); });
    const bool had_popup = Gui::has_popup();
    const bool typing = ImGui::GetIO().WantTextInput;
    gui_.begin_frame(app_.appearance.zoom(), app_.appearance.light ? light_theme : Theme{});
    ui_.begin_frame(app_.view().degrees, input.chords, typing);
    ui_.scene_file = app_.workspace.file();
    if (typing && !had_popup && std::ranges::count(input.chords, "Ctrl+S") > 0) Gui::finish_typing();

    // The panels come before the pointer, so that a value typed just before a stroke applies to it.
    notices_shown_ = app_.notices.size();
    revision_shown_ = app_.workspace.revision();
    lay_out_window(app_, ui_, display_status());
    if (const auto edges = floating_edges(); std::exchange(floating_edges_, edges) != edges) quiet_frames_ = 0;
    for (std::string& complaint : ui_.complaints) app_.notify(Notice::Kind::error, std::move(complaint));
    app_.run_deferred();
    handle_input(input, had_popup, typing);
    if (std::exchange(app_.wants_cpu, false)) app_.attempt([this] { move_to_cpu(); });

    draw(had_popup);
    window_.set_title(app_.workspace.file().empty() ? "Hearth"
                                                    : fmt::format("{}{} - Hearth", app_.workspace.modified() ? "*" : "",
                                                                  app_.workspace.file().filename().string()));
    frames_.show([this] { window_.swap_buffers(); });
    if (gui_.fonts().stale() || Gui::fading()) ui_.redraw_within(0);
  }

  /// Of the windows that size themselves over several frames. They may come with no input, as an error does.
  [[nodiscard]] std::vector<double> floating_edges() const {
    std::vector<double> edges;
    for (const char* name : {"Notices", "Dialog"}) {
      if (const auto found = ui_.places.find(name); found != ui_.places.end()) {
        const auto& [min, max] = found->second;
        edges.insert(edges.end(), {min.x, min.y, max.x, max.y});
      }
    }
    return edges;
  }

  [[nodiscard]] bool reaches_canvas(Pixel at, bool had_popup) const {
    const auto notices = ui_.places.find("Notices");
    const bool on_notices = notices != ui_.places.end() && notices->second.contains(at);
    return !had_popup && !app_.dialog && !on_notices && app_.camera.canvas().contains(at);
  }

  void handle_input(const Input& input, bool had_popup, bool typing) {
    app_.tools.scale = gui_.scale();
    for (const PointerEvent& event : input.pointer) {
      app_.attempt([&] { app_.tools.handle(event, reaches_canvas(event.at, had_popup)); });
    }
    app_.attempt([this] { app_.tools.flush(); });
    if (!app_.tools.selection.regions().empty() && app_.tools.busy()) app_.panels.left_tab = 0;

    for (const std::string& chord : input.chords) {
      if (app_.dialog) {
        if (chord == "Esc") app_.dialog.reset();
      } else if (!had_popup && (!typing || chord == "Ctrl+S")) {
        press(chord);
      } else if (chord == "Esc") {
        Gui::close_popups();
      }
    }
    if (!input.dropped.empty()) {
      app_.dialog.reset();
      app_.defer([this, paths = input.dropped] { open_paths(app_, paths); });
    }
    if (input.close) invoke(app_, command_named("Quit"));
    app_.run_deferred();
  }

  void press(const std::string& chord) {
    if (chord == "Esc") {
      if (!app_.tools.busy()) app_.appearance.presenting = false;
      app_.defer([this] { app_.tools.cancel(); });
    }
    if (chord == "Enter") app_.defer([this] { app_.tools.finish_polygon(); });
    if (const Command* command = command_for(chord)) invoke(app_, *command);
    app_.run_deferred();
  }

  void move_to_cpu() {
    app_.workspace.restart_on_cpu();
    display_.reclaim_buffers();
    view_.reset();
  }

  void draw(bool had_popup) {
    const Pixel at = app_.tools.pointer();
    const auto pointer = window_.hovered() && reaches_canvas(at, had_popup) ? std::optional(at) : std::nullopt;
    if (ViewRequest view = view_request_for(app_, ui_, pointer); view != view_) {
      view_ = view;
      app_.workspace.runner().set_view(std::move(view));
    }

    const Framebuffer framebuffer = window_.framebuffer();
    app_.attempt([&] {
      const auto update = [&](Channel channel) {
        const bool on_host = channel == Channel::field && view_->difference;  // where the kept field is
        display_.update(app_.workspace.runner(), channel, on_gpu() && !on_host, app_.camera.canvas(), framebuffer);
      };
      update(Channel::field);
      if (app_.view().outlines) update(Channel::materials);
      if (has_third_channel()) update(Channel::trace);
    });
    if (std::optional<std::string> warning = display_.take_warning()) {
      fmt::print(stderr, "warning: {}\n", *warning);
      app_.notify(Notice::Kind::warning, std::move(*warning));
    }
    app_.workspace.sync();

    const ImVec4 background = ImGui::ColorConvertU32ToFloat4(colours.canvas);
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    glClearColor(background.x, background.y, background.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    if (const std::optional<PictureInfo>& info = display_.info()) draw_canvas(*info, pointer, framebuffer);
    app_.attempt([this] { gui_.render(); });
  }

  /// The last picture of the scene before would flash up at the wrong size.
  [[nodiscard]] bool fits_scene(const PictureInfo& info) const {
    const double ratio = info.grid.width() / app_.tools.projection().size().x;
    return std::abs(ratio - 1) < 1e-6 || !app_.workspace.progress().refused_scene.empty();
  }

  void draw_canvas(const PictureInfo& info, std::optional<Pixel> pointer, const Framebuffer& framebuffer) {
    const Measurements& measured = app_.workspace.progress().measured;
    const int quantity = info.picture.quantity;
    if (info.is_difference) {
      if (measured.samples->view.difference) found_range_ = measured.samples->coarse.range();
    } else if (quantity == 0) {
      found_range_ = {measured.readings->coldest, measured.readings->hottest};
    } else if (measured.range && measured.samples->view.quantity == quantity) {
      found_range_ = *measured.range;
    }
    const Colouring colouring =
        colouring_of(app_.view(), {quantity, found_range_, info.material_names.size(), info.is_difference});
    app_.panels.coloured_range = colouring.ramp.range;
    // Blending would dim a hot spot of a single value, which is all that is left of a small one when zoomed out.
    const bool interpolates = !view_->cell_values && info.picture.stride == 1 && quantity != material_quantity();
    if (fits_scene(info)) {
      app_.attempt([&] {
        display_.draw({colouring, colours, interpolates, gui_.scale()}, app_.view().outlines, has_third_channel(),
                      app_.camera, framebuffer);
      });
    }
    draw_overlay(app_, ui_, colouring, info, pointer);
  }

  void report() {
    if (report_path_.empty()) return;
    // While the clock runs by itself, a report at every frame would show in the frame rate.
    const InputStatus input{window_.finished_inputs(), settled()};
    const bool is_recent = input == reported_ && seconds_since(reported_at_) < seconds_between_reports;
    if (app_.workspace.clock_runs() && is_recent) return;
    reported_ = input;
    reported_at_ = Clock::now();
    write_state_report(report_path_, app_, ui_, frames_, display_status(), input);
  }

  // In this order, the solver thread ends before the buffers that it writes, and those before their context.
  Window window_;
  Gui gui_{window_};
  Ui ui_{gui_};
  FieldDisplay display_;
  App app_;

  FrameClock frames_{Window::refresh_rate()};
  std::optional<ViewRequest> view_;
  Interval found_range_{0, 1};
  std::optional<double> delay_;
  int quiet_frames_ = 0;
  std::size_t notices_shown_ = 0;
  int revision_shown_ = 0;
  std::vector<double> floating_edges_;
  std::filesystem::path report_path_;
  InputStatus reported_;
  Clock::time_point reported_at_;
};

}  // namespace

void run_viewer(const Scene& scene, const std::filesystem::path& scene_file, const ViewerOptions& options) {
  Viewer(scene, scene_file.empty() ? scene_file : std::filesystem::absolute(scene_file), options).run();
}

}  // namespace hearth
