#include "viewer/platform/gui.hpp"

#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <png.h>

#include <cstdint>
#include <vector>

#include "scene/error.hpp"
#include "viewer/platform/theme.hpp"
#include "viewer/platform/window.hpp"

namespace hearth {
namespace {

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

void Gui::begin_frame(double zoom, const Theme& theme) {
  const double density = window_.framebuffer().pixels_per_unit;
  if (const auto scale = static_cast<float>(window_.content_scale() * zoom / density);
      scale != scale_ || theme != colours) {
    scale_ = scale;
    apply_theme(theme, scale);
  }
  fonts_.update(scale_, static_cast<float>(density));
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

}  // namespace hearth
