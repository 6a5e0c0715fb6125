#pragma once

#include <string>

#include "viewer/dialogs/menus.hpp"
#include "viewer/widgets/ui.hpp"

// The parts of the window. Each fills the Dear ImGui window that its caller has begun.

namespace hearth {

/// What the window knows and the app does not.
struct DisplayStatus {
  std::string path;  // as FieldDisplay::path()
  double frame_seconds = 0;
};

void menu_bar(App& app, Ui& ui);
void toolbar(App& app, Ui& ui);
/// In its place, while presenting.
void presentation_bar(App& app, Ui& ui);
/// Of either.
int toolbar_rows(const App& app, const Ui& ui);
void status_bar(const App& app, Ui& ui, const DisplayStatus& status);
/// The button of the command that `look` names. `label` replaces that name on it.
void command_button(App& app, Ui& ui, Button look, std::string_view label = {});

// On the left, what changes the scene.
void draw_panel(App& app, Ui& ui);
void layers_panel(App& app, Ui& ui);  // under the paint, in three dimensions
bool depths_form(Ui& ui, const App& app, std::string_view label, Interval& depths);
void regions_panel(App& app, Ui& ui);
void domain_panel(App& app, Ui& ui);
void edges_panel(App& app, Ui& ui);
void materials_panel(App& app, Ui& ui);
void contacts_panel(App& app, Ui& ui);  // under the materials

// On the right, what measures and shows it.
void measure_panel(App& app, Ui& ui);
void thermostats_panel(App& app, Ui& ui, const std::string& probe);  // under that probe
void junction_panel(App& app, Ui& ui);                               // under the readings
void accuracy_panel(App& app, Ui& ui);                               // likewise
void view_panel(App& app, Ui& ui);
void kernel_panel(App& app, Ui& ui);

// Under the canvas.
void slice_bar(App& app, Ui& ui);
void curves_panel(App& app, Ui& ui);
void profile_panel(App& app, Ui& ui);

/// Notices, and whatever stops the solver, in a window of their own at the foot of the canvas.
void show_notices(App& app, Ui& ui);

/// Draws all of the above and the dialog, and gives the camera what is left between them.
void lay_out_window(App& app, Ui& ui, const DisplayStatus& status);

}  // namespace hearth
