#include "viewer/dialogs/dialogs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "scene/validate.hpp"
#include "viewer/dialogs/menus.hpp"
#include "viewer/editor/unit_change.hpp"
#include "viewer/widgets/forms.hpp"

namespace hearth {
namespace {

void shortcut_line(Ui& ui, std::string_view keys, std::string_view effect) {
  const float start = ImGui::GetCursorPosX();
  ui.text(keys, colours.accent, FontFace::small);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + ui.px(88));
  ui.text(effect, colours.text, FontFace::small);
}

void shortcut_column(Ui& ui, std::initializer_list<std::string_view> menus) {
  ImGui::TableNextColumn();
  for (const std::string_view menu : menus) {
    ui.heading(menu);
    for (const Command& command : commands()) {
      if (command.menu == menu && !command.keys.empty()) shortcut_line(ui, command.keys.front(), command.name);
    }
  }
}

void shortcuts_body(App& app, Ui& ui) {
  static constexpr std::array<std::array<std::string_view, 2>, 9> gestures{{{"Drag", "Use the tool"},
                                                                            {"Right drag", "Erase, while drawing"},
                                                                            {"Middle drag", "Pan"},
                                                                            {"Wheel", "Zoom about the cursor"},
                                                                            {"Shift", "Keep level; select more"},
                                                                            {"Arrow keys", "Nudge; with Shift, far"},
                                                                            {"Enter", "Close a polygon"},
                                                                            {"Esc", "Abandon or deselect"},
                                                                            {"Drop a file", "Open or import it"}}};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {ui.px(6), ui.px(4)});
  if (ImGui::BeginTable("shortcuts", 4, ImGuiTableFlags_SizingStretchSame)) {
    shortcut_column(ui, {"File", "Edit"});
    shortcut_column(ui, {"Tools", "Help"});
    shortcut_column(ui, {"Run"});
    ui.heading("Mouse");
    for (const auto& [keys, effect] : gestures) shortcut_line(ui, keys, effect);
    shortcut_column(ui, {"View"});
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  answer_buttons(app, ui, {{"Close"}}, ui.enter);
}

}  // namespace

void show_dialog(App& app, Ui& ui) {
  constexpr const char* id = "Dialog";
  if (app.dialog && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float width = std::min(ui.px(app.dialog ? app.dialog->width : 100), screen.x);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(20), ui.px(16)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ui.px(8));
  const bool open = ImGui::BeginPopupModal(
      id, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(2);
  if (!open) return;
  if (app.dialog) {
    const ImVec2 corner = ImGui::GetWindowPos();
    ui.places[id] = {{corner.x, corner.y}, {corner.x + width, corner.y + ImGui::GetWindowHeight()}};
    const Ui::Scope scope(ui, id);
    ui.text(app.dialog->title, colours.text, FontFace::bold);
    ImGui::Spacing();
    app.dialog->body(app, ui);
  } else {
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

void answer_buttons(App& app, Ui& ui, const std::vector<Answer>& answers, bool enter) {
  if (!app.dialog->error.empty()) ui.paragraph(app.dialog->error, colours.error, FontFace::regular);
  ImGui::Spacing();
  const auto width_of = [&](const Answer& answer) {
    return std::max(ui.px(90), Ui::measure(answer.label, FontFace::regular).x + ui.px(24));
  };
  float total = -ImGui::GetStyle().ItemSpacing.x;
  for (const Answer& answer : answers) total += width_of(answer) + ImGui::GetStyle().ItemSpacing.x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - total));

  for (const Answer& answer : answers) {
    const bool first = &answer == answers.data();
    if (!first) ImGui::SameLine();
    if (!ui.button({.name = answer.label, .chosen = first, .width = width_of(answer)}) && !(first && enter)) continue;
    app.defer([&app, action = answer.action] {
      std::optional<Dialog> answered = std::exchange(app.dialog, {});  // the action may open the next one
      try {
        action();
      } catch (...) {
        app.dialog = std::move(answered);
        throw;
      }
    });
  }
}

void ask(App& app, std::string title, std::string question, std::vector<Answer> answers) {
  app.dialog = {std::move(title), 460,
                [question = std::move(question), answers = std::move(answers)](App& owner, Ui& ui) {
                  ui.paragraph(question, colours.text, FontFace::regular);
                  answer_buttons(owner, ui, answers, ui.enter);
                }};
}

void ask_for_new_scene(App& app) {
  static constexpr auto domain_for = [](int purpose) -> Domain {
    if (purpose == 0) return {.unit = Unit::mm, .width = 1000, .height = 600, .cells = 500, .material = "brick"};
    if (purpose == 1)
      return {
          .unit = Unit::mm, .width = 1000, .height = 600, .cells = 100, .material = "brick", .grid = GridType::fitted};
    if (purpose == 3)
      return {.unit = Unit::mm, .width = 100, .height = 80, .cells = 100, .material = "steel", .depth = 30};
    return {.unit = Unit::mm, .width = 20, .height = 1.6, .cells = 100, .material = "fr4", .grid = GridType::fitted};
  };
  Scene blank{.domain = domain_for(0)};
  app.dialog = {
      "New scene", 400, [blank, purpose = 0](App& owner, Ui& ui) mutable {
        ui.paragraph("One material at 20 °C with insulated edges. All of it can be changed later.");
        static constexpr std::array<std::string_view, 4> purposes{"Painting, or moving air", "A building detail",
                                                                  "A board", "A solid, in three dimensions"};
        if (ui.choice({"For", {}, "Details and boards get a fitted grid, which keeps thin layers as they are drawn"},
                      purpose, purposes)) {
          blank.domain = domain_for(purpose);
        }
        form(ui, blank, keys_of(blank.domain), {&blank.domain.thickness, &blank.domain.faces});
        const auto create = [&owner, blank] {
          validate(blank);
          protect_unsaved_work(owner, [&owner, blank] {
            owner.open(blank, {});
            owner.tools.choose(Tool::rectangle);
            owner.tools.paint.kind = Paint::Kind::material;
          });
        };
        answer_buttons(owner, ui, {{"Create", create}, {"Cancel"}}, ui.enter && !ui.was_typing);
      }};
}

void ask_for_copies(App& app) {
  const Rect box = app.tools.selection.bounds(app.scene());
  const Point twice{round_to_digits(2 * (box.x1 - box.x0), 6), round_to_digits(2 * (box.y1 - box.y0), 6)};
  app.dialog = {"Grid of copies", 360, [across = 2, up = 1, pitch = twice](App& owner, Ui& ui) mutable {
                  ui.count({"Across", {}, "With the original"}, across);
                  ui.count({"Up", {}, "With the original"}, up);
                  ui.pair({"Pitch", owner.length_unit(), "From each copy to the next, in x and y"}, pitch.x, pitch.y);
                  const auto copy = [&owner, across, up, pitch] {
                    owner.edit_selection([&](Scene& scene, const Selection& selection) {
                      return repeat(scene, selection, across, up, pitch);
                    });
                  };
                  answer_buttons(owner, ui, {{"Copy", copy}, {"Cancel"}}, ui.enter && !ui.was_typing);
                }};
}

void ask_about_unit(App& app, Unit unit) {
  const Domain& domain = app.scene().domain;
  const double converted = domain.width * metres_per(domain.unit) / metres_per(unit);
  ask(app, "Change the unit",
      fmt::format("The scene is {0} {1} wide. Converted, it keeps its size and is {2} {3}. With its numbers kept, it "
                  "becomes {0} {3}.",
                  brief(domain.width, 6), name_of(domain.unit), brief(converted, 6), name_of(unit)),
      {{"Convert", [&app, unit] { app.workspace.change([&](Scene& scene) { convert_unit(scene, unit); }); }},
       {"Keep the numbers", [&app, unit] { app.workspace.change([&](Scene& scene) { scene.domain.unit = unit; }); }},
       {"Cancel"}});
}

void open_shortcuts(App& app) { app.dialog = {"Shortcuts", 1000, shortcuts_body}; }

}  // namespace hearth
