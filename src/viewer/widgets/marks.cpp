// Marks on the screen.

#include "viewer/widgets/ui.hpp"

namespace hearth {

Pen Ui::pen() const {
  return {colours, gui_.scale(), [](std::string_view text, FontFace face) { return double{measure(text, face).x}; }};
}

void Ui::draw(ImDrawList& list, const std::vector<Mark>& marks) {
  list.PushClipRect(list.GetClipRectMin(), list.GetClipRectMax());
  std::vector<ImVec2> points;
  for (const Mark& mark : marks) {
    if (const auto* line = std::get_if<LineMark>(&mark)) {
      points.resize(line->points.size());
      std::ranges::transform(line->points, points.begin(), to_imgui);
      list.AddPolyline(points.data(), int(points.size()), line->ink, line->is_closed ? ImDrawFlags_Closed : 0,
                       float(line->width));
    } else if (const auto* plate = std::get_if<PlateMark>(&mark)) {
      if (2 * plate->radius >= plate->place.width() - 0.01) {
        list.AddCircleFilled(to_imgui(plate->place.centre()), float(plate->radius), plate->ink);
      } else {
        list.AddRectFilled(to_imgui(plate->place.min), to_imgui(plate->place.max), plate->ink, float(plate->radius));
      }
    } else if (const auto* text = std::get_if<TextMark>(&mark)) {
      draw_centred_text(list, to_imgui(text->middle), text->text, text->ink, text->face, text->orientation);
    } else {
      const PixelRect& place = std::get<ClipMark>(mark).place;
      list.PopClipRect();
      list.PushClipRect(to_imgui(place.min), to_imgui(place.max), true);
    }
  }
  list.PopClipRect();
}

}  // namespace hearth
