#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "figure/plot.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

PixelRect room_left() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  return {{corner.x, corner.y}, {corner.x + room.x, corner.y + room.y}};
}

/// Draws it, with the values under the pointer. Returns the index of those in the last series.
std::optional<std::size_t> show(Ui& ui, Pen& pen, const Plot& plot) {
  plot.draw();
  std::optional<std::size_t> index;
  const ImVec2 mouse = ImGui::GetIO().MousePos;
  if (ImGui::IsWindowHovered() && plot.area().contains({mouse.x, mouse.y}) && !plot.series.empty() &&
      !plot.series.back().xs.empty()) {
    const auto index_in = [&](const Series& one) {
      const auto after = std::ranges::lower_bound(one.xs, mouse.x, {}, [&](double x) { return plot.across(x); });
      return std::size_t(after - one.xs.begin());
    };
    const std::span<const double> xs = plot.series.back().xs;
    index = std::min(index_in(plot.series.back()), xs.size() - 1);
    pen.line({{mouse.x, plot.area().min.y}, {mouse.x, plot.area().max.y}}, colours.dim);
    ImGui::BeginTooltip();
    if (index_in(plot.series.back()) < xs.size())
      ui.text(fmt::format("{} {}", brief(plot.x_unit.shown(xs[*index])), plot.x_unit.symbol), colours.dim);
    for (const Series& one : plot.series) {
      const std::size_t own = index_in(one);
      if (own >= one.celsius.size() || !std::isfinite(one.celsius[own])) continue;
      pen.dot(plot.place_of(one, own), 3.5, one.ink);
      ui.text(fmt::format("{}  {}{}", ui.degrees().text(one.celsius[own]), one.name, one.is_ghost ? ", kept" : ""),
              one.ink);
    }
    ImGui::EndTooltip();
  }
  ui.draw(*ImGui::GetWindowDrawList(), pen.marks);
  return index;
}

/// The title, with the cursor left where buttons of this width end at the right edge.
void plot_title(Ui& ui, std::string_view title, float buttons_width) {
  ImGui::AlignTextToFramePadding();
  ui.text(fmt::format("{}, {}", title, ui.degrees().symbol), colours.text, FontFace::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, Ui::share(1) - ui.px(buttons_width)));
}

}  // namespace

void curves_panel(App& app, Ui& ui) {
  plot_title(ui, "Probes over time", 2 * 84 + 6);
  command_button(app, ui, {.name = "Keep result", .width = ui.px(84)}, "Keep");
  ImGui::SameLine();
  command_button(app, ui, {.name = "Export curves…", .width = ui.px(84)}, "Export");

  const RunState& progress = app.workspace.progress();
  Pen pen = ui.pen();
  show(ui, pen,
       plot_of_curves(pen, room_left(), app.scene(), app.view().degrees, *progress.measured.curves,
                      progress.kept_curves.get()));
}

void profile_panel(App& app, Ui& ui) {
  plot_title(ui, "Profile", 84 + 6 + 28);
  command_button(app, ui, {.name = "Export profile…", .width = ui.px(84)}, "Export");
  ImGui::SameLine();
  if (ui.button({.name = "Close", .icon = icons::cross, .width = ui.px(28), .icon_place = Button::alone})) {
    app.tools.profile.reset();
    if (app.tools.tool() == Tool::profile) app.tools.choose(Tool::select);
  }

  const Samples& samples = *app.workspace.progress().measured.samples;
  const Profile profile(samples);
  Pen pen = ui.pen();
  if (const auto hovered = show(ui, pen, profile.plot(pen, room_left(), app.scene().domain.unit, app.view().degrees))) {
    app.panels.highlighted = samples.view.profile[*hovered];
  }
}

}  // namespace hearth
