#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/summaries.hpp"
#include "viewer/editor/scene_edits.hpp"
#include "viewer/panels/panels.hpp"

namespace hearth {
namespace {

struct Column {
  std::string_view title;
  float width;
};

/// A heading whose columns are numbers, set to the right.
void table(Ui& ui, std::string_view title, std::initializer_list<Column> columns, std::size_t rows,
           const std::function<void(std::size_t)>& row) {
  const Ui::Scope scope(ui, title);
  if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y) ImGui::Spacing();
  if (!ImGui::BeginTable("table", static_cast<int>(columns.size()) + 1)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  for (const Column& column : columns) {
    ImGui::TableSetupColumn(nullptr, ImGuiTableColumnFlags_WidthFixed, ui.px(column.width));
  }
  ImGui::TableNextColumn();
  ui.text(title, colours.text, FontFace::bold);
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    ui.text_right(column.title, colours.dim);
  }
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::TableNextRow();
      ImGui::TableNextColumn();
      row(i);
    }
  }
  ImGui::EndTable();
}

void name_cell(Ui& ui, std::string_view name, ImU32 colour = colours.text) {
  ui.text(name, colour);
  if (Ui::measure(name, FontFace::regular).x > ImGui::GetContentRegionAvail().x) ui.finish(name, name);
}

void number_cell(Ui& ui, std::string_view text, ImU32 colour = colours.text) {
  ImGui::TableNextColumn();
  ui.text_right(text, colour);
}

void temperatures(Ui& ui, const Readings& readings) {
  const std::string title = fmt::format("Regions, {}", ui.degrees().symbol);
  table(ui, title, {{"min", 50}, {"mean", 50}, {"max", 50}}, readings.regions.size() + 1, [&](std::size_t row) {
    const Statistics& found = row == 0 ? readings.temperature : readings.regions[row - 1].value;
    name_cell(ui, row == 0 ? "whole body" : std::string_view(readings.regions[row - 1].name),
              row == 0 ? colours.dim : colours.text);
    for (const double value : {found.min, found.mean, found.max}) {
      number_cell(ui, ui.degrees().bare(value, std::abs(ui.degrees().shown(value)) < 1000 ? 2 : 0));
    }
  });
  std::vector<Named<double>> melted;
  if (readings.temperature.melted) melted.push_back({"whole body", *readings.temperature.melted});
  for (const auto& [name, found] : readings.regions) {
    if (found.melted) melted.push_back({name, *found.melted});
  }
  if (melted.empty()) return;
  table(ui, "Melted", {{"of the volume", 100}}, melted.size(), [&](std::size_t row) {
    name_cell(ui, melted[row].name, row == 0 ? colours.dim : colours.text);
    number_cell(ui, fmt::format("{:.1f}%", 100 * melted[row].value));
  });
}

void peaks(Ui& ui, const RunRecord& record) {
  const std::vector<Named<Peak>> all = record.peaks("whole body");
  table(ui, "Peaks", {{ui.degrees().symbol, 54}, {"at", 80}}, all.size(), [&](std::size_t row) {
    const auto& [name, peak] = all[row];
    name_cell(ui, name, row == 0 ? colours.dim : colours.text);
    number_cell(ui, ui.degrees().bare(peak.temperature));
    number_cell(ui, std::isnan(peak.time) ? "" : duration_text(peak.time), colours.dim);
  });
  const std::string since = "since " + duration_text(record.from);
  table(ui, "Energy", {{since, 110}}, record.energy.size(), [&](std::size_t row) {
    name_cell(ui, record.energy[row].name);
    number_cell(ui, with_prefix(record.energy[row].value, "J"));
  });
}

void heat_flows(Ui& ui, const Readings& readings, const Domain& domain) {
  const std::vector<Named<HeatFlow>> flows = all_heat_flows(readings);
  table(ui, "Heat flow", {{"into the body", 100}}, flows.size() + 1, [&](std::size_t row) {
    if (row == flows.size()) {
      name_cell(ui, "balance", colours.dim);
      // Beside the flows, what rounding leaves of their sum would only be noise.
      number_cell(
          ui, with_prefix(std::abs(readings.imbalance) < 5e-5 && readings.imbalance != 0 ? 0 : readings.net_watts, "W"),
          colours.dim);
      return ui.finish("balance", "The sum of the flows (W). It warms the body, and is 0 in equilibrium");
    }
    const HeatFlow& flow = flows[row].value;
    name_cell(ui, flows[row].name);
    number_cell(ui, with_prefix(flow.watts, "W"), flow.depends_on_grid ? colours.warning : colours.text);
  });
  const bool is_ring = domain.geometry == Geometry::axisymmetric;
  if (!domain.thickness && !domain.depth)
    ui.paragraph(is_ring ? "For the whole ring about the axis." : "For each metre of depth.");
  if (std::ranges::any_of(flows, [](const auto& flow) { return flow.value.depends_on_grid; })) {
    ui.paragraph("Yellow: two held temperatures meet here, so this flow grows as the grid is refined.");
  }
}

void means(Ui& ui, const MeanReadings& mean) {
  const std::size_t probes = mean.probes.size();
  const std::string since = "since " + duration_text(mean.from);
  table(ui, "Means", {{since, 110}}, probes + mean.heat_flows.size(), [&](std::size_t row) {
    const auto& [name, value] = row < probes ? mean.probes[row] : mean.heat_flows[row - probes];
    name_cell(ui, name);
    number_cell(ui, row < probes ? ui.degrees().text(value) : with_prefix(value, "W"));
  });
}

void extreme_line(App& app, Ui& ui, const Named<SurfaceExtremes>& surface, bool lowest) {
  const Point3 at = lowest ? surface.value.min_at : surface.value.max_at;
  const std::string_view which = lowest ? "lowest" : "highest";
  const std::string name = fmt::format("{} {}", surface.name, which);
  {
    const Ui::Scope scope(ui, name);
    ImGui::Selectable("##line", false, ImGuiSelectableFlags_SpanAllColumns);
  }
  if (ImGui::IsItemHovered()) app.panels.highlighted = at;
  ImGui::SameLine();
  ui.text(which, colours.dim);
  ui.finish(name);
  number_cell(ui, ui.degrees().bare(lowest ? surface.value.min : surface.value.max));
  number_cell(ui, fmt::format("{}, {}{}", brief(at.x), brief(at.y), surface.value.axes == 3 ? ", " + brief(at.z) : ""),
              colours.dim);
}

void surfaces(App& app, Ui& ui, const Readings& readings) {
  enum class Line { level, name, lowest, highest };
  std::vector<std::pair<const Named<SurfaceExtremes>*, Line>> lines;
  for (const auto& surface : readings.surfaces) {
    if (std::isnan(surface.value.min)) continue;  // erased or covered
    if (surface.value.min == surface.value.max) {
      lines.emplace_back(&surface, Line::level);
    } else {
      for (const Line line : {Line::name, Line::lowest, Line::highest}) lines.emplace_back(&surface, line);
    }
  }

  if (lines.empty()) return;
  const std::string place = fmt::format("at, {}", app.length_unit().symbol);
  table(ui, "Surfaces", {{ui.degrees().symbol, 54}, {place, app.scene().domain.depth ? 130.0F : 92.0F}}, lines.size(),
        [&](std::size_t row) {
          const auto [surface, line] = lines[row];
          if (line == Line::lowest || line == Line::highest)
            return extreme_line(app, ui, *surface, line == Line::lowest);
          name_cell(ui, surface->name);
          if (line == Line::name) return;
          number_cell(ui, ui.degrees().bare(surface->value.min));
          number_cell(ui, "all over", colours.dim);
        });
  if (std::ranges::any_of(lines, [](const auto& line) { return line.second == Line::lowest; })) {
    ui.paragraph("Point at a line to see its place.");
  }
}

void probe_line(App& app, Ui& ui, std::size_t index, double temperature) {
  const Ui::Scope scope(ui, std::to_string(index));
  const Probe& probe = app.scene().probes[index];
  const bool open = app.tools.selection.probe() == index;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::Indent(ui.px(16));
  if (ui.item("Probe", probe.name, open, ui.degrees().text(temperature), FontFace::regular)) {
    app.defer([&app, open, index] { app.tools.selection = open ? Selection() : Selection::of_probe(index); });
  }
  ImGui::Unindent(ui.px(16));
  ImGui::GetWindowDrawList()->AddCircleFilled({at.x + ui.px(5), at.y + ui.px(8)}, ui.px(4), colours.of_probe(index));
  if (!open) return;

  Probe edited = probe;
  bool changed = ui.text_field({"Name", {}, "Of its curve and its column"}, edited.name);
  changed |= ui.pair({"At", app.length_unit(), "Its x and y"}, edited.at.x, edited.at.y);
  if (edited.z) changed |= ui.number({"At z", app.length_unit(), "Its depth"}, *edited.z);
  if (changed) app.edit([index, edited](Scene& scene) { replace_probe(scene, index, edited); });
  thermostats_panel(app, ui, probe.name);
  ui.label("");
  command_button(app, ui, {.name = "Delete"});
}

void probe_list(App& app, Ui& ui, const Measurements& measured) {
  const Ui::Scope scope(ui, "Probes");
  const std::vector<Probe>& probes = app.scene().probes;
  ui.heading("Probes");
  if (probes.empty()) ui.paragraph("Click with the Probe tool to follow the temperature at a point.");
  const std::size_t listed = std::min(probes.size(), most_curves);
  for (std::size_t i = 0; i < listed; ++i) probe_line(app, ui, i, measured.samples->probe(probes[i].name));
  if (listed < probes.size()) {
    ui.paragraph(fmt::format("{} more are in the exported readings.", probes.size() - listed));
  }
}

/// "Line 12: ...", since the panel has no room for a path.
std::string without_file(const std::string& warning, const std::filesystem::path& file) {
  const std::string name = file.filename().string() + ":";
  const std::size_t at = file.empty() ? std::string::npos : warning.find(name);
  return at == std::string::npos ? warning : "Line " + warning.substr(at + name.size());
}

}  // namespace

void measure_panel(App& app, Ui& ui) {
  const Measurements& measured = app.workspace.progress().measured;
  const Readings& readings = *measured.readings;
  probe_list(app, ui, measured);
  temperatures(ui, readings);
  heat_flows(ui, readings, app.scene().domain);
  if (readings.mean) means(ui, *readings.mean);
  if (readings.record) peaks(ui, *readings.record);
  surfaces(app, ui, readings);
  junction_panel(app, ui);
  ImGui::Spacing();
  command_button(app, ui, {.name = "Export readings…"});
  accuracy_panel(app, ui);

  constexpr std::size_t most_warnings = 6;
  const std::vector<std::string>& warnings = *measured.warnings;
  if (!warnings.empty() || !readings.doubts.empty()) ui.heading("Warnings");
  for (const std::string& doubt : readings.doubts) ui.paragraph(doubt, colours.warning);
  for (std::size_t i = 0; i < std::min(warnings.size(), most_warnings); ++i) {
    ui.paragraph(without_file(warnings[i], app.workspace.file()), colours.warning);
  }
  if (warnings.size() > most_warnings) ui.paragraph(fmt::format("And {} more.", warnings.size() - most_warnings));
}

}  // namespace hearth
