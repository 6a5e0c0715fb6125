#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/editor/app.hpp"

namespace hearth {

/// Draws App::dialog, if there is one. The functions below set it, and run as deferred actions.
void show_dialog(App& app, Ui& ui);

struct Answer {
  std::string label;
  Action action = [] {};
};

/// A dialog's last line. Each button closes the dialog, unless its action throws. `enter` presses the first.
void answer_buttons(App& app, Ui& ui, const std::vector<Answer>& answers, bool enter);

void ask(App& app, std::string title, std::string question, std::vector<Answer> answers);
void ask_for_new_scene(App& app);
void ask_for_copies(App& app);
/// Whether the lengths or the numbers are to stay.
void ask_about_unit(App& app, Unit unit);
void open_gallery(App& app);
void open_shortcuts(App& app);

struct FileRequest {
  std::string title;
  std::string verb;
  std::vector<std::string> endings;
  std::string name;  // suggested for a file to write; empty to read one
  std::function<void(const std::filesystem::path&)> chosen;
};

/// The file browser. It stays open, with the error, if `chosen` throws.
void browse(App& app, FileRequest request);

}  // namespace hearth
