#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "viewer/overlay/overlay.hpp"

namespace hearth {
namespace {

// In pixels of an ordinary screen.
constexpr float margin = 14;
constexpr float legend_width = 84;
constexpr float materials_legend_width = 150;
constexpr float edge_label_room = 24;
constexpr float scale_bar_room = 26;

float legend_room(const App& app, const Ui& ui) {
  return ui.px(app.appearance.quantity == material_quantity() ? materials_legend_width : legend_width);
}

float caption_width(const PixelRect& canvas, const Ui& ui) {
  return std::clamp<float>(canvas.width() - 2 * ui.px(margin), ui.px(100), ui.px(900));
}

/// A short canvas has no room for the description.
std::string_view description_for(const PixelRect& canvas, const App& app, const Ui& ui) {
  const std::string& text = app.scene().description;
  return Ui::measure(text, FontFace::small, caption_width(canvas, ui)).y < canvas.height() / 8 ? text
                                                                                               : std::string_view();
}

float caption_height(const PixelRect& canvas, const App& app, const Ui& ui) {
  return ui.px(app.scene().title.empty() ? 8 : 30) +
         Ui::measure(description_for(canvas, app, ui), FontFace::small, caption_width(canvas, ui)).y;
}

void draw_caption(const App& app, Ui& ui, ImDrawList& list) {
  const PixelRect& canvas = app.camera.canvas();
  const ImVec2 corner = to_imgui({canvas.min.x + ui.px(margin), canvas.min.y + ui.px(8)});
  ui.draw_text(list, corner, app.scene().title, colours::text, FontFace::bold);
  ui.draw_text(list, {corner.x, corner.y + ui.px(app.scene().title.empty() ? 0 : 20)}, description_for(canvas, app, ui),
               colours::dim, FontFace::small, caption_width(canvas, ui));
}

void draw_material_legend(Ui& ui, ImDrawList& list, const PixelRect& place, const Ramp& ramp, const PictureInfo& info) {
  const float line = ui.px(20);
  for (std::size_t i = 0; i < info.material_names.size() && (i + 1) * line <= place.height(); ++i) {
    const ImVec2 corner = to_imgui({place.min.x, place.min.y + i * line});
    list.AddRectFilled(corner, {corner.x + ui.px(14), corner.y + ui.px(14)}, packed(ramp.at(i)), ui.px(3));
    ui.draw_text(list, {corner.x + ui.px(20), corner.y}, info.material_names[i], colours::text, FontFace::small);
  }
}

void draw_colour_legend(const App& app, Ui& ui, ImDrawList& list, const PixelRect& place, const Ramp& ramp,
                        int quantity) {
  const DisplayUnit unit = app.appearance.unit_of(quantity);
  const std::string title = fmt::format("{}, {}", quantities()[quantity].name, unit.symbol);
  ui.draw_centred_text(list, to_imgui({place.min.x + ui.px(7), place.centre().y}), title, colours::dim, FontFace::small,
                       Orientation::upright);

  const float left = std::round(place.min.x + ui.px(18));
  const float right = std::round(left + ui.px(14));
  const auto height_of = [&](double fraction) -> float { return std::round(place.max.y - fraction * place.height()); };
  const double count = ramp.colours.size();
  for (std::size_t i = 0; i < ramp.colours.size(); ++i) {
    list.AddRectFilled({left, height_of((i + 1) / count)}, {right, height_of(i / count)}, packed(ramp.colours[i]));
  }
  list.AddRect({left - 1, height_of(1) - 1}, {right + 1, height_of(0) + 1}, colours::hovered);
  ui.places["Legend"] = {{left, height_of(1)}, {right, height_of(0)}};

  const Interval shown{unit.shown(ramp.range.low), unit.shown(ramp.range.high)};
  for (const double tick : round_ticks(shown, std::min<int>(place.height() / ui.px(22), 10))) {
    const float y = height_of((tick - shown.low) / (shown.high - shown.low));
    const bool long_number = tick != 0 && (std::abs(tick) >= 1e5 || std::abs(tick) < 1e-3);
    list.AddLine({right, y}, {right + ui.px(4), y}, colours::dim);
    ui.draw_text(list, {right + ui.px(7), y - ui.px(7)}, long_number ? with_prefix(tick, "") : brief(tick, 6),
                 colours::text, FontFace::small);
  }
}

void draw_scale_bar(const App& app, Ui& ui, ImDrawList& list, bool on_plate) {
  const PixelRect& canvas = app.camera.canvas();
  const double length = round_step(ui.px(50) / app.camera.pixels_per_unit());
  const std::string text = fmt::format("{} {}", brief(length), app.length_unit().symbol);
  const ImVec2 start = to_imgui({std::round(canvas.min.x + ui.px(margin)), std::round(canvas.max.y - ui.px(margin))});
  const float end = start.x + std::round(length * app.camera.pixels_per_unit());
  if (on_plate) {
    list.AddRectFilled({start.x - ui.px(7), start.y - ui.px(11)},
                       {end + ui.px(14) + Ui::measure(text, FontFace::small).x, start.y + ui.px(10)},
                       colours::backplate, ui.px(4));
  }
  list.AddLine(start, {end, start.y}, colours::text, ui.px(1));
  for (const float x : {start.x, end})
    list.AddLine({x, start.y - ui.px(4)}, {x, start.y + ui.px(4)}, colours::text, ui.px(1));
  ui.draw_text(list, {end + ui.px(7), start.y - ui.px(7)}, text, colours::text, FontFace::small);
}

void draw_hint(Ui& ui, ImDrawList& list, Pixel middle) {
  constexpr std::string_view hint = "Drag to paint";
  const ImVec2 size = Ui::measure(hint, FontFace::bold);
  const PixelRect plate = PixelRect::around(middle, size.x + ui.px(32), size.y + ui.px(16));
  list.AddRectFilled(to_imgui(plate.min), to_imgui(plate.max), colours::backplate, ui.px(16));
  list.AddRect(to_imgui(plate.min), to_imgui(plate.max), colours::accent, ui.px(16), 0, ui.px(1));
  ui.draw_centred_text(list, to_imgui(middle), hint, colours::text, FontFace::bold);
  ui.places["Hint"] = plate;
}

}  // namespace

PixelRect frame_within(const PixelRect& canvas, const App& app, const Ui& ui) {
  const float edge = ui.px(edge_label_room);
  return {{canvas.min.x + edge + ui.px(4), canvas.min.y + caption_height(canvas, app, ui) + edge},
          {canvas.max.x - legend_room(app, ui) - edge, canvas.max.y - ui.px(scale_bar_room) - edge}};
}

void draw_legend_and_caption(const App& app, Ui& ui, const Ramp& ramp, const PictureInfo& info) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const PixelRect& canvas = app.camera.canvas();
  const PixelRect frame = frame_within(canvas, app, ui);
  // Once the view is moved, the field may run under all of this.
  const bool fitted = app.camera.fitted();
  if (fitted) draw_caption(app, ui, list);
  draw_scale_bar(app, ui, list, !fitted);

  const double half = std::clamp<double>(frame.height(), ui.px(40), ui.px(380)) / 2;
  const PixelRect legend{{canvas.max.x - legend_room(app, ui), frame.centre().y - half},
                         {canvas.max.x - ui.px(4), frame.centre().y + half}};
  if (!fitted) {
    list.AddRectFilled(to_imgui({legend.min.x - ui.px(6), legend.min.y - ui.px(14)}),
                       to_imgui({legend.max.x, legend.max.y + ui.px(14)}), colours::backplate, ui.px(6));
  }
  if (info.picture.quantity == material_quantity()) {
    draw_material_legend(ui, list, legend, ramp, info);
  } else {
    draw_colour_legend(app, ui, list, legend, ramp, info.picture.quantity);
  }

  if (app.tools.has_drawn() || app.tools.tool() != Tool::brush || !app.tools.shows_plan()) return;
  // In the middle of a scene with regions of its own, the hint would hide some of them.
  if (app.scene().regions.empty()) return draw_hint(ui, list, frame.centre());
  if (!ui.places.contains("Notices")) draw_hint(ui, list, {frame.centre().x, canvas.max.y - ui.px(20)});
}

}  // namespace hearth
