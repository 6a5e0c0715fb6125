#include "viewer/gui.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <fontconfig/fontconfig.h>
#include <imgui_internal.h>
#include <png.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "embedded/fonts.hpp"
#include "io/font.hpp"
#include "scene/error.hpp"
#include "viewer/theme.hpp"
#include "viewer/window.hpp"

namespace hearth {
namespace {

/// Pairs of first and last: Latin, Greek, Cyrillic, punctuation, raised and lowered digits, arrows, minus.
constexpr std::array<ImWchar, 15> text_ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F,  0x2010, 0x2027,
                                              0x2070, 0x2089, 0x2190, 0x2193, 0x2212, 0x2212, 0};

struct SystemFont {
  std::string path;
  int index = 0;
};

std::optional<SystemFont> system_font_with(const std::set<ImWchar>& glyphs) {
  using Pattern = std::unique_ptr<FcPattern, void (*)(FcPattern*)>;
  const std::unique_ptr<FcCharSet, void (*)(FcCharSet*)> characters(FcCharSetCreate(), FcCharSetDestroy);
  for (const ImWchar glyph : glyphs) FcCharSetAddChar(characters.get(), glyph);
  const Pattern wanted(FcPatternCreate(), FcPatternDestroy);
  FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());

  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* path = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &path) != FcResultMatch) return {};
  SystemFont font{reinterpret_cast<const char*>(path)};
  FcPatternGetInteger(found.get(), FC_INDEX, 0, &font.index);
  return font;
}

void add_embedded(std::string_view bytes, float size, const ImWchar* ranges, ImFontConfig config) {
  config.FontDataOwnedByAtlas = false;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), size,
                                             &config, ranges);
}

/// Transparent if it cannot be read: a missing picture is no reason to stop in the middle of a frame.
gl::Object upload_png(std::string_view file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  std::vector<std::uint32_t> pixels;
  if (png_image_begin_read_from_memory(&png, file.data(), file.size())) {
    png.format = PNG_FORMAT_RGBA;
    pixels.resize(std::size_t{png.width} * png.height);
    if (!png_image_finish_read(&png, nullptr, pixels.data(), 0, nullptr)) pixels.clear();
  }
  if (pixels.empty()) {
    pixels = {0};
    png.width = png.height = 1;
  }

  gl::Object texture = gl::make_texture();
  glBindTexture(GL_TEXTURE_2D, texture.id());
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, png.width, png.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;  // render() checks these calls with the rest of the frame
}

}  // namespace

Gui::Gui(Window& window) : window_(window) {
  IMGUI_CHECKVERSION();
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // blinking would keep the window awake
  if (!ImGui_ImplGlfw_InitForOpenGL(window.handle(), true) || !ImGui_ImplOpenGL3_Init("#version 330 core") ||
      !ImGui_ImplOpenGL3_CreateDeviceObjects()) {
    throw RunError("Dear ImGui could not start on this OpenGL");
  }
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Gui::begin_frame(double zoom) {
  const auto font_scale = static_cast<float>(window_.content_scale() * zoom);
  const auto scale = static_cast<float>(font_scale / window_.framebuffer().pixels_per_unit);
  if (fonts_stale_ || font_scale != font_scale_ || scale != scale_) {
    font_scale_ = font_scale;
    scale_ = scale;
    fonts_stale_ = false;
    apply_theme(scale);
    ImGui::GetIO().FontGlobalScale = scale / font_scale;
    if (!build_fonts(!foreign_glyphs_.empty())) build_fonts(false);  // not every font's format can be read
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();
}

void Gui::render() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  gl::check("drawing the controls");
}

ImTextureID Gui::texture_of(std::string_view png_file) {
  if (!textures_.contains(png_file.begin())) textures_.emplace(png_file.begin(), upload_png(png_file));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Dear ImGui carries a texture's number in a pointer
  return (ImTextureID)std::uintptr_t{textures_.at(png_file.begin()).id()};
}

bool Gui::has_popup() { return !GImGui->OpenPopupStack.empty(); }

void Gui::close_popups() {
  if (has_popup()) ImGui::ClosePopupToLevel(0, true);
}

bool Gui::fading() { return GImGui->DimBgRatio > 0 && GImGui->DimBgRatio < 1; }

void Gui::finish_typing() { ImGui::ClearActiveID(); }

void Gui::need_glyphs(std::string_view text) {
  while (!text.empty()) {
    FcChar32 character = static_cast<unsigned char>(text[0]);
    const auto* bytes = reinterpret_cast<const FcChar8*>(text.data());
    const int length = character < 0x80 ? 1 : FcUtf8ToUcs4(bytes, &character, static_cast<int>(text.size()));
    text.remove_prefix(length > 0 ? length : 1);
    if (character < 0x80 || character > IM_UNICODE_CODEPOINT_MAX) continue;
    if (!font(Face::regular)->FindGlyphNoFallback(character)) fonts_stale_ |= foreign_glyphs_.insert(character).second;
  }
}

bool Gui::build_fonts(bool with_system_font) {
  ImFontGlyphRangesBuilder icon_glyphs;
  for (const std::string_view icon : icons::all) icon_glyphs.AddText(icon.begin(), icon.end());
  ImVector<ImWchar> icon_ranges;
  icon_glyphs.BuildRanges(&icon_ranges);
  std::vector<ImWchar> foreign_ranges;
  for (const ImWchar glyph : foreign_glyphs_) foreign_ranges.insert(foreign_ranges.end(), {glyph, glyph});
  foreign_ranges.push_back(0);
  const std::optional<SystemFont> system = with_system_font ? system_font_with(foreign_glyphs_) : std::nullopt;

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const Face face : {Face::regular, Face::bold, Face::small}) {
    const float size = std::round((face == Face::small ? 14 : 16) * font_scale_);
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    add_embedded(face == Face::bold ? embedded::fonts().at("Inter-SemiBold.otf") : font_file(), size,
                 text_ranges.data(), config);
    config.MergeMode = true;
    add_embedded(embedded::fonts().at("FontAwesome.otf"), std::round(size * 0.85F), icon_ranges.Data, config);
    if (system) {
      config.FontNo = system->index;
      atlas.AddFontFromFileTTF(system->path.c_str(), size, &config, foreign_ranges.data());
    }
  }
  return atlas.Build();
}

}  // namespace hearth
