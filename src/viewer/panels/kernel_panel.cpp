#include <fmt/core.h>

#include <cmath>

#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

void remember_rate(App& app) {
  const RunState& progress = app.workspace.progress();
  PanelState& panels = app.panels;
  if (std::exchange(panels.rated_grid, progress.grid) != progress.grid) panels.kernel_rates.clear();
  if (app.workspace.speed().mode == Speed::Mode::flat_out && progress.cells_per_second > 0) {
    panels.kernel_rates[progress.launch.kernel] = progress.cells_per_second;
  }
}

void block_form(App& app, Ui& ui) {
  const KernelChoice& chosen = app.workspace.kernel();
  const Extent block = chosen.block.value_or(app.workspace.progress().launch.block);
  double x = block.x;
  double y = block.y;
  if (!ui.pair({"Block", {}, "Threads across and up"}, x, y)) return;
  const auto whole = [](double threads) { return threads == std::floor(threads) && threads >= 1 && threads <= 1e6; };
  if (!whole(x) || !whole(y)) {
    ui.complaints.emplace_back("Block: each side is a whole number of threads, from 1 to a million");
    return;
  }
  const KernelChoice choice{chosen.name, Extent{static_cast<int>(x), static_cast<int>(y)}};
  app.defer([&app, choice] { app.workspace.choose_kernel(choice); });
}

void launch_facts(Ui& ui, const RunState& progress) {
  const auto fact = [&](std::string_view name, const std::string& value, std::string_view tip) {
    ui.text(name, colours.dim);
    ui.finish(name, tip);
    ImGui::SameLine();
    ui.text_right(value);
  };
  const LaunchReport& launch = progress.launch;
  const Ui::Scope scope(ui, "Launch");
  ui.heading("Launch");
  fact("Kernel", launch.kernel, "The one that runs, which is not the chosen one if that cannot step this scene");
  fact("Steps a pass", std::to_string(launch.steps_per_pass), "Time steps for each trip through memory");
  if (launch.registers > 0) {
    fact("Block", fmt::format("{} × {} threads", launch.block.x, launch.block.y), "Threads that share memory");
    fact("Grid", fmt::format("{} × {} blocks", launch.grid.x, launch.grid.y), "Blocks in one launch");
    fact("Registers", std::to_string(launch.registers), "For each thread");
    fact("Shared memory", grouped(static_cast<long long>(launch.shared_bytes)) + " bytes", "For each block");
    fact("Occupancy", fmt::format("{:.0f}%", 100 * launch.occupancy), "Resident warps, of the most that fit");
  }
  fact("Rate", rate_text(progress.cells_per_second), "Billions of cell updates a second");
}

}  // namespace

void kernel_panel(App& app, Ui& ui) {
  remember_rate(app);
  const RunState& progress = app.workspace.progress();
  ui.paragraph("Every kernel gives the same answer. Run flat out and switch between them to compare their speed.");
  command_button(app, ui, {.name = "As fast as possible", .icon = icons::play, .width = Ui::share(1)});

  ui.heading("Kernel");
  const KernelInfo* chosen = nullptr;
  for (const KernelInfo& kernel : progress.kernels) {
    const Ui::Scope scope(ui, "Kernel");
    const std::string name(kernel.name);
    if (name == app.workspace.kernel().name) chosen = &kernel;
    const auto rate = app.panels.kernel_rates.find(name);
    if (ui.item(name, name, chosen == &kernel, rate == app.panels.kernel_rates.end() ? "" : rate_text(rate->second))) {
      app.defer([&app, name] { app.workspace.choose_kernel({name}); });
    }
  }
  if (chosen) ui.paragraph(chosen->summary);
  if (chosen && chosen->takes_block) block_form(app, ui);
  if (!progress.refused_kernel.empty()) ui.paragraph(progress.refused_kernel, colours.error);
  launch_facts(ui, progress);
}

}  // namespace hearth
