#include <fmt/core.h>

#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

constexpr double share = 0.01;  // ISO 10211's rule
constexpr std::size_t most_listed = 32;

void list_errors(Ui& ui, const std::vector<Named<double>>& errors, const DisplayUnit& unit) {
  for (const auto& [name, error] : std::span(errors).first(std::min(errors.size(), most_listed))) {
    if (std::isnan(error)) continue;
    ui.label(name);
    ui.text(fmt::format("± {} {}", brief(error * unit.factor, 2), unit.symbol));
  }
}

}  // namespace

void accuracy_panel(App& app, Ui& ui) {
  const Ui::Scope scope(ui, "Accuracy");
  ui.heading("Accuracy");
  const int cells = app.scene().domain.cells;
  if (app.refinement.is_under_way()) {
    ui.paragraph(fmt::format("Solving with {} cells across…", cells));
    if (ui.button({.name = "Stop refining"})) app.defer([&app] { app.refinement.stop(); });
  } else if (const GridStudy* study = app.refinement.result()) {
    ui.paragraph(fmt::format("Settled to {:g}% with {} cells across. The grid's error is about:", 100 * share, cells));
    if (const std::optional<GridError> error = study->error()) {
      list_errors(ui, error->probes, ui.degrees());
      list_errors(ui, error->heat_flows, {"W"});
    }
    for (const std::string& doubt : study->doubts()) ui.paragraph(doubt, colours.warning);
  } else if (ui.button({.name = "Refine until settled",
                        .tip = "Doubles the cells in Equilibrium until the readings move by under 1%"})) {
    app.defer([&app] {
      app.tools.abandon_gesture();
      app.refinement.start(app.workspace, share);
    });
  }
}

}  // namespace hearth
