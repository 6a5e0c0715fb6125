#include "viewer/platform/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/core.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "io/numbers.hpp"
#include "viewer/platform/display_report.hpp"

namespace hearth {
namespace {

[[noreturn]] void fail(std::string_view what) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  throw NoDisplayError(fmt::format("{} ({})", what, cause ? cause : "no cause given"));
}

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else  // GLFW 3.3 is built for one platform
  return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// One that is not ASCII, as on a Cyrillic or Greek layout, stands for what an American keyboard has on its key.
std::string character_chord(unsigned character, int key) {
  if (character >= 128) character = key;
  if (character == ' ') return "Space";
  return character < 128 ? std::string(1, static_cast<char>(std::toupper(character))) : "";
}

/// Letters go by what is printed on the key, so Ctrl+Z is right on any layout. Without Ctrl they come as characters.
std::string key_chord(int key, int scancode, int modifiers) {
  if (key == GLFW_KEY_ESCAPE) return "Esc";
  if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER) return "Enter";
  if (key == GLFW_KEY_DELETE) return "Delete";
  if (key == GLFW_KEY_BACKSPACE) return "Backspace";
  if (key == GLFW_KEY_HOME) return "Home";
  if (key >= GLFW_KEY_RIGHT && key <= GLFW_KEY_UP) {
    return fmt::format("{}{}", (modifiers & GLFW_MOD_SHIFT) ? "Shift+" : "",
                       std::array{"Right", "Left", "Down", "Up"}.at(key - GLFW_KEY_RIGHT));
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("F{}", key - GLFW_KEY_F1 + 1);
  if (!(modifiers & GLFW_MOD_CONTROL)) return "";
  const char* printed = glfwGetKeyName(key, scancode);
  return ((modifiers & GLFW_MOD_SHIFT) ? "Ctrl+Shift+" : "Ctrl+") +
         character_chord(printed ? static_cast<unsigned char>(printed[0]) : key, key);
}

/// From 1.87 on, Dear ImGui spreads fast typing over several frames, and a later Enter must not overtake it.
bool gui_has_keys_queued() {
#if IMGUI_VERSION_NUM >= 18700
  return std::ranges::any_of(GImGui->InputEventsQueue, [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key || event.Type == ImGuiInputEventType_Text;
  });
#else
  return false;
#endif
}

}  // namespace

Window::Library::Library() {
  if (!glfwInit()) fail("there is no display to open a window on");
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window() : window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "hearth");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "hearth");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "hearth");
#endif
  for (const int api : {GLFW_NATIVE_CONTEXT_API, GLFW_EGL_CONTEXT_API}) {  // not every X server has GLX
    glfwWindowHint(GLFW_CONTEXT_CREATION_API, api);
    window_.reset(glfwCreateWindow(1280, 720, "Hearth", nullptr, nullptr));
    if (window_) break;
  }
  if (!window_) fail("the display has no OpenGL 3.3");
  glfwMakeContextCurrent(handle());
  // Wayland never tears, and a swap that waits for it never returns while the window is hidden (glfw/glfw#1350).
  glfwSwapInterval(on_wayland() ? 0 : 1);
  glfwSetWindowUserPointer(handle(), this);
  listen_to_pointer();
}

Window& Window::of(GLFWwindow* window) { return *static_cast<Window*>(glfwGetWindowUserPointer(window)); }

void Window::listen_to_pointer() {
  using Event = PointerEvent::Kind;
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    of(window).pointer_ = {x, y};
    of(window).add({.kind = Event::move});
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    of(window).add({.kind = action == GLFW_PRESS ? Event::press : Event::release,
                    .button = static_cast<PointerEvent::Button>(button)});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double /*x*/, double y) {
    of(window).add({.kind = Event::scroll, .scroll = y});
  });
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    of(window).input_.dropped.assign(paths, paths + count);
  });
  glfwSetWindowCloseCallback(handle(), [](GLFWwindow* window) { of(window).input_.close = true; });
}

void Window::add(PointerEvent event) {
  event.at = pointer_;
  event.shift = glfwGetKey(handle(), GLFW_KEY_LEFT_SHIFT) || glfwGetKey(handle(), GLFW_KEY_RIGHT_SHIFT);
  input_.pointer.push_back(event);
}

void Window::show() {
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    of(window).keys_.push_back({0, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(handle(),
                      [](GLFWwindow* window, unsigned character) { of(window).keys_.push_back({character}); });

  const double scale = content_scale() / framebuffer().pixels_per_unit;
  int room_width = 0;
  int room_height = 0;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_width, &room_height);
  }
  const auto fitted = [&](double size, int room) {
    return room > 0 ? std::min<int>(size * scale, room) : size * scale;
  };
  glfwSetWindowSize(handle(), fitted(1400, room_width), fitted(860, room_height));
  glfwShowWindow(handle());
  glfwGetCursorPos(handle(), &pointer_.x, &pointer_.y);
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

void Window::swap_buffers() { glfwSwapBuffers(handle()); }

void Window::wait(std::optional<double> seconds) {
  if (!seconds) return glfwWaitEvents();
  if (*seconds > 0) return glfwWaitEventsTimeout(*seconds);
  glfwPollEvents();
}

void Window::wake() { glfwPostEmptyEvent(); }

bool Window::has_input() const {
  return !keys_.empty() || gui_has_keys_queued() || !input_.pointer.empty() || !input_.dropped.empty() || input_.close;
}

Input Window::take_input() {
  Input input = std::exchange(input_, {});
  finished_inputs_ += std::ranges::count_if(input.pointer, [](const PointerEvent& event) {
    return event.kind == PointerEvent::Kind::release || event.kind == PointerEvent::Kind::scroll;
  });

  if (gui_has_keys_queued()) return input;

  // Dear ImGui 1.86 sees only which keys are down at each frame, and would miss Enter or Tab pressed within one. So a
  // key that types nothing waits for a frame of its own.
  for (bool first = true; !keys_.empty(); first = false) {
    const KeyEvent event = keys_.front();
    const bool acts = event.key >= GLFW_KEY_ESCAPE || (event.modifiers & GLFW_MOD_CONTROL);
    if (acts && !first) break;
    keys_.pop_front();
    if (event.character != 0) {
      ImGui_ImplGlfw_CharCallback(handle(), event.character);
      input.chords.push_back(character_chord(event.character, last_pressed_));
      continue;
    }
    ImGui_ImplGlfw_KeyCallback(handle(), event.key, event.scancode, event.action, event.modifiers);
    if (event.action == GLFW_RELEASE) {
      if (event.key < GLFW_KEY_LEFT_SHIFT) ++finished_inputs_;
    } else {
      last_pressed_ = event.key;
      input.chords.push_back(key_chord(event.key, event.scancode, event.modifiers));
    }
    if (acts) break;
  }
  std::erase(input.chords, "");
  return input;
}

Framebuffer Window::framebuffer() const {
  Framebuffer framebuffer;
  int window_width = 0;
  glfwGetFramebufferSize(handle(), &framebuffer.width, &framebuffer.height);
  glfwGetWindowSize(handle(), &window_width, nullptr);
  if (window_width > 0) framebuffer.pixels_per_unit = static_cast<double>(framebuffer.width) / window_width;
  return framebuffer;
}

bool Window::hovered() const { return glfwGetWindowAttrib(handle(), GLFW_HOVERED) != 0; }

bool Window::minimised() const {
  const Framebuffer size = framebuffer();
  return size.width == 0 || size.height == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) ||
         !glfwGetWindowAttrib(handle(), GLFW_VISIBLE);
}

double Window::content_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  const char* chosen = std::getenv("HEARTH_SCALE");
  return std::clamp(parse_number(chosen ? chosen : "").value_or(scale), 0.5, 4.0);
}

double Window::refresh_rate() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
  return std::max(mode ? mode->refreshRate : 0, 60);
}

}  // namespace hearth
