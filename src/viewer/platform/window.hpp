#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "render/field_view.hpp"
#include "viewer/editor/input.hpp"

struct GLFWwindow;

namespace hearth {

/// A GLFW window with a current OpenGL 3.3 context, and what the user does in it. There is one at a time.
class Window {
 public:
  /// Hidden until show(). Throws NoDisplayError.
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() = default;

  /// Call once Dear ImGui has installed its callbacks. Keys then reach it through take_input().
  void show();
  void set_title(const std::string& title);
  void swap_buffers();

  /// Sleeps until the user acts or wake() is called, or for at most `seconds`.
  static void wait(std::optional<double> seconds);
  /// For any thread.
  static void wake();
  Input take_input();
  [[nodiscard]] bool has_input() const;
  /// How many clicks, notches of the wheel and keys other than modifiers take_input() has passed on to their end.
  [[nodiscard]] long finished_inputs() const { return finished_inputs_; }

  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
  [[nodiscard]] Framebuffer framebuffer() const;
  [[nodiscard]] bool hovered() const;
  [[nodiscard]] bool minimised() const;
  /// The desktop's scale, or HEARTH_SCALE, in framebuffer pixels to a pixel of an ordinary screen.
  [[nodiscard]] double content_scale() const;
  [[nodiscard]] static double refresh_rate();

 private:
  struct Library {
    Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();
  };

  /// A key as GLFW reports it, or a typed character.
  struct KeyEvent {
    unsigned character = 0;
    int key = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
  };

  static Window& of(GLFWwindow* window);
  void listen_to_pointer();
  void add(PointerEvent event);

  Library library_;
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  std::string title_;
  Input input_;
  Pixel pointer_;
  std::deque<KeyEvent> keys_;
  int last_pressed_ = -1;
  long finished_inputs_ = 0;
};

}  // namespace hearth
