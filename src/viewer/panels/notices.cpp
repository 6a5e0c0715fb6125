#include <fmt/core.h>

#include <algorithm>

#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

constexpr float widest = 560;

void message(Ui& ui, std::string_view text, ImU32 colour) {
  ImGui::PushTextWrapPos(ImGui::GetWindowWidth() - ui.px(48));
  ui.text(text, colour);
  ImGui::PopTextWrapPos();
}

void solver_errors(App& app, Ui& ui) {
  const RunState& progress = app.workspace.progress();
  if (!progress.refused_scene.empty()) {
    message(ui, "This scene cannot be run, so the picture shows the one before: " + progress.refused_scene,
            colours.error);
    command_button(app, ui, {.name = "Undo"});
  }
  if (progress.stopped.empty()) return;
  message(ui, "Stopped: " + progress.stopped, progress.broken ? colours.error : colours.warning);
  const bool leaves = !progress.broken && app.workspace.speed().mode == Speed::Mode::equilibrium;
  command_button(app, ui, {.name = progress.broken ? "Reset" : "Equilibrium"}, leaves ? "Leave Equilibrium" : "");
  if (progress.broken && progress.backend == "cuda") {
    ImGui::SameLine();
    app.wants_cpu |= ui.button({.name = "Go on with the CPU", .tip = "The scene stays; the clock starts again"});
  }
}

std::optional<double> run_on_offer(const App& app) {
  return app.workspace.speed().mode == Speed::Mode::equilibrium ? std::nullopt
                                                                : app.workspace.progress().interrupted_run;
}

void offer_run(App& app, Ui& ui, double time) {
  message(ui,
          fmt::format("The clock goes on from the steady state. The run as it was at {} is kept.", duration_text(time)),
          colours.text);
  command_button(app, ui, {.name = "Back to the run"});
  ImGui::SameLine();
  if (ui.button({.name = "Go on from here"})) app.workspace.runner().forget_run();
}

}  // namespace

void show_notices(App& app, Ui& ui) {
  const RunState& progress = app.workspace.progress();
  const bool needs_answer = !progress.refused_scene.empty() || !progress.stopped.empty() || run_on_offer(app);
  if (app.notices.empty() && !needs_answer) return;

  const PixelRect& canvas = app.camera.canvas();
  float wanted = needs_answer ? ui.px(widest) : 0;
  for (const Notice& notice : app.notices) {
    wanted = std::max(wanted, Ui::measure(notice.text, FontFace::regular).x + ui.px(64));
  }
  const float width = std::clamp<float>(std::min<float>(wanted, canvas.width() - ui.px(24)), ui.px(120), ui.px(widest));
  ImGui::SetNextWindowPos(to_imgui({canvas.centre().x, canvas.max.y - ui.px(8)}), ImGuiCond_Always, {0.5F, 1});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, static_cast<float>(canvas.height() * 0.7)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(6));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_WindowBg, colours.popup);
  if (ImGui::Begin("Notices", nullptr,
                   ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                       ImGuiWindowFlags_NoFocusOnAppearing)) {
    const ImVec2 corner = ImGui::GetWindowPos();
    ui.places["Notices"] = {{corner.x, corner.y}, {corner.x + width, corner.y + ImGui::GetWindowHeight()}};
    const Ui::Scope scope(ui, "Notices");
    solver_errors(app, ui);
    if (const std::optional<double> time = run_on_offer(app)) offer_run(app, ui, *time);
    for (const Notice& notice : app.notices) {
      const ImU32 colour = notice.kind == Notice::Kind::error     ? colours.error
                           : notice.kind == Notice::Kind::warning ? colours.warning
                                                                  : colours.text;
      message(ui, notice.text, colour);
    }
    if (!app.notices.empty()) {
      ImGui::SetCursorPos({width - ui.px(36), ui.px(6)});
      if (ui.button({.name = "Dismiss", .icon = icons::cross, .icon_place = Button::alone})) app.notices.clear();
    }
  }
  ImGui::End();
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

}  // namespace hearth
