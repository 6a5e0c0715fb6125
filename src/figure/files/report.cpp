#include "figure/files/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "geometry/shapes.hpp"
#include "io/summaries.hpp"
#include "measure/junction.hpp"
#include "scene/materials.hpp"
#include "scene/write.hpp"

namespace hearth {
namespace {

constexpr std::string_view style = R"(
body { font: 11pt/1.4 Inter, Helvetica, Arial, sans-serif; color: #181a1f; max-width: 52em; margin: 2em auto; padding: 0 1em }
h1, p, li, td { overflow-wrap: anywhere }
h1 { margin-bottom: 0.2em }
h2 { margin: 1.5em 0 0.5em; border-bottom: 1px solid #ccd; break-after: avoid }
svg { width: 100%; height: auto; max-height: 20cm; break-inside: avoid }
table { border-collapse: collapse; width: 100%; margin: 1em 0; font-size: 10pt; font-variant-numeric: tabular-nums }
tr, table.short { break-inside: avoid }
th, td { padding: 0.2em 0.6em; text-align: right; border-bottom: 1px solid #e4e6eb }
th { background: #f0f1f4 }
th:first-child, td:first-child, .words th, .words td { text-align: left }
.warnings { color: #965f00 }
footer { margin-top: 2em; color: #5c626e; font-size: 9pt }
@page { margin: 18mm }
@media print { body { margin: 0; max-width: none } }
)";

using Cells = std::vector<std::string>;

/// A row of `cells(item)` for each item. Nothing if there is none.
std::string table_of(const Cells& headings, const auto& items, const auto& cells, std::string_view sort = "numbers") {
  constexpr std::size_t most_rows = 500;
  if (items.empty()) return "";
  const auto row = [](const Cells& texts, std::string_view tag) {
    std::string html = "<tr>";
    for (const std::string& text : texts) html += fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
    return html + "</tr>\n";
  };
  std::string html = fmt::format(R"(<table class="{}{}"><thead>{}</thead>)", sort, items.size() < 16 ? " short" : "",
                                 row(headings, "th"));
  for (std::size_t n = 0; n < std::min(items.size(), most_rows); ++n) html += row(cells(items[n]), "td");
  if (items.size() > most_rows) html += row({fmt::format("and {} more", items.size() - most_rows)}, "td");
  return html + "</table>\n";
}

/// As the scene file spells it.
std::string spelt(const Value& value) {
  const Table* table = value.table();
  if (table && !table->file.empty()) return fmt::format("from {} {}", table->file.filename().string(), table->column);
  if (table && table->points.size() > 8) return fmt::format("a table of {} points", table->points.size());
  return value.formula().empty() ? to_toml(value, {}) : value.formula();
}

/// Adds "name value unit" to a list, if there is a value.
void add_given(Cells& words, std::string_view name, const std::optional<Value>& value, std::string_view unit) {
  if (value) words.push_back(std::string(trimmed(fmt::format("{} {} {}", name, spelt(*value), unit))));
}

Cells words_for(const Surface& surface) {
  Cells words;
  add_given(words, "held at", surface.temperature, "°C");
  add_given(words, "ambient", surface.ambient, "°C");
  add_given(words, "h", surface.h, "W/m²K");
  add_given(words, "resistance", surface.resistance, "m²K/W");
  add_given(words, "emissivity", surface.emissivity, "");
  add_given(words, "flux", surface.flux, "W/m²");
  add_given(words, "inward emissivity", surface.surface_emissivity, "");
  return words;
}

void add_velocity(Cells& words, const std::optional<Velocity>& velocity) {
  if (velocity) words.push_back(fmt::format("moves at ({}, {}) m/s", spelt(velocity->u), spelt(velocity->v)));
}

Cells words_for(const Body& body) {
  Cells words;
  if (body.erase) words.emplace_back("erases");
  if (body.material) words.push_back(*body.material);
  if (body.cavity != Cavity::none) words.push_back(fmt::format("{} cavity", name_of(body.cavity)));
  add_given(words, "power", body.power, "W");
  add_given(words, "power", body.power_density, "W/m³");
  add_given(words, "starts at", body.initial, "°C");
  add_velocity(words, body.velocity);
  return words;
}

std::string listed(const Cells& words) { return fmt::format("{}", fmt::join(words, ", ")); }

std::string domain_words(const Field& field) {
  const Scene& scene = field.scene();
  const Domain& domain = scene.domain;
  Cells words{fmt::format("{:g} × {:g}{} {} of {}", domain.width, domain.height,
                          domain.depth ? fmt::format(" × {:g}", *domain.depth) : "", name_of(domain.unit),
                          domain.material)};
  add_given(words, "thickness", domain.thickness, name_of(domain.unit));
  if (domain.geometry == Geometry::axisymmetric) words.emplace_back("turned about its left edge");
  if (domain.geometry == Geometry::planar && !domain.thickness && !domain.depth)
    words.emplace_back("with watts for each metre of depth");
  if (scene.flow) words.emplace_back("with flow");
  if (scene.radiation) words.emplace_back("with radiation between surfaces");
  return fmt::format("{}. The grid is {}, with {} cells.", listed(words), name_of(domain.grid),
                     field.grid().described(" × "));
}

std::string materials_table(const Scene& scene) {
  std::vector<Named<Material>> used{{scene.domain.material, find_material(scene, scene.domain.material)}};
  for (const SharedRegion& region : scene.regions) {
    const auto* body = std::get_if<Body>(&region->fill);
    if (!body || !body->sets_material()) continue;
    const std::string name = material_name(*region, scene.domain);
    if (std::ranges::none_of(used, [&](const auto& known) { return same_name(known.name, name); }))
      used.push_back({name, find_material(scene, *region)});
  }
  const auto of = [](const std::optional<Property>& property) { return property ? spelt(property->value()) : "–"; };
  return table_of(
      {"Material", "Conductivity, W/mK", "Density, kg/m³", "Specific heat, J/kgK"}, used,
      [&](const Named<Material>& one) {
        const auto& [name, material] = one;
        const Conductivity& k = material.conductivity;
        const std::string melting =
            material.melts_at ? fmt::format(" (melts at {:g} to {:g} °C with {:g} J/kg)", material.melts_at->from,
                                            material.melts_at->to, material.latent_heat.value_or(0))
                              : "";
        return Cells{
            name + melting,
            k.is_isotropic() ? of(k.x) : fmt::format("{} / {}{}", of(k.x), of(k.y), k.z ? " / " + of(k.z) : ""),
            of(material.density), of(material.specific_heat)};
      });
}

std::string condition_tables(const Scene& scene) {
  const auto boundary_cells = [](const Boundary& boundary) {
    Cells sides;
    for (const Side side : boundary.sides) sides.emplace_back(name_of(side));
    if (boundary.span) sides.push_back(fmt::format("from {:g} to {:g}", boundary.span->low, boundary.span->high));
    Cells words = words_for(boundary.surface);
    add_velocity(words, boundary.velocity);
    if (boundary.open) words.emplace_back("open");
    return Cells{boundary.name, listed(sides), listed(words)};
  };
  const auto region_cells = [grid = Grid::of(scene.domain)](const SharedRegion& region) {
    const auto [x0, y0, x1, y1] = bounds_of(region->shape, grid);
    return Cells{region->name, std::string(name_of(region->shape)),
                 fmt::format("x {:g} to {:g}, y {:g} to {:g}{}", x0, x1, y0, y1,
                             region->z ? fmt::format(", z {:g} to {:g}", region->z->low, region->z->high) : ""),
                 listed(std::visit([](const auto& fill) { return words_for(fill); }, region->fill))};
  };
  const auto thermostat_cells = [](const Thermostat& thermostat) {
    Cells words;
    add_given(words, "on below", thermostat.on_below, "°C");
    add_given(words, "off above", thermostat.off_above, "°C");
    add_given(words, "on above", thermostat.on_above, "°C");
    add_given(words, "off below", thermostat.off_below, "°C");
    return Cells{thermostat.probe, thermostat.switches, listed(words)};
  };
  std::vector<Boundary> boundaries = scene.boundaries;
  if (const auto& faces = scene.domain.faces) {
    boundaries.push_back({"faces",
                          {Side::back, Side::front},
                          {},
                          {.ambient = faces->ambient, .h = faces->h, .emissivity = faces->emissivity}});
  }
  return table_of({"Boundary", "Side", "Condition"}, boundaries, boundary_cells, "words") +
         table_of({"Region", "Shape", fmt::format("Extent, {}", name_of(scene.domain.unit)), "What it is"},
                  scene.regions, region_cells, "words") +
         table_of({"Contact between", "Resistance, m²K/W"}, scene.contacts,
                  [](const Contact& contact) { return Cells{listed(contact.between), brief(contact.resistance)}; }) +
         table_of({"Thermostat at", "Switches", "Band"}, scene.thermostats, thermostat_cells, "words");
}

std::string result_tables(const Readings& readings, const Scene& scene, const DisplayUnit& degrees) {
  const auto in_degrees = [&](std::string_view what) { return fmt::format("{}, {}", what, degrees.symbol); };
  const auto figure_cells = [](const Named<double>& one) { return Cells{one.name, brief(one.value)}; };
  const auto temperature_cells = [&](const Named<double>& one) { return Cells{one.name, degrees.bare(one.value)}; };
  const auto region_cells = [&](const Named<Statistics>& one) {
    const auto& [name, found] = one;
    return Cells{name + (found.melted ? fmt::format(" ({:.1f}% melted)", 100 * *found.melted) : ""),
                 degrees.bare(found.min), degrees.bare(found.mean), degrees.bare(found.max)};
  };
  const auto surface_cells = [&](const Named<SurfaceExtremes>& one) {
    const SurfaceExtremes& found = one.value;
    const auto place = [&](Point3 at) {
      return fmt::format("{}, {}{}", brief(at.x), brief(at.y), found.axes == 3 ? ", " + brief(at.z) : "");
    };
    return Cells{one.name, degrees.bare(found.min), place(found.min_at), degrees.bare(found.max), place(found.max_at)};
  };
  std::vector<Named<Statistics>> regions = readings.regions;
  regions.insert(regions.begin(), {"(whole body)", readings.temperature});
  const std::string at = fmt::format("at, {}", name_of(scene.domain.unit));
  std::string html =
      table_of({"Junction", "Value"}, readings.junction ? figures_of(*readings.junction) : std::vector<Named<double>>(),
               figure_cells) +
      table_of({"Probe", in_degrees("Temperature")}, readings.probes, temperature_cells) +
      table_of({in_degrees("Region"), "Lowest", "Mean", "Highest"}, regions, region_cells) +
      table_of({in_degrees("Surface"), "Lowest", at, "Highest", at}, readings.surfaces, surface_cells) +
      table_of({"Heat flow", "Into the body, W"}, all_heat_flows(readings), [](const Named<HeatFlow>& one) {
        return Cells{one.name, brief(one.value.watts, 5) +
                                   (one.value.depends_on_grid ? " (grows without limit on finer grids)" : "")};
      });
  if (const auto& record = readings.record) {
    html += table_of({"Peak", in_degrees("Temperature"), "at, s"}, record->peaks("(whole body)"),
                     [&](const Named<Peak>& one) {
                       return Cells{one.name, degrees.bare(one.value.temperature), brief(one.value.time)};
                     }) +
            table_of({"Energy", "Into the body, J"}, record->energy, figure_cells);
  }
  if (const auto& mean = readings.mean) {
    const std::string since = fmt::format("Mean since {}", duration_text(mean->from));
    html += table_of({since, in_degrees("Temperature")}, mean->probes, temperature_cells) +
            table_of({since, "Into the body, W"}, mean->heat_flows, figure_cells);
  }
  return html;
}

std::string accuracy_tables(const std::optional<GridError>& error) {
  if (!error)
    return "<p>Not estimated: this result is from one grid. “Refine until settled” in the viewer, or <code>--converge "
           "0.01</code>, gives an estimate.</p>\n";
  const auto cells = [](const Named<double>& one) { return Cells{one.name, "± " + brief(one.value, 2)}; };
  return "<p>Estimated from the last three of a series of ever finer grids.</p>\n" +
         table_of({"Probe", "Error, K"}, error->probes, cells) +
         table_of({"Heat flow", "Error, W"}, error->heat_flows, cells);
}

}  // namespace

std::string html_report(const Moment& moment, const Caveats& caveats) {
  const Scene& scene = moment.field.scene();
  ViewSettings materials = moment.view;
  materials.quantity = quantities()[material_quantity()].name;
  materials.outlines = materials.labels = true;
  materials.arrows = materials.curves = false;
  materials.trace = Trace::none;
  materials.crop.reset();
  const Moment drawing{moment.field, materials, moment.readings, moment.time, moment.curves};
  Moment results = moment;
  results.view.curves = moment.curves.times().size() > 1;

  std::string warnings;
  for (const std::string& warning : caveats.warnings) warnings += fmt::format("<li>{}</li>\n", escaped(warning));
  const std::string title = escaped(scene.title.empty() ? "Heat simulation" : scene.title);
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
      "charset=\"utf-8\"><title>{0}</title><style>{1}</style></head><body>\n<h1>{0}</h1><p>{2}</p>\n",
      title, style, escaped(scene.description));
  const auto section = [&](std::string_view heading, const std::string& contents) {
    html += fmt::format("<h2>{}</h2>\n{}", heading, contents);
  };
  section("Drawing",
          fmt::format("<p>{}</p>\n", escaped(domain_words(moment.field))) + svg_of(sheet_of(drawing), "drawing"));
  section("Materials", materials_table(scene));
  section("Conditions",
          condition_tables(scene) +
              (moment.time ? fmt::format("<p>The domain starts at {:g} °C. ", scene.domain.initial) : "<p>") +
              "Other edges are insulated. Each region lies over those before it.</p>\n");
  section(moment.time ? "Results at t = " + duration_text(*moment.time) : "Results in the steady state",
          svg_of(sheet_of(results)) + result_tables(moment.readings, scene, DisplayUnit::of(moment.view.degrees)));
  section("Grid error", accuracy_tables(caveats.grid_error));
  section("Warnings", warnings.empty() ? "<p>None.</p>\n" : "<ul class=\"warnings\">" + warnings + "</ul>\n");
  return html + "<footer>Made with Hearth " HEARTH_VERSION "</footer></body></html>\n";
}

}  // namespace hearth
