#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "geometry/shapes.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

struct Series {
  std::string_view name;
  std::span<const double> celsius;  // one for each x
  ImU32 colour;
};

/// Temperatures against a rising x, in what is left of the window.
class Plot {
 public:
  Plot(Ui& ui, std::span<const double> xs, const DisplayUnit& x_unit, std::vector<Series> series)
      : ui_(ui), list_(*ImGui::GetWindowDrawList()), xs_(xs), x_unit_(x_unit), series_(std::move(series)) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    area_ = {{corner.x + ui.px(44), corner.y + ui.px(4)},
             {corner.x + std::max(room.x - ui.px(8), ui.px(50)), corner.y + std::max(room.y - ui.px(16), ui.px(10))}};
    if (!xs.empty()) x_range_ = {x_unit.shown(xs.front()), x_unit.shown(xs.back())};
    if (x_range_.high == x_range_.low) x_range_.high += std::max(1.0, std::abs(x_range_.low));

    Interval found{INFINITY, -INFINITY};
    for (const Series& one : series_) {
      for (const double value : one.celsius) found = {std::fmin(found.low, value), std::fmax(found.high, value)};
    }
    if (!std::isfinite(found.high - found.low)) found = {0, 1};
    const double slack = std::max({0.08 * (found.high - found.low), 1e-4 * std::abs(found.high), 0.05});
    y_range_ = {ui.degrees().shown(found.low - slack), ui.degrees().shown(found.high + slack)};
  }

  /// Returns the index of the x under the pointer.
  std::optional<std::size_t> draw() {
    draw_axes();
    for (const Series& one : series_) draw_line(one);
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    if (xs_.empty() || !ImGui::IsWindowHovered() || !area_.contains({mouse.x, mouse.y})) return {};
    const auto after =
        std::ranges::lower_bound(xs_, mouse.x, {}, [this](double x) { return across(x_unit_.shown(x)); });
    const std::size_t index = std::min<std::size_t>(after - xs_.begin(), xs_.size() - 1);
    draw_readout(index);
    return index;
  }

 private:
  [[nodiscard]] float across(double x) const {
    return area_.min.x + area_.width() * (x - x_range_.low) / (x_range_.high - x_range_.low);
  }
  [[nodiscard]] float down(double y) const {
    return area_.max.y - area_.height() * (y - y_range_.low) / (y_range_.high - y_range_.low);
  }
  [[nodiscard]] ImVec2 place(const Series& one, std::size_t i) const {
    return {across(x_unit_.shown(xs_[i])), down(ui_.degrees().shown(one.celsius[i]))};
  }

  void draw_axes() {
    const ImVec2 min = to_imgui(area_.min);
    const ImVec2 max = to_imgui(area_.max);
    list_.AddRectFilled(min, max, colours::canvas);
    for (const double y : round_ticks(y_range_, area_.height() / ui_.px(22))) {
      const float at = std::round(down(y));
      const std::string text = brief(y, 6);
      list_.AddLine({min.x, at}, {max.x, at}, colours::grid);
      ui_.draw_text(list_, {min.x - Ui::measure(text, FontFace::small).x - ui_.px(6), at - ui_.px(7)}, text,
                    colours::dim, FontFace::small);
    }
    for (const double x : round_ticks(x_range_, area_.width() / ui_.px(64))) {
      const float at = std::round(across(x));
      const std::string text = fmt::format("{} {}", brief(x, 6), x_unit_.symbol);
      const float width = Ui::measure(text, FontFace::small).x;
      list_.AddLine({at, min.y}, {at, max.y}, colours::grid);
      ui_.draw_text(list_, {std::min(at - width / 2, max.x + ui_.px(12) - width), max.y + ui_.px(3)}, text,
                    colours::dim, FontFace::small);
    }
  }

  void draw_line(const Series& one) {
    std::vector<ImVec2> points;
    const auto flush = [&] {
      if (points.size() == 1) list_.AddCircleFilled(points[0], ui_.px(2.5F), one.colour);
      list_.AddPolyline(points.data(), static_cast<int>(points.size()), one.colour, 0, ui_.px(1.8F));
      points.clear();
    };
    for (std::size_t i = 0; i < one.celsius.size(); ++i) {
      if (!std::isfinite(one.celsius[i])) {
        flush();
        continue;
      }
      // Points on top of each other would cost vertices and show nothing.
      const ImVec2 at = place(one, i);
      if (points.empty() || std::abs(at.x - points.back().x) + std::abs(at.y - points.back().y) >= ui_.px(2)) {
        points.push_back(at);
      }
    }
    flush();
  }

  void draw_readout(std::size_t index) {
    const float x = across(x_unit_.shown(xs_[index]));
    list_.AddLine(to_imgui({x, area_.min.y}), to_imgui({x, area_.max.y}), colours::dim);
    ImGui::BeginTooltip();
    ui_.text(fmt::format("{} {}", brief(x_unit_.shown(xs_[index])), x_unit_.symbol), colours::dim);
    for (const Series& one : series_) {
      if (index >= one.celsius.size() || !std::isfinite(one.celsius[index])) continue;
      list_.AddCircleFilled(place(one, index), ui_.px(3.5F), one.colour);
      ui_.text(fmt::format("{}  {}", ui_.degrees().text(one.celsius[index]), one.name), one.colour);
    }
    ImGui::EndTooltip();
  }

  Ui& ui_;
  ImDrawList& list_;
  std::span<const double> xs_;
  DisplayUnit x_unit_;
  std::vector<Series> series_;
  PixelRect area_;
  Interval x_range_{0, 1};
  Interval y_range_;
};

DisplayUnit time_unit_for(double seconds) {
  static constexpr std::array<DisplayUnit, 6> units{
      {{"y", 1 / 31'536'000.0}, {"d", 1 / 86'400.0}, {"h", 1 / 3600.0}, {"min", 1 / 60.0}, {"s", 1}, {"ms", 1000}}};
  const auto found = std::ranges::find_if(units, [&](const DisplayUnit& unit) { return unit.shown(seconds) >= 2; });
  return found == units.end() ? DisplayUnit{"s"} : *found;
}

/// The title, with the cursor left where buttons of this width end at the right edge.
void plot_title(Ui& ui, std::string_view title, float buttons_width) {
  ImGui::AlignTextToFramePadding();
  ui.text(fmt::format("{}, {}", title, ui.degrees().symbol), colours::text, FontFace::bold);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, Ui::share(1) - ui.px(buttons_width)));
}

}  // namespace

void curves_panel(App& app, Ui& ui) {
  plot_title(ui, "Probes over time", 84);
  command_button(app, ui, {.name = "Export curves…", .width = ui.px(84)}, "Export");

  const ProbeCurves& curves = *app.workspace.progress().measured.curves;
  const std::vector<Probe>& probes = app.scene().probes;
  std::vector<Series> series;
  for (std::size_t i = 0; i < std::min(probes.size(), Observer::most_curves); ++i) {
    series.push_back({probes[i].name, curves.of(probes[i].name), colours::of_probe(i)});
  }
  Plot(ui, curves.times(), time_unit_for(curves.times().empty() ? 0 : curves.times().back()), std::move(series)).draw();
}

void profile_panel(App& app, Ui& ui) {
  plot_title(ui, "Profile", 84 + 6 + 28);
  command_button(app, ui, {.name = "Export profile…", .width = ui.px(84)}, "Export");
  ImGui::SameLine();
  if (ui.button({.name = "Close", .icon = icons::cross, .width = ui.px(28), .icon_place = Button::alone})) {
    app.tools.profile.reset();
  }

  const Samples& samples = *app.workspace.progress().measured.samples;
  const std::vector<Point3>& points = samples.view.profile;
  std::vector<double> distances;
  std::vector<double> celsius;
  for (std::size_t i = 0; i < points.size(); ++i) {
    distances.push_back(distance_in_space(points[0], points[i]));
    celsius.push_back(samples.profile[i].temperature);
  }
  if (const auto hovered = Plot(ui, distances, app.length_unit(), {{"", celsius, colours::profile}}).draw()) {
    app.panels.highlighted = points[*hovered];
  }
}

}  // namespace hearth
