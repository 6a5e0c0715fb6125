#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "scene/error.hpp"
#include "scene/text.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/editor/import_export.hpp"
#include "viewer/widgets/ui.hpp"

namespace hearth {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() {
  const char* home = std::getenv("HOME");
  return home ? home : "/";
}

class FileBrowser {
 public:
  FileBrowser(FileRequest request, const fs::path& folder)
      : request_(std::move(request)), writes_(!request_.name.empty()), name_(request_.name) {
    enter(folder.empty() ? "." : folder);
  }

  void operator()(App& app, Ui& ui) {
    show_folder(ui);
    const bool double_clicked = show_entries(ui);
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    ui.text_field({"Name", {}, "A file in this folder, or any path"}, name_);
    if (writes_ && request_.endings.size() > 1) show_formats(ui);

    // Enter on a folder's name opens that folder.
    std::error_code absent;
    const bool names_folder = !name_.empty() && fs::is_directory(typed_path(), absent);
    if (names_folder) {
      enter(typed_path());
      name_ = request_.name;
      wants_focus_ = true;
    }
    answer_buttons(app, ui, {{request_.verb, choice(app)}, {"Cancel"}}, double_clicked || (ui.enter && !names_folder));
  }

 private:
  struct Entry {
    bool is_file;
    std::string order;
    std::string name;
  };

  [[nodiscard]] bool accepts(const fs::path& path) const {
    return std::ranges::any_of(request_.endings, [&](const std::string& ending) { return has_ending(path, ending); });
  }

  [[nodiscard]] fs::path typed_path() const {
    return name_.starts_with("~/") ? home_folder() / name_.substr(2) : folder_ / name_;
  }

  void enter(const fs::path& folder) {
    folder_ = resolved(folder);
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator next(folder_, error), end; next != end; next.increment(error)) {
      std::error_code broken_link;
      const bool is_file = !next->is_directory(broken_link);
      const std::string name = next->path().filename();
      if (!name.starts_with('.') && (!is_file || accepts(name))) entries_.push_back({is_file, lower_case(name), name});
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::tie(entry.is_file, entry.order); });
    problem_ = error ? error.message() : "";
  }

  void show_folder(Ui& ui) {
    if (ui.button({.name = "Up", .icon = icons::up, .tip = "The folder above"})) enter(folder_.parent_path());
    ImGui::SameLine();
    if (ui.button({.name = "Home", .icon = icons::home, .tip = "Your home folder"})) enter(home_folder());
    ImGui::SameLine();
    ui.text(Ui::shortened(folder_.string(), Ui::share(1), FontFace::regular), colours.dim);
  }

  bool show_entries(Ui& ui) {
    bool double_clicked = false;
    std::optional<fs::path> opened;
    // One click opens a folder, so the second of a double click would open whichever has taken its place.
    if (ImGui::IsMouseClicked(0)) second_click_ = ImGui::IsMouseDoubleClicked(0);
    ui.list("Files", ui.px(300), entries_.size(), [&](std::size_t i) {
      const Entry& entry = entries_[i];
      const std::string shown = fmt::format("{}  {}", entry.is_file ? icons::file : icons::folder, entry.name);
      if (ui.item(entry.name, shown, entry.is_file && entry.name == name_) && !second_click_) {
        if (entry.is_file) name_ = entry.name;
        if (!entry.is_file) opened = folder_ / entry.name;
      }
      double_clicked |= entry.name == name_ && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
    });
    if (!problem_.empty()) ui.paragraph("This folder cannot be read: " + problem_, colours.error);
    if (opened) enter(*opened);
    return double_clicked;
  }

  void show_formats(Ui& ui) {
    ui.label("Format");
    for (const std::string& ending : request_.endings) {
      if (&ending != request_.endings.data()) ImGui::SameLine();
      if (ui.button({.name = ending, .chosen = has_ending(name_, ending)})) {
        name_ = fs::path(name_).replace_extension(ending);
      }
    }
  }

  [[nodiscard]] Action choice(App& app) const {
    fs::path path = typed_path();
    if (writes_ && !accepts(path)) path += request_.endings.front();
    return [&app, path, named = !name_.empty(), writes = writes_, chosen = request_.chosen] {
      if (!named) throw InputError("Choose a file, or type its name.");
      if (!writes && !fs::exists(path)) throw InputError(fmt::format("There is no file {}.", path.string()));
      app.folder = path.parent_path();
      if (!writes || !fs::exists(path)) return chosen(path);
      ask(app, "Replace the file?", fmt::format("{} exists already.", path.string()),
          {{"Replace", [chosen, path] { chosen(path); }}, {"Cancel"}});
    };
  }

  FileRequest request_;
  bool writes_;
  std::string name_;
  fs::path folder_;
  std::vector<Entry> entries_;
  std::string problem_;
  bool wants_focus_ = true;
  bool second_click_ = false;
};

}  // namespace

void browse(App& app, FileRequest request) {
  std::string title = request.title;
  app.dialog = {std::move(title), 620, FileBrowser(std::move(request), app.folder)};
}

}  // namespace hearth
