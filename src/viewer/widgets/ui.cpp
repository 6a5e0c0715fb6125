#include "viewer/widgets/ui.hpp"

#include <fmt/core.h>
#include <fmt/ranges.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <sstream>
#include <utility>

#include "scene/error.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"
#include "scene/write.hpp"

namespace hearth {
namespace {

constexpr float label_width = 92;
constexpr double tooltip_delay = 0.45;

std::string editable(const Row& row, double number) { return brief(row.unit.shown(number), 10); }

}  // namespace

Ui::Scope::Scope(Ui& ui, std::string_view name) : ui_(ui), outer_length_(ui.scope_.size()) {
  ui.scope_.append(name).append("/");
  ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(name)));  // a string's "###" would reset the ID
}

Ui::Scope::~Scope() {
  ImGui::PopID();
  ui_.scope_.resize(outer_length_);
}

void Ui::begin_frame(TemperatureUnit unit, std::span<const std::string> chords, bool typing) {
  enter = std::ranges::count(chords, "Enter") > 0;
  backspace_ = std::ranges::count(chords, "Backspace") > 0;
  was_typing = typing;
  was_unfinished_ = std::exchange(unfinished_, {});
  degrees_ = DisplayUnit::of(unit);
  places.clear();
  complaints.clear();
  redraw_delay.reset();
}

float Ui::share(int count) {
  return std::floor((ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count);
}

void Ui::panel(const char* name, const PixelRect& place, const std::function<void()>& contents,
               ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(to_imgui(place.min));
  ImGui::SetNextWindowSize(to_imgui({place.width(), place.height()}));
  flags |= ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
           ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin(name, nullptr, flags)) {
    places[name] = place;
    const Scope scope(*this, name);
    contents();
  }
  ImGui::End();
}

void Ui::text(std::string_view text, ImU32 colour, FontFace face) {
  gui_.fonts().need_glyphs(text);
  ImGui::PushFont(Fonts::of(face));
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  const char* first = text.empty() ? "" : text.data();
  ImGui::TextUnformatted(first, first + text.size());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void Ui::text_right(std::string_view text, ImU32 colour, FontFace face) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.0F, std::floor(ImGui::GetContentRegionAvail().x - measure(text, face).x)));
  this->text(text, colour, face);
}

void Ui::paragraph(std::string_view text, ImU32 colour, FontFace face) {
  ImGui::PushTextWrapPos();
  this->text(text, colour, face);
  ImGui::PopTextWrapPos();
}

void Ui::heading(std::string_view text) {
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) ImGui::Dummy({0, px(2)});
  this->text(text, colours.text, FontFace::bold);
}

void Ui::draw_text(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 colour, FontFace face, float wrap) {
  if (text.empty()) return;
  gui_.fonts().need_glyphs(text);
  list.AddText(Fonts::of(face), Fonts::size_of(face), at, colour, text.begin(), text.end(), wrap);
}

void Ui::draw_centred_text(ImDrawList& list, ImVec2 middle, std::string_view text, ImU32 colour, FontFace face,
                           Orientation orientation) {
  const ImVec2 size = measure(text, face);
  if (orientation == Orientation::level || text.empty())
    return draw_text(list, {std::round(middle.x - size.x / 2), std::round(middle.y - size.y / 2)}, text, colour, face);
  // Dear ImGui drops the glyphs outside the clip rectangle, so the text is laid out where none is, and then turned.
  const ImVec4 everywhere{-FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX};
  const int first = list.VtxBuffer.Size;
  gui_.fonts().need_glyphs(text);
  Fonts::of(face)->RenderText(&list, Fonts::size_of(face), {0, 0}, colour, everywhere, text.begin(), text.end());
  for (ImDrawVert& vertex : std::span(list.VtxBuffer.begin() + first, list.VtxBuffer.end())) {
    vertex.pos = {std::round(middle.x - size.y / 2) + vertex.pos.y, std::round(middle.y + size.x / 2) - vertex.pos.x};
  }
}

std::string Ui::shortened(std::string_view text, float width, FontFace face) {
  if (measure(text, face).x <= width) return std::string(text);
  const auto inside_a_character = [&] { return (static_cast<unsigned char>(text.front()) & 0xC0) == 0x80; };
  const float room = width - measure("…", face).x;
  while (!text.empty() && (inside_a_character() || measure(text, face).x > room)) text.remove_prefix(1);
  return fmt::format("…{}", text);
}

ImVec2 Ui::measure(std::string_view text, FontFace face, float wrap) {
  if (text.empty()) return {};
  return Fonts::of(face)->CalcTextSizeA(Fonts::size_of(face), FLT_MAX, wrap, text.begin(), text.end());
}

bool Ui::button(const Button& button) {
  const bool stacked = button.icon_place == Button::above;
  std::string shown(button.icon.empty() ? button.name : button.icon);
  if (!button.icon.empty() && button.icon_place == Button::beside) shown.append("  ").append(button.name);
  const std::string label = fmt::format("{}###{}", stacked ? "" : shown, button.name);

  if (button.chosen) {
    ImGui::PushStyleColor(ImGuiCol_Button, colours.chosen);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colours.chosen_hovered);
  }
  ImGui::BeginDisabled(!button.enabled);
  const bool pressed = ImGui::Button(label.c_str(), {button.width, stacked ? px(44) : 0});
  ImGui::EndDisabled();
  if (button.chosen) ImGui::PopStyleColor(2);

  if (stacked) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float x = corner.x + button.width / 2;
    draw_centred_text(*ImGui::GetWindowDrawList(), {x, corner.y + px(14)}, button.icon, colours.text,
                      FontFace::regular);
    draw_centred_text(*ImGui::GetWindowDrawList(), {x, corner.y + px(32)}, button.name, colours.text, FontFace::small);
  }
  finish(button.name, button.tip);
  return pressed;
}

bool Ui::tab(std::string_view name, bool open, float width) {
  const bool pressed = ImGui::InvisibleButton(std::string(name).c_str(), {width, px(32)});
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({min.x, max.y - px(open ? 2 : 1)}, max, open ? colours.accent : colours.line);
  draw_text(list, {min.x + (width - measure(name, FontFace::regular).x) / 2, min.y + px(7)}, name,
            open || ImGui::IsItemHovered() ? colours.text : colours.dim, FontFace::regular);
  finish(name);
  return pressed;
}

bool Ui::checkbox(std::string_view label, bool& value, std::string_view tip) {
  const bool changed = ImGui::Checkbox(std::string(label).c_str(), &value);
  finish(label, tip);
  return changed;
}

bool Ui::item(std::string_view name, std::string_view text, bool chosen, std::string_view aside, FontFace aside_face) {
  if (searching() && lower_case(text).find(lower_case(search_)) == std::string::npos) return false;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float right = at.x + ImGui::GetContentRegionAvail().x;
  bool pressed = false;
  {
    const Scope scope(*this, name);
    pressed = ImGui::Selectable("##item", chosen);
  }
  if (searching() && std::exchange(enter, false)) {
    pressed = true;
    ImGui::CloseCurrentPopup();
  }
  if (chosen && in_dropdown_ && ImGui::IsWindowAppearing()) ImGui::SetScrollHereY();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float aside_at = std::max(right - measure(aside, aside_face).x, std::lerp(at.x, right, 0.35F));
  const bool small = aside_face == FontFace::small;
  draw_text(list, {aside_at, at.y + (small ? px(1) : 0)}, aside, chosen || !small ? colours.text : colours.dim,
            aside_face);
  list.PushClipRect(at, {aside_at - px(4), at.y + px(20)}, true);
  draw_text(list, at, text, colours.text, FontFace::regular);
  list.PopClipRect();
  finish(name);
  return pressed;
}

void Ui::list(const char* name, float height, std::size_t count, const std::function<void(std::size_t)>& line,
              std::optional<std::size_t> revealed) {
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colours.canvas);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(8), px(6)});
  const bool visible = ImGui::BeginChild(name, {0, height}, true);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  if (visible) {
    const Scope scope(*this, name);
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    if (revealed) ImGui::SetScrollY((*revealed + 1) * pitch - height / 2);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), pitch);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) line(i);
    }
  }
  ImGui::EndChild();
}

float Ui::list_height(std::size_t lines) {
  return lines * ImGui::GetTextLineHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y + 2;
}

void Ui::dropdown(const Row& row, std::string_view shown, const std::function<void()>& items, float width) {
  if (width == 0) label(row.label);
  if (width == 0) width = share(1);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::SetNextItemWidth(width);
  ImGui::SetNextWindowSizeConstraints({std::max(width, px(230)), 0}, {FLT_MAX, px(460)});
  const bool is_open = ImGui::BeginCombo(fmt::format("##{}", row.label).c_str(), "", ImGuiComboFlags_NoArrowButton);
  if (is_open) {
    follow_search();
    {
      const Scope scope(*this, row.label);
      in_dropdown_ = true;
      items();
      in_dropdown_ = false;
      enter = false;  // it is not for a dialog round the list
    }
    ImGui::EndCombo();
  } else {
    finish(row.label, row.tip);
  }
  const float arrow_at = corner.x + width - px(20);
  draw_text(list, {arrow_at, corner.y + padding.y}, icons::chevron, colours.dim, FontFace::small);
  list.PushClipRect(corner, {arrow_at - px(2), corner.y + ImGui::GetFrameHeight()}, true);
  draw_text(list, {corner.x + padding.x, corner.y + padding.y},
            !is_open          ? shown
            : search_.empty() ? "Type to search"
                              : std::string_view(search_),
            is_open && search_.empty() ? colours.dim : colours.text, FontFace::regular);
  list.PopClipRect();
}

void Ui::follow_search() {
  if (ImGui::IsWindowAppearing()) search_.clear();
  for (const ImWchar& character : ImGui::GetIO().InputQueueCharacters) {
    std::array<char, 8> bytes{};
    ImTextStrToUtf8(bytes.data(), bytes.size(), &character, &character + 1);
    search_ += bytes.data();
  }
  if (backspace_ && !search_.empty())
    search_.resize(utf8_length(std::string_view(search_).substr(0, search_.size() - 1)));
}

bool Ui::choice(const Row& row, int& index, std::span<const std::string_view> options) {
  const int before = index;
  dropdown(row, options[index], [&] {
    for (int i = 0; i < std::ssize(options); ++i) {
      if (item(options[i], options[i], i == before)) index = i;
    }
  });
  return index != before;
}

std::optional<std::string> Ui::typed(std::string_view name, const Row& row, const std::string& current, float width,
                                     std::string_view hint) {
  const std::string key = scope_ + std::string(name);
  const auto started = was_unfinished_.find(key);
  std::string text = started == was_unfinished_.end() ? current : started->second;
  gui_.fonts().need_glyphs(text);
  ImGui::SetNextItemWidth(width);
  ImGui::InputTextWithHint(fmt::format("##{}", name).c_str(), std::string(hint).c_str(), &text,
                           ImGuiInputTextFlags_AutoSelectAll);
  // IsItemDeactivatedAfterEdit() misses a field that is left for one further down.
  const bool ended = started != was_unfinished_.end() && !ImGui::IsItemActive();
  if (ImGui::IsItemActive()) unfinished_[key] = text;

  // The unit stands inside the field, where there is room.
  const float unit_at = ImGui::GetItemRectMax().x - measure(row.unit.symbol, FontFace::small).x - px(6);
  if (ImGui::GetItemRectMin().x + px(11) + measure(text.empty() ? hint : text, FontFace::regular).x < unit_at) {
    draw_text(*ImGui::GetWindowDrawList(), {unit_at, ImGui::GetItemRectMin().y + px(5)}, row.unit.symbol, colours.dim,
              FontFace::small);
  }
  const bool has_unit = !row.tip.empty() && !row.unit.symbol.empty();
  finish(name, has_unit ? fmt::format("{} ({})", row.tip, row.unit.symbol) : row.tip);
  return ended && text != current ? std::optional(text) : std::nullopt;
}

bool Ui::parse(const Row& row, const std::string& text, double& number) {
  const std::optional<double> parsed = evaluate_number(text);
  if (parsed) {
    number = row.unit.stored(*parsed);
  } else {
    complaints.push_back(
        fmt::format("{}: \"{}\" is not a number{}", row.label, excerpt(text), decimal_comma_hint(text)));
  }
  return parsed.has_value();
}

bool Ui::number_cell(std::string_view name, const Row& row, double& number, float width) {
  const auto text = typed(name, row, editable(row, number), width);
  return text && parse(row, *text, number);
}

bool Ui::text_field(const Row& row, std::string& text) {
  label(row.label);
  const auto changed = typed(row.label, row, text, share(1));
  if (changed) text = *changed;
  return changed.has_value();
}

bool Ui::number(const Row& row, double& number) {
  label(row.label);
  return number_cell(row.label, row, number, share(1));
}

bool Ui::number(const Row& row, std::optional<double>& number, std::string_view hint) {
  label(row.label);
  const auto text = typed(row.label, row, number ? editable(row, *number) : "", share(1), hint);
  double parsed = 0;
  if (!text || (!text->empty() && !parse(row, *text, parsed))) return false;
  number = text->empty() ? std::nullopt : std::optional(parsed);
  return true;
}

bool Ui::numbers(const Row& row, std::vector<double>& numbers, std::string_view hint) {
  std::vector<std::string> words(numbers.size());
  std::ranges::transform(numbers, words.begin(), [&](double number) { return editable(row, number); });
  label(row.label);
  auto text = typed(row.label, row, fmt::format("{}", fmt::join(words, " ")), share(1), hint);
  if (!text) return false;
  std::ranges::replace(*text, ';', ' ');
  std::vector<double> parsed;
  std::istringstream stream(*text);
  for (std::string word; stream >> word;) {
    if (word.ends_with(',')) word.pop_back();
    if (!parse(row, word, parsed.emplace_back())) return false;
  }
  numbers = std::move(parsed);
  return true;
}

bool Ui::count(const Row& row, int& count) {
  double number = count;
  if (!this->number(row, number)) return false;
  if (number != std::floor(number) || number < 1 || number > 1e9) {
    complaints.push_back(fmt::format("{}: {} is not a whole number from 1 to a billion", row.label, number));
    return false;
  }
  count = static_cast<int>(number);
  return true;
}

bool Ui::pair(const Row& row, double& x, double& y) {
  label(row.label);
  const float width = share(2);
  const bool changed = number_cell(fmt::format("{} x", row.label), row, x, width);
  ImGui::SameLine();
  return number_cell(fmt::format("{} y", row.label), row, y, width) || changed;
}

bool Ui::value(const Row& row, std::optional<Value>& value, std::string_view hint) {
  std::string current = value ? value->formula() : "";
  if (const Table* table = value ? value->table() : nullptr) {
    constexpr std::size_t most_shown = 8;
    current = table->points.size() > most_shown && table->file.empty()
                  ? fmt::format("table of {} points", table->points.size())
                  : to_toml(*value, scene_file.parent_path());
    std::erase(current, '\n');
  } else if (value && current.empty()) {
    current = editable(row, value->at(0));
  }
  label(row.label);
  const auto text = typed(row.label, row, current, share(1), hint);
  if (!text) return false;
  try {
    if (const auto parsed = evaluate_number(*text)) {
      value = row.unit.stored(*parsed);
    } else if (text->starts_with('[') || text->starts_with('{')) {
      value = parse_value(*text, scene_file);
    } else {
      value = text->empty() ? std::nullopt : std::optional(Value::from_formula(*text));
    }
    return true;
  } catch (const InputError& error) {
    complaints.push_back(fmt::format("{}: {}", row.label, error.what()));
    return false;
  }
}

void Ui::label(std::string_view label) {
  const float start = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(label, colours.dim);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + px(label_width));
}

void Ui::finish(std::string_view name, std::string_view tip) {
  std::string key = scope_ + std::string(name);
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImVec2 middle{(min.x + max.x) / 2, (min.y + max.y) / 2};
  if (ImGui::IsRectVisible(middle, {middle.x + 1, middle.y + 1})) places[key] = {{min.x, min.y}, {max.x, max.y}};

  if (tip.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) {
    if (hovered_ == key) hovered_.clear();
    return;
  }
  if (hovered_ != key) {
    hovered_ = std::move(key);
    hovered_since_ = ImGui::GetTime();
  }
  const double wait = hovered_since_ + tooltip_delay - ImGui::GetTime();
  if (wait > 0) return redraw_within(wait);
  show_tip(tip);
}

/// Beside the panel where there is room, so that it covers no field. Otherwise above or below the widget.
void Ui::show_tip(std::string_view tip) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const float left = ImGui::GetWindowPos().x;
  const float right = left + ImGui::GetWindowWidth();
  const bool is_low = min.y > screen.y / 2;
  const bool opens_left = min.x > screen.x / 2;
  ImVec2 at{opens_left ? max.x : min.x, is_low ? min.y - px(4) : max.y + px(4)};
  if ((opens_left ? left : screen.x - right) > px(340)) at = {opens_left ? left : right, is_low ? max.y : min.y};
  ImGui::SetNextWindowPos(at, ImGuiCond_Always, {opens_left ? 1.0F : 0.0F, is_low ? 1.0F : 0.0F});
  ImGui::BeginTooltip();
  if (ImGui::IsWindowAppearing()) redraw_within(0);  // its first frame only finds its size
  ImGui::PushTextWrapPos(px(320));
  text(tip);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

void Ui::redraw_within(double seconds) { redraw_delay = std::min(redraw_delay.value_or(seconds), seconds); }

}  // namespace hearth
