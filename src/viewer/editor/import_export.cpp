#include "viewer/editor/import_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "geometry/shapes.hpp"
#include "io/csv_table.hpp"
#include "io/import.hpp"
#include "io/python_import.hpp"
#include "io/summaries.hpp"
#include "measure/junction.hpp"
#include "scene/error.hpp"
#include "scene/mask.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"
#include "viewer/editor/pictures.hpp"

namespace hearth {

namespace fs = std::filesystem;

namespace {

bool is_white_on_clear(const fs::path& picture) {
  const auto has = [&](bool light, int value) {
    return std::ranges::count(read_image(picture, light).mask->dark, value) > 0;
  };
  return !has(false, 1) && has(true, 0);
}

Opened opened_from(Imported imported, const fs::path& floorplan = {}) {
  imported.notes.insert(imported.notes.begin(), imported.warnings.begin(), imported.warnings.end());
  return {std::move(imported.scene), {}, floorplan, std::move(imported.notes)};
}

}  // namespace

Opened open_files(std::span<const fs::path> paths, const fs::path& last_floorplan) {
  // A board's files may be dropped all together. Its job file leads to the rest.
  const auto job = std::ranges::find_if(paths, [](const fs::path& path) { return has_ending(path, ".gbrjob"); });
  if (job != paths.end() || (paths.size() == 1 && is_imported_by_python(paths.front())))
    return opened_from(import_file(job == paths.end() ? paths.front() : *job));

  fs::path main;
  ImportOptions options;
  for (const fs::path& path : paths) {
    if (has_ending(path, ".config") && !options.package) options.package.emplace();
    fs::path& slot = has_ending(path, ".ptrace")      ? options.power
                     : has_ending(path, ".config")    ? *options.package
                     : has_ending(path, ".materials") ? options.materials
                                                      : main;
    if (!slot.empty())
      throw InputError("Open one file at a time, or a floorplan together with its power trace and config.");
    slot = path;
  }
  if (main.empty()) main = last_floorplan;
  const bool is_floorplan = has_ending(main, ".flp") || has_ending(main, ".lcf");
  if (!options.power.empty() && !is_floorplan) {
    throw InputError(
        fmt::format("{} is a power trace. Open its floorplan (.flp) first.", options.power.filename().string()));
  }

  if (has_ending(main, ".toml")) return {.scene = load_scene(fs::absolute(main)), .file = fs::absolute(main)};
  if (!is_floorplan && !has_ending(main, ".png")) {
    throw InputError(
        fmt::format("Hearth opens .toml, .flp, .lcf, .ptrace, .config, .png and .dxf files, and a board's folder, .zip "
                    "or .gbrjob, not {}.",
                    (main.empty() ? paths.front() : main).filename().string()));
  }
  options.invert = !is_floorplan && is_white_on_clear(main);
  return opened_from(import_file(main, options), is_floorplan ? main : fs::path());
}

Image fitted_picture(const fs::path& path, const Domain& domain) {
  Image image = read_image(path, is_white_on_clear(path));
  const double pixel = std::min(domain.width / image.mask->width, domain.height / image.mask->height);
  const auto edge = [&](double side, int pixels) { return round_to_digits((side + pixels * pixel) / 2, 6); };
  image.rect = Rect{edge(domain.width, -image.mask->width), edge(domain.height, -image.mask->height),
                    edge(domain.width, image.mask->width), edge(domain.height, image.mask->height)};
  return image;
}

void save_curves(const Workspace& workspace, const fs::path& path) {
  const ProbeCurves& curves = *workspace.progress().measured.curves;
  std::vector<std::string> names{"time"};
  std::vector<std::span<const double>> columns{curves.times()};
  for (const Probe& probe : workspace.scene().probes) {
    if (curves.of(probe.name).empty()) continue;
    names.push_back(probe.name);
    columns.push_back(curves.of(probe.name));
  }
  if (columns.size() == 1) throw InputError("There are no curves yet. Place a probe, and let the scene run.");
  if (is_picture(path))
    return save_sheet(
        sheet_of(workspace.scene(), workspace.view.degrees, curves, workspace.progress().kept_curves.get()), path);

  CsvTable table(path, names);
  std::vector<double> row(columns.size());
  for (std::size_t i = 0; i < curves.times().size(); ++i) {
    std::ranges::transform(columns, row.begin(), [i](std::span<const double> column) { return column[i]; });
    table.add_row(row);
  }
  table.commit();
}

void save_profile(const Workspace& workspace, const fs::path& path) {
  const Samples& samples = *workspace.progress().measured.samples;
  const std::vector<Point3>& points = samples.view.profile;
  if (points.empty()) throw InputError("There is no profile yet. Drag a line with the Profile tool.");
  if (is_picture(path)) {
    const Profile profile(samples);
    const TemperatureUnit degrees = workspace.view.degrees;
    const auto plot = [&](Pen& pen, const PixelRect& place) {
      return profile.plot(pen, place, workspace.scene().domain.unit, degrees);
    };
    return save_sheet(sheet_of(fmt::format("Profile, {}", DisplayUnit::of(degrees).symbol), plot), path);
  }
  std::vector<std::string> names{"distance", "x", "y", "temperature", "flux_x", "flux_y"};
  if (workspace.scene().domain.depth) names.insert(names.end(), {"z", "flux_z"});
  CsvTable table(path, names);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Sample& sample = samples.profile[i];
    const std::array row{distance_in_space(points[0], points[i]),
                         points[i].x,
                         points[i].y,
                         sample.temperature,
                         sample.flux_x,
                         sample.flux_y,
                         points[i].z,
                         sample.flux_z};
    table.add_row(std::span(row).first(names.size()));
  }
  table.commit();
}

void save_readings(const Workspace& workspace, const fs::path& path) {
  const Readings& readings = *workspace.progress().measured.readings;
  std::vector<std::string> names;
  std::vector<double> values;
  const auto add = [&](std::string_view name, std::string_view what, double value) {
    names.push_back(fmt::format("{} {}", name, what));
    values.push_back(value);
  };
  const auto add_statistics = [&](std::string_view name, const Statistics& statistics) {
    add(name, "min", statistics.min);
    add(name, "mean", statistics.mean);
    add(name, "max", statistics.max);
  };
  for (const auto& [name, temperature] : readings.probes) add(name, "temperature", temperature);
  add_statistics("whole body", readings.temperature);
  for (const auto& [name, statistics] : readings.regions) add_statistics(name, statistics);
  for (const auto& [name, flow] : all_heat_flows(readings)) add(name, "heat flow", flow.watts);
  add("net", "heat flow", readings.net_watts);
  if (readings.junction) {
    for (const auto& [name, figure] : figures_of(*readings.junction)) add("junction", name, figure);
  }
  for (const auto& [name, surface] : readings.surfaces) {
    for (const auto& [which, value, at] :
         {std::tuple("lowest", surface.min, surface.min_at), std::tuple("highest", surface.max, surface.max_at)}) {
      add(name, which, value);
      for (int axis = 0; axis < surface.axes; ++axis) add(name, fmt::format("{} {}", which, "xyz"[axis]), at[axis]);
    }
  }
  CsvTable table(path, names);
  table.add_row(values);
  table.commit();
}

}  // namespace hearth
