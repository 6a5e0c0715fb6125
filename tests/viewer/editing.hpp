#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "viewer/editor/commands.hpp"

namespace hearth {

using Event = PointerEvent::Kind;

inline Scene plate() {
  return {.domain = {.unit = Unit::mm, .width = 100, .height = 50, .cells = 50, .material = "steel"}};
}

class Editing : public testing::Test {
 protected:
  Editing() {
    app.workspace.pause(true);
    app.camera.lay_out({{0, 0}, {1000, 500}}, {{0, 0}, {1000, 500}}, 100, 50);
  }

  void send(Event kind, Point at) {
    app.tools.handle({.kind = kind, .at = app.camera.to_window(at), .button = button, .shift = shift}, true);
    app.tools.flush();
  }
  void drag(const std::vector<Point>& path) {
    send(Event::press, path.front());
    for (const Point& point : path) send(Event::move, point);
    send(Event::release, path.back());
  }
  void run(std::string_view name) {
    const auto command = std::ranges::find(commands, name, &Command::name);
    ASSERT_NE(command, commands.end()) << name;
    invoke(app, *command);
    app.run_deferred();
  }
  [[nodiscard]] const Region& top() const { return *app.scene().regions.back(); }

  PointerEvent::Button button{};
  bool shift = false;
  std::vector<Command> commands = editor_commands();
  App app{plate(), {}, {.backend = BackendChoice::cpu}};
};

}  // namespace hearth
