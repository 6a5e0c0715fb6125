#include "raster/warnings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "geometry/sampling.hpp"
#include "raster/distortions.hpp"
#include "raster/driven_faces.hpp"
#include "raster/edges.hpp"
#include "raster/flow_names.hpp"
#include "scene/resolution.hpp"

namespace hearth {
namespace {

/// Warnings of one sort. The first few are given in full, and the rest are counted.
class Shortlist {
 public:
  /// `rest` follows the count, as in "12 more regions own no cell".
  explicit Shortlist(const char* rest) : rest_(rest) {}

  void add(const Origin& origin, const std::string& warning) {
    if (++count_ <= most_listed) listed_.push_back(origin.says(warning));
  }
  void append_to(std::vector<std::string>& warnings) const {
    warnings.insert(warnings.end(), listed_.begin(), listed_.end());
    if (count_ > most_listed) warnings.push_back(fmt::format("{} more {}", count_ - most_listed, rest_));
  }

 private:
  static constexpr int most_listed = 10;

  const char* rest_;
  std::vector<std::string> listed_;
  int count_ = 0;
};

std::string label(const char* list, const std::string& name, int index) {
  return name.empty() ? fmt::format("{} {}", list, index) : fmt::format("{} \"{}\"", list, name);
}

std::string two_cells_thick(double thickness, const Grid& grid) {
  return fmt::format("With cells = {:.0f} it would be two cells thick", std::ceil(2 * grid.width() / thickness - 1e-9));
}

std::string why_it_has_no_cell(const Region& region, const Model& model) {
  const Grid& grid = model.grid();
  const Rect bounds = bounds_of(region.shape, grid);
  if (bounds.x1 <= 0 || bounds.y1 <= 0 || bounds.x0 >= grid.width() ||
      bounds.y0 >= grid.coordinate_at(along_y, grid.rows + 0.5) ||
      (region.z && (region.z->high <= 0 || region.z->low >= *model.scene().domain.depth))) {
    return "owns no cell: it lies outside the domain";
  }
  if (model.mesh()) return "owns no cell: it has no area within the domain, or is thinner than 1e-8 of it";
  const auto* stroke = std::get_if<Stroke>(&region.shape);
  double thinnest = stroke != nullptr ? stroke->width : std::min(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0);
  if (region.z) thinnest = std::min(thinnest, region.z->length());
  if (thinnest <= 0 || thinnest >= 2 * grid.resolution()) return "owns no cell: its shape holds no cell's centre";
  return "owns no cell: its shape holds no cell's centre. " + two_cells_thick(thinnest, grid) +
         fitted_grid_advice(model.scene());
}

/// Its depth on the grid over that which is drawn. A material's is left to grid_warnings(), and watts are exact.
double share_of_depth(const Region& region, const Model& model) {
  const auto* body = std::get_if<Body>(&region.fill);
  if (!region.z || model.mesh() || (body != nullptr && !body->power_density && !body->initial)) return 1;
  const Grid& grid = model.grid();
  const double drawn = std::min(region.z->high, *model.scene().domain.depth) - std::max(region.z->low, 0.0);
  return layers_of(region, grid).count() * grid.resolution() / drawn;
}

void warn_of_lost_regions(const Model& model, std::vector<std::string>& warnings) {
  std::set<std::string> names_on_grid;
  for (int id = 0; id < model.palette().size(); ++id) names_on_grid.insert(model.palette().tag(id).name);

  Shortlist powerless("heaters give no power");
  Shortlist moved("heaters own no cell. Their watts go to the nearest cells");
  Shortlist lost("regions own no cell");
  Shortlist resized("regions have another depth on the grid");
  for (int i = 0; i < int(model.scene().regions.size()); ++i) {
    const Region& region = *model.scene().regions[i];
    const auto* body = std::get_if<Body>(&region.fill);
    const bool powered = body != nullptr && body->is_heated();
    const auto warn = [&](Shortlist& list, const std::string& what) {
      list.add(region.origin, label("region", region.name, i) + " " + what);
    };
    if (!model.holds_a_centre(i) && model.delivers_power(i)) {
      warn(moved, why_it_has_no_cell(region, model) + ". Its watts go to the nearest cell");
    } else if (!model.holds_a_centre(i)) {
      warn(powered ? powerless : lost, why_it_has_no_cell(region, model) + (powered ? ". It gives no power" : ""));
    } else if (powered && !model.delivers_power(i)) {
      warn(powerless, "is covered entirely by later regions, and gives no power");
    } else if (const double share = share_of_depth(region, model); std::abs(share - 1) > area_tolerance) {
      warn(resized, fmt::format("is {:.3g} times as deep on the grid as it is drawn. Use more cells{}", share,
                                fitted_grid_advice(model.scene())));
    } else if (!powered && !names_on_grid.contains(region.name) && (body == nullptr || !body->erase)) {
      warn(lost, "owns no cell: later regions cover it entirely");
    }
  }
  for (const Shortlist* list : {&powerless, &lost, &moved, &resized}) list->append_to(warnings);
}

std::string words_for(Change change) {
  if (change == Change::broken) return "is broken apart by the grid: cells that share no face exchange no heat";
  if (change == Change::fused) return "has a gap that the grid closes";
  return fmt::format("is over {:.0f}% {} on the grid than it is drawn", 100 * area_tolerance,
                     change == Change::larger ? "larger" : "smaller");
}

/// The loss is inversely proportional to the number of cells.
std::string staircase_words(double loss, const Grid& grid) {
  constexpr double safety_factor = 1.2;
  return fmt::format(
      "conducts about {:.0f}% too little along itself: it is thin, and its cells form a staircase. With cells = {:.0f} "
      "it would lose under {:.0f}%",
      5 * std::round(20 * std::min(loss, 0.5)), std::ceil(safety_factor * grid.columns * loss / staircase_tolerance),
      100 * staircase_tolerance);
}

void warn_of_distortions(const Scene& scene, const Grid& grid, std::vector<std::string>& warnings) {
  Shortlist reshaped("regions are broken apart or fused by the grid");
  Shortlist resized("regions have another area on the grid");
  Shortlist stepped("regions conduct too little along their staircases of cells");
  const std::string fitted = fitted_grid_advice(scene);
  for (const auto& [index, distortion] : find_distortions(scene)) {
    const Region* region = index == no_region ? nullptr : &*scene.regions[index];
    std::string subject = region ? label("region", region->name, index) : "the domain's " + scene.domain.material;
    if (distortion.of_remainder) subject.insert(0, "what later regions leave of ");
    const Origin& origin = region ? region->origin : scene.domain.origin;
    if (distortion.change == Change::stepped) {
      stepped.add(origin, fmt::format("{} {}{}", subject, staircase_words(distortion.loss, grid), fitted));
      continue;
    }
    const Stroke* stroke = distortion.of_remainder ? nullptr : std::get_if<Stroke>(&region->shape);
    const bool is_reshaped = distortion.change == Change::broken || distortion.change == Change::fused;
    const std::string advice = stroke && is_reshaped ? two_cells_thick(stroke->width, grid) : "Use more cells";
    (is_reshaped ? reshaped : resized)
        .add(origin, fmt::format("{} {}. {}{}", subject, words_for(distortion.change), advice, fitted));
  }
  for (const Shortlist* list : {&reshaped, &resized, &stepped}) list->append_to(warnings);
}

void warn_of_lost_boundaries(const Model& model, std::vector<std::string>& warnings) {
  const Scene& scene = model.scene();
  std::set<int> showing;
  std::set<int> with_faces;
  std::set<std::string> names_with_faces{""};
  for (const Side side : scene.domain.sides()) {
    for (const EdgePart& part : parts_of_side(scene, side)) {
      showing.insert(part.boundary);
      if (part.boundary == no_boundary || (part.begin == part.end && !model.mesh())) continue;
      with_faces.insert(part.boundary);
      names_with_faces.insert(scene.boundaries[part.boundary].name);
    }
  }
  Shortlist lost("boundaries have no face");
  for (int i = 0; i < int(scene.boundaries.size()); ++i) {
    const Boundary& boundary = scene.boundaries[i];
    const auto warn = [&](const char* why) {
      lost.add(boundary.origin, label("boundary", boundary.name, i) + " has no face: " + why);
    };
    const auto misses = [&](Side side) {
      return boundary.span->high <= 0 || boundary.span->low >= scene.domain.length_of(side);
    };
    if (with_faces.contains(i)) continue;
    if (boundary.span && std::ranges::all_of(boundary.sides, misses)) {
      warn("its span lies beyond the side");
    } else if (showing.contains(i)) {
      warn("its span holds the middle of none");
    } else if (!names_with_faces.contains(boundary.name)) {
      warn("later boundaries replace it");
    }
  }
  lost.append_to(warnings);
}

void warn_of_lost_contacts(const Model& model, std::vector<std::string>& warnings) {
  std::set<int> acting = model.mesh() ? model.mesh()->acting_contacts : std::set<int>();
  for (int id = 0; id < model.palette().size(); ++id) {
    acting.insert(model.palette().tag(id).contacts.begin(), model.palette().tag(id).contacts.end());
  }
  Shortlist lost("contacts act on no face");
  for (int i = 0; i < std::ssize(model.scene().contacts); ++i) {
    if (acting.contains(i)) continue;
    const Contact& contact = model.scene().contacts[i];
    lost.add(contact.origin, fmt::format(R"(the contact of "{}" acts on no face: they do not touch on the grid, or )"
                                         "another contact replaces it",
                                         fmt::join(contact.between, R"(" and ")")));
  }
  lost.append_to(warnings);
}

void warn_of_shared_names(const Scene& scene, std::vector<std::string>& warnings) {
  if (const std::string faces = name_of_faces(scene); scene.domain.faces && faces != "faces") {
    warnings.push_back(scene.domain.origin.says(fmt::format(
        R"(the name "faces" is taken, so the heat flow through the plate's faces is reported as "{}")", faces)));
  }
  Shortlist shared("names are shared by a heater and a surface");
  for (const std::string& name : names_of_mixed_flows(scene)) {
    shared.add({}, fmt::format("a heater and a surface are both named \"{}\", so that heat flow is their sum. Give "
                               "each a name of its own to read them apart",
                               name));
  }
  shared.append_to(warnings);
}

}  // namespace

std::vector<std::string> warnings_of(const Model& model) {
  std::vector<std::string> warnings;
  warn_of_lost_regions(model, warnings);
  if (!model.mesh()) warn_of_distortions(model.scene(), model.grid(), warnings);
  warn_of_lost_boundaries(model, warnings);
  warn_of_lost_contacts(model, warnings);
  warn_of_shared_names(model.scene(), warnings);
  if (model.scene().flow) add_flow_warnings(model, warnings);
  if (model.scene().radiation && model.radiating_faces().empty()) {
    warnings.push_back(model.scene().domain.origin.says(
        "no surfaces exchange radiation, since no material on the grid has transparent = true"));
  }
  return warnings;
}

}  // namespace hearth
