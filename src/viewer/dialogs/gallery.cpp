#include <algorithm>
#include <cmath>
#include <utility>

#include "embedded/thumbnails.hpp"
#include "scene/built_in.hpp"
#include "scene/read.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/dialogs/menus.hpp"
#include "viewer/widgets/ui.hpp"

namespace hearth {
namespace {

constexpr float narrowest_card = 190;
constexpr float thumbnail_aspect = 2.4F;  // as tests/window/take_pictures.py crops them

struct Card {
  std::string name;
  Scene scene;
};

/// Returns whether the pointer is over it.
bool show_card(App& app, Ui& ui, const Card& card, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 picture_end{corner.x + width, corner.y + std::round(width / thumbnail_aspect)};
  if (ImGui::Button(("##" + card.name).c_str(), {width, picture_end.y - corner.y + ui.px(30)})) {
    app.defer([&app, scene = card.scene] { protect_unsaved_work(app, [&app, scene] { app.open(scene, {}); }); });
  }
  ui.finish(card.name);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  if (const auto file = embedded::thumbnails().find(card.name + ".png"); file != embedded::thumbnails().end()) {
    list.AddImageRounded(ui.texture_of(file->second), corner, picture_end, {0, 0}, {1, 1}, IM_COL32_WHITE, rounding,
                         ImDrawFlags_RoundCornersTop);
  }
  ui.draw_text(list, {corner.x + ui.px(5), picture_end.y + ui.px(8)}, card.scene.title, colours.text, FontFace::small);
  if (!ImGui::IsItemHovered()) return false;
  list.AddRect(corner, ImGui::GetItemRectMax(), colours.accent, rounding, 0, ui.px(2));
  return true;
}

void show_gallery(App& app, Ui& ui, const std::vector<Card>& cards) {
  std::string_view description = "Each scene shows one thing about heat. All can be painted on, changed and saved.";
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(10), ui.px(10)});
  const int cards_across = std::max(1, int(Ui::share(1) / ui.px(narrowest_card + 10)));
  const float width = Ui::share(cards_across);
  for (std::size_t i = 0; i < cards.size(); ++i) {
    if (i % cards_across != 0) ImGui::SameLine();
    if (show_card(app, ui, cards[i], width)) description = cards[i].scene.description;
  }
  ImGui::PopStyleVar();

  // Beside the button, and taking no room of its own, so that the dialog keeps its height.
  ui.draw_text(*ImGui::GetWindowDrawList(), ImGui::GetCursorScreenPos(), description, colours.dim, FontFace::regular,
               Ui::share(1) - ui.px(110));
  answer_buttons(app, ui, {{"Close"}}, ui.enter);
}

}  // namespace

void open_gallery(App& app) {
  std::vector<Card> cards;
  for (const std::string& name : built_in_scenes()) {
    cards.push_back({name, parse_scene(*built_in_text(name))});
  }
  std::ranges::stable_sort(cards, {},
                           [](const Card& card) { return (card.name == "blank") - (card.name == "rising-air"); });
  app.dialog = {"Gallery", 1260, [cards = std::move(cards)](App& owner, Ui& ui) { show_gallery(owner, ui, cards); }};
}

}  // namespace hearth
