#include <fmt/core.h>

#include <cmath>

#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

void menu_items(App& app, Ui& ui, std::string_view menu) {
  const Ui::Scope scope(ui, menu);
  for (const Command& command : commands()) {
    if (command.menu != menu) continue;
    if (command.starts_group) ImGui::Separator();
    const std::string key(command.keys.empty() ? "" : command.keys.front());
    if (ImGui::MenuItem(command.name.c_str(), key.c_str(), command.chosen(app), command.enabled(app))) {
      invoke(app, command);
    }
    ui.finish(command.name);
  }
}

void speed_chooser(App& app, Ui& ui) {
  const Speed present = app.workspace.speed().unpaused();
  const Row row{"Speed", {}, "How fast the clock runs. Keys 1 to 6 choose, and + and - change it"};
  ui.dropdown(
      row, name_of(present),
      [&] {
        Speed::Mode last_mode = Speed::Mode::steps_a_frame;
        for (const Speed& speed : speeds()) {
          const bool starts_series = std::exchange(last_mode, speed.mode) != speed.mode;
          if (starts_series && speed.mode != Speed::Mode::flat_out) ImGui::Separator();
          const std::string name = name_of(speed);
          if (ui.item(name, name, speed == present)) app.defer([&app, speed] { app.workspace.set_speed(speed); });
        }
      },
      ui.px(170));
}

std::string clock_text(const App& app) {
  const RunState& progress = app.workspace.progress();
  const Speed& speed = app.workspace.speed();
  if (progress.equilibrium.reached) return "Steady state";
  if (speed.mode == Speed::Mode::equilibrium && !speed.paused) return progress.stopped.empty() ? "Solving…" : "Stopped";
  return "t = " + duration_text(progress.time);
}

void show_clock(const App& app, Ui& ui) {
  ImGui::SameLine();
  ui.text_right(clock_text(app), app.recording ? colours.error : colours.text, FontFace::bold);
  ui.finish("Clock", "Simulated time");
}

void icon_button(App& app, Ui& ui, std::string_view name) {
  ImGui::SameLine();
  command_button(app, ui, {.name = name, .width = ui.px(30), .icon_place = Button::alone});
}

void pause_button(App& app, Ui& ui) {
  const bool paused = app.workspace.speed().paused;
  command_button(app, ui, {.name = "Pause", .icon = paused ? icons::play : icons::pause, .width = ui.px(76)},
                 paused ? "Run" : "Pause");
}

std::string cursor_text(const App& app, const Ui& ui) {
  const Samples& samples = *app.workspace.progress().measured.samples;
  if (!samples.cursor) return "";
  const Point3 at = *samples.view.cursor;
  const double step = round_step(1 / app.camera.pixels_per_unit());
  std::string text = fmt::format("{}   at {}, {}{} {}", ui.degrees().text(samples.cursor->temperature),
                                 brief(round_to_step(at.x, step), 8), brief(round_to_step(at.y, step), 8),
                                 app.scene().domain.depth ? ", " + brief(at.z, 5) : "", app.length_unit().symbol);
  const double flux = std::hypot(samples.cursor->flux_x, samples.cursor->flux_y, samples.cursor->flux_z);
  return std::isnan(flux) ? text : fmt::format("{}   {}", text, with_prefix(flux, "W/m²"));
}

}  // namespace

void command_button(App& app, Ui& ui, Button look, std::string_view label) {
  const Command& command = command_named(look.name);
  const std::string tip =
      command.keys.empty() ? std::string(command.tip) : fmt::format("{} ({})", command.tip, command.keys.front());
  if (!label.empty()) look.name = label;
  if (look.icon.empty()) look.icon = command.icon;
  look.tip = tip;
  look.chosen = command.chosen(app);
  look.enabled = command.enabled(app);
  if (ui.button(look)) invoke(app, command);
}

void menu_bar(App& app, Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(12), ui.px(8)});
  if (ImGui::BeginMainMenuBar()) {
    for (const char* menu : {"File", "Edit", "Tools", "Run", "View", "Help"}) {
      const Ui::Scope scope(ui, "Menu");
      if (ImGui::BeginMenu(menu)) {
        menu_items(app, ui, menu);
        ImGui::EndMenu();
      } else {
        ui.finish(menu);
      }
    }
    ImGui::EndMainMenuBar();
  }
  ImGui::PopStyleVar();
}

int toolbar_rows(const App& app, const Ui& ui) {
  return ImGui::GetIO().DisplaySize.x < ui.px(app.appearance.presenting ? 700 : 1090) ? 2 : 1;
}

void presentation_bar(App& app, Ui& ui) {
  pause_button(app, ui);
  ImGui::SameLine();
  speed_chooser(app, ui);
  for (const char* name : {"Equilibrium", "Reset", "Keep result", "Record", "Gallery"}) icon_button(app, ui, name);
  if (toolbar_rows(app, ui) == 1) ImGui::SameLine();
  command_button(app, ui,
                 {.name = "Presentation", .icon = icons::cross, .width = ui.px(30), .icon_place = Button::alone});
  show_clock(app, ui);
}

void toolbar(App& app, Ui& ui) {
  const auto icon = [&](std::string_view name) { icon_button(app, ui, name); };
  const auto gap = [&] {
    ImGui::SameLine();
    ImGui::Dummy({ui.px(4), 0});
  };
  // In a narrow window the names are left out, so that the clock fits.
  const bool narrow = ImGui::GetWindowWidth() < ui.px(1270);
  const auto labelled = [&](std::string_view name) {
    if (narrow) return icon(name);
    ImGui::SameLine();
    command_button(app, ui, {.name = name});
  };

  command_button(app, ui, {.name = "Gallery", .icon_place = narrow ? Button::alone : Button::beside});
  for (const char* name : {"New…", "Open…", "Save"}) icon(name);
  gap();
  for (const char* name : {"Undo", "Redo"}) icon(name);
  gap();
  ImGui::SameLine();
  pause_button(app, ui);
  icon("Step");
  ImGui::SameLine();
  speed_chooser(app, ui);
  labelled("Equilibrium");
  if (toolbar_rows(app, ui) == 1) ImGui::SameLine();
  command_button(app, ui, {.name = "Record", .width = ui.px(30), .icon_place = Button::alone});
  gap();
  for (const char* name : {"Reset", "Clear"}) labelled(name);
  icon("Fit");
  gap();
  icon("Coarser");
  ImGui::SameLine();
  const Grid grid = app.scene().domain.is_fitted() ? app.workspace.progress().grid : app.workspace.grid();
  ui.text(grid.described(grid.has_depth() ? "×" : " × "), colours.dim);
  ui.finish("Grid", "Cells along each axis");
  icon("Finer");
  show_clock(app, ui);
}

void status_bar(const App& app, Ui& ui, const DisplayStatus& status) {
  const RunState& progress = app.workspace.progress();
  ImGui::SetCursorPosY(ui.px(6));
  ui.text(cursor_text(app, ui), colours.text, FontFace::small);

  // From the right, each in a slot of its own, so that changing digits do not move the others.
  float right = ImGui::GetWindowWidth() - ui.px(12);
  const auto slot = [&](std::string_view name, const std::string& text, float width, std::string_view tip) {
    const float left = right - Ui::measure(text, FontFace::small).x;
    if (left < ui.px(300)) return;
    ImGui::SetCursorPos({left, ui.px(6)});
    ui.text(text, colours.dim, FontFace::small);
    ui.finish(name, tip);
    right = std::min(left - ui.px(16), right - ui.px(width));
  };
  slot("Display", "display: " + status.path, 0,
       "How the picture reaches the screen. With interop, CUDA writes straight into OpenGL's pixel buffer");
  slot("Back end",
       fmt::format("{}: {}, {}", progress.backend == "cuda" ? "CUDA" : "CPU", progress.device,
                   progress.precision == Precision::fp32 ? "single" : "double"),
       0, "The back end, its device and the precision");
  slot("Frame", fmt::format("{:.1f} ms", 1000 * status.frame_seconds), 64, "The time of a frame");
  if (progress.equilibrium.reached) {
    slot("Solve",
         fmt::format("{} iterations in {}", progress.equilibrium.iterations,
                     duration_text(progress.equilibrium.seconds)),
         0, "The last steady solve");
    return;
  }
  slot("Rate", rate_text(progress.cells_per_second), 100, "Billions of cell updates a second");
  slot("Steps", grouped(progress.steps) + " steps", 120, "Time steps since the start");
  // In real time the toolbar says the same, unless the machine falls behind.
  const Speed& speed = app.workspace.speed();
  if (progress.pace > 0 && (speed.mode != Speed::Mode::real_time || progress.pace < 0.85 * speed.multiple)) {
    slot("Pace", duration_text(round_to_digits(progress.pace, 2)) + " a second", 0,
         "Simulated time for each second of yours");
  }
}

}  // namespace hearth
