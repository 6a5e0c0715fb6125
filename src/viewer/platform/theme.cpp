#include "viewer/platform/theme.hpp"

#include <initializer_list>

namespace hearth {

void apply_theme(const Theme& theme, float scale) {
  colours = theme;
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  const auto set = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(colours.text, {ImGuiCol_Text});
  set(colours.dim, {ImGuiCol_TextDisabled});
  set(colours.panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab});
  set(colours.popup, {ImGuiCol_PopupBg});
  set(colours.line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  set(colours.control, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(colours.hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
                        ImGuiCol_ScrollbarGrab});
  set(colours.chosen, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
  set(colours.chosen_hovered, {ImGuiCol_SliderGrab});
  set(colours.accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_NavHighlight});
  set(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg, ImGuiCol_TableHeaderBg});
  set(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});

  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {3, 2};
  style.WindowMinSize = {8, 8};
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.ChildRounding = 4;
  style.PopupRounding = 6;
  style.ScrollbarSize = 10;
  style.DisabledAlpha = 0.4F;
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
}

}  // namespace hearth
