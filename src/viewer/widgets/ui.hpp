#pragma once

#include <imgui.h>

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/marks.hpp"
#include "io/numbers.hpp"
#include "scene/colormap.hpp"
#include "scene/value.hpp"
#include "viewer/platform/gui.hpp"
#include "viewer/platform/theme.hpp"

namespace hearth {

inline ImVec2 to_imgui(Pixel pixel) { return {static_cast<float>(pixel.x), static_cast<float>(pixel.y)}; }

struct Button {
  std::string_view name;
  std::string_view icon;
  std::string_view tip;
  bool chosen = false;
  bool enabled = true;
  float width = 0;  // as wide as its text if 0
  enum { beside, above, alone } icon_place = beside;
};

/// A labelled line of a form.
struct Row {
  std::string_view label;
  DisplayUnit unit;
  std::string_view tip;
};

/// Hearth's widgets, on top of Dear ImGui's. Any text is shown as it is, even with "##" or "%" in it. A field changes
/// its value, and returns true, only when the user has finished typing. A number may be typed as arithmetic.
class Ui {
 public:
  /// While it lives, the names of widgets start with its own.
  class [[nodiscard]] Scope {
   public:
    Scope(Ui& ui, std::string_view name);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Ui& ui_;
    std::size_t outer_length_;
  };

  explicit Ui(Gui& gui) : gui_(gui) {}
  void begin_frame(TemperatureUnit unit, std::span<const std::string> chords, bool typing);

  /// A length given for an ordinary screen, on this one.
  [[nodiscard]] float px(float length) const { return length * gui_.scale(); }
  [[nodiscard]] const DisplayUnit& degrees() const { return degrees_; }
  ImTextureID texture_of(std::string_view png_file) { return gui_.texture_of(png_file); }
  /// The width of each of `count` widgets that share what is left of a line.
  [[nodiscard]] static float share(int count);

  void panel(const char* name, const PixelRect& place, const std::function<void()>& contents,
             ImGuiWindowFlags flags = 0);
  void text(std::string_view text, ImU32 colour = colours.text, FontFace face = FontFace::regular);
  void text_right(std::string_view text, ImU32 colour = colours.text, FontFace face = FontFace::regular);
  void paragraph(std::string_view text, ImU32 colour = colours.dim, FontFace face = FontFace::small);
  void heading(std::string_view text);
  /// Text at any place, as on the canvas.
  void draw_text(ImDrawList& list, ImVec2 at, std::string_view text, ImU32 colour, FontFace face, float wrap = 0);
  void draw_centred_text(ImDrawList& list, ImVec2 middle, std::string_view text, ImU32 colour, FontFace face,
                         Orientation orientation = Orientation::level);
  /// For marks on this screen, which draw() then shows.
  [[nodiscard]] Pen pen() const;
  void draw(ImDrawList& list, const std::vector<Mark>& marks);
  [[nodiscard]] static ImVec2 measure(std::string_view text, FontFace face, float wrap = 0);
  /// As much of the end of the text as fits.
  [[nodiscard]] static std::string shortened(std::string_view text, float width, FontFace face);

  bool button(const Button& button);
  bool tab(std::string_view name, bool open, float width);
  bool checkbox(std::string_view label, bool& value, std::string_view tip = {});
  /// A line of a list. `name` tells it from the others, and `aside` stands dimly at its right end.
  bool item(std::string_view name, std::string_view text, bool chosen, std::string_view aside = {},
            FontFace aside_face = FontFace::small);
  /// A box that scrolls. It calls `line` for those in sight, so its cost does not grow with `count`.
  void list(const char* name, float height, std::size_t count, const std::function<void(std::size_t)>& line,
            std::optional<std::size_t> revealed = {});
  [[nodiscard]] static float list_height(std::size_t lines);
  /// Calls `items` while the list is open. Typing then leaves only the items that match, and Enter takes the first.
  void dropdown(const Row& row, std::string_view shown, const std::function<void()>& items, float width = 0);
  [[nodiscard]] bool searching() const { return in_dropdown_ && !search_.empty(); }
  bool choice(const Row& row, int& index, std::span<const std::string_view> options);

  bool text_field(const Row& row, std::string& text);
  bool number(const Row& row, double& number);
  /// Numbers with blanks or semicolons between them.
  bool numbers(const Row& row, std::vector<double>& numbers, std::string_view hint);
  /// An empty field is no number; `hint` says what that means.
  bool number(const Row& row, std::optional<double>& number, std::string_view hint);
  bool count(const Row& row, int& count);
  bool pair(const Row& row, double& x, double& y);
  /// A number, a formula in t, or a table as a scene file spells it. An empty field is no value.
  bool value(const Row& row, std::optional<Value>& value, std::string_view hint = {});

  /// Starts a row: its label, with the cursor where the widget goes.
  void label(std::string_view label);
  /// Gives the widget just made its name, by which a script can find it, and its tooltip.
  void finish(std::string_view name, std::string_view tip = {});
  void redraw_within(double seconds);

  bool enter = false;                // was pressed for this frame
  bool was_typing = false;           // when it began
  std::filesystem::path scene_file;  // a typed path starts at its folder

  // What the frame has gathered.
  std::map<std::string, PixelRect> places;
  std::vector<std::string> complaints;  // about what was typed
  std::optional<double> redraw_delay;

 private:
  std::optional<std::string> typed(std::string_view name, const Row& row, const std::string& current, float width,
                                   std::string_view hint = {});
  void follow_search();
  void show_tip(std::string_view tip);
  bool parse(const Row& row, const std::string& text, double& number);
  bool number_cell(std::string_view name, const Row& row, double& number, float width);

  Gui& gui_;
  DisplayUnit degrees_;
  std::string scope_;
  // The text of the field that is being typed in, in this frame and in the one before.
  std::map<std::string, std::string> unfinished_;
  std::map<std::string, std::string> was_unfinished_;
  bool in_dropdown_ = false;
  std::string search_;
  bool backspace_ = false;
  std::string hovered_;
  double hovered_since_ = 0;
};

}  // namespace hearth
