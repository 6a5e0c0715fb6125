#include "raster/model.hpp"

#include <fmt/core.h>

#include <set>

#include "geometry/fitted_grid.hpp"
#include "raster/driven_faces.hpp"
#include "scene/error.hpp"
#include "scene/switches.hpp"
#include "scene/text.hpp"

namespace hearth {

Model::Model(Scene scene, std::optional<double> time)
    : scene_(std::move(scene)),
      grid_(scene_.domain.is_fitted() ? fitted_grid(scene_) : Grid::of(scene_.domain)),
      stack_(grid_.lines ? Grid::of(scene_.domain).plane() : grid_, regions_in_contacts(scene_)),
      map_(grid_),
      time_(time.value_or(scene_.run.start)) {
  materials_.index_of(scene_, Cover{});
  if (const auto& faces = scene_.domain.faces) {
    const Value h = faces->h.value_or(0);
    plate_ = {0, loads_.share(faces->ambient), loads_.share(h), 2 * faces->emissivity.value_or(0),
              1 / grid_.metric.spacing[along_z]};
    if (h.is_constant() && !faces->emissivity) plate_.loss = h.at(0) / grid_.metric.spacing[along_z];
  }
  if (scene_.domain.is_fitted()) {
    KindMaker maker(scene_, stack_, palette_, materials_, loads_);
    mesh_ = make_mesh(scene_, grid_, stack_, maker, palette_);
    finish_kinds();
    return;
  }
  stack_.update(scene_.regions);
  rasterise(grid_.with_neighbours(grid_.all_rows()));
}

bool Model::can_become(const Scene& scene) const {
  return scene.domain == scene_.domain && scene.materials == scene_.materials &&
         scene.boundaries == scene_.boundaries && scene.contacts == scene_.contacts &&
         regions_in_contacts(scene) == stack_.contact_names() && scene.flow == scene_.flow &&
         scene.radiation == scene_.radiation && switched_names(scene) == switched_names(scene_) &&
         (!mesh_ || scene.regions == scene_.regions);
}

Rows Model::edit(Scene scene, double time) {
  time_ = time;
  scene_ = std::move(scene);
  if (mesh_) {
    finish_kinds();
    return {};
  }
  // An outline's faces belong to the rows on both sides of it.
  return rasterise(grid_.with_neighbours(stack_.update(scene_.regions)));
}

void Model::set_time(double time) {
  std::vector<double> values = loads_.at(time);
  const auto is_negative = [&](const Load& h) { return h.at(values.data()) < 0; };
  if (is_negative(plate_.h) || (traits_.has_changing_films && std::ranges::any_of(kinds(), is_negative, &Kind::h))) {
    throw RunError(fmt::format("a formula for h is below 0 at t = {:g} s", time));
  }
  load_values_ = std::move(values);
  time_ = time;
}

void Model::set_thermostats(std::vector<bool> are_on) {
  thermostats_on_ = std::move(are_on);
  thermostats_on_.resize(scene_.thermostats.size(), true);
  std::set<std::string> off;
  for (std::size_t n = 0; n < thermostats_on_.size(); ++n) {
    if (!thermostats_on_[n]) off.insert(scene_.thermostats[n].switches);
  }
  loads_.switch_off(std::move(off));
  set_time(time_);
}

Laws Model::laws() const {
  return {materials_.pieces().data(), loads_.code().data(), loads_.clock(), 1 / metres_per(scene_.domain.unit),
          uses_laws()};
}

MeshField Model::mesh_field(std::span<const double> temperatures) const {
  MeshField field = mesh_->placed([](const auto& list) { return list.data(); });
  field.nodes.use(kinds().data(), load_values_.data(), temperatures.data(), laws(), plate_);
  field.triangles.palette = kinds().data();
  return field;
}

Point3 Model::point_of_node(int node) const {
  // Rounded, so that a corner reads as it was typed.
  const auto in_unit = [&](double metres) { return round_to_digits(metres / metres_per(scene_.domain.unit), 14); };
  const auto [x, y, z] = mesh_->nodes[node].at;
  return {in_unit(x), in_unit(y), in_unit(z)};
}

Rows Model::rasterise(Rows changed) {
  const std::vector<int> heaters = small_heaters(scene_, stack_);
  // Any edit may move the cell that is nearest to a small heater.
  if (!heaters.empty() || !point_heaters_.empty()) changed = grid_.with_neighbours(grid_.all_rows());

  KindMaker maker(scene_, stack_, palette_, materials_, loads_);
  for (int y = changed.begin; y < changed.end; ++y) replace_row(y, maker.row(y, stack_.rows_around(y)));
  place_point_heaters(heaters);
  if (!changed.empty()) radiating_faces_ = find_radiating_faces(scene_, stack_, map_, kinds(), materials_);
  finish_kinds();
  return changed;
}

void Model::finish_kinds() {
  palette_.reclaim();
  spread_power();
  survey_kinds();
  try {
    set_thermostats(thermostats_on_);
    if (scene_.flow) check_flow(*this);
  } catch (const RunError& error) {
    throw InputError(error.what());
  }
}

void Model::replace_row(int y, RunRow kinds) {
  const auto count = [&](int sign) {
    if (map_.row(y).empty()) return;
    for_each_run(map_.row(y), -1, grid_.columns + 1, [&](int begin, int end, int kind) {
      palette_.count(kind, sign * (end - begin), sign * grid_.metric.weight(begin, end));
    });
  };
  count(-1);
  map_.row(y) = std::move(kinds);
  count(1);
}

void Model::place_point_heaters(const std::vector<int>& heaters) {
  point_heaters_ = point_heaters_for(heaters, scene_, map_, kinds());
  // A row is rebuilt once for all its points, which come in order of column.
  std::map<int, std::vector<int>> heaters_in_row;
  for (int point = 0; point < int(point_heaters_.size()); ++point)
    heaters_in_row[point_heaters_[point].cell.y].push_back(point);
  for (const auto& [y, points] : heaters_in_row) {
    std::vector<Span> spans;
    spans.reserve(points.size());
    for (const int point : points) spans.push_back({y, point_heaters_[point].cell.x, point_heaters_[point].cell.x + 1});
    auto point = points.begin();
    replace_row(y, overlaid(map_.row(y), spans, [&](int kind) {
                  KindTag tag = palette_.tag(kind);
                  tag.point_heater = *point++;
                  return palette_.intern(Kind(kinds()[kind]), tag);
                }));
  }
}

Loads::Term Model::share_of(int region) const {
  const Body& body = std::get<Body>(scene_.regions[region]->fill);
  const std::string& name = scene_.regions[region]->name;
  const bool is_switched = std::ranges::count(scene_.thermostats, name, &Thermostat::switches) > 0;
  return {body.power ? 1 / heated_volumes_[region] : 1, body.power ? *body.power : *body.power_density,
          is_switched ? name : ""};
}

void Model::spread_power() {
  heated_volumes_.assign(scene_.regions.size(), 0);
  for (int id = 0; id < palette_.size(); ++id) {
    const KindTag& tag = palette_.tag(id);
    if (tag.power_region != no_region) heated_volumes_[tag.power_region] += tag.weight;
  }
  for (double& volume : heated_volumes_) volume *= grid_.metric.unit_volume();
  for (const PointHeater& point : point_heaters_) {
    for (const int region : point.regions) heated_volumes_[region] = grid_.metric.volume(point.cell);
  }
  for (int id = 0; id < palette_.size(); ++id) {
    const KindTag& tag = palette_.tag(id);
    Loads::Sum sum;
    Loads::Sum local;
    if (tag.power_region != no_region) {
      const Loads::Term share = share_of(tag.power_region);
      (share.value.is_local() ? local : sum).push_back(share);
    }
    if (tag.point_heater != no_point_heater) {
      for (const int region : point_heaters_[tag.point_heater].regions) sum.push_back(share_of(region));
    }
    palette_.set_power(id, loads_.share(sum), loads_.share(local));
  }
  region_powers_.assign(scene_.regions.size(), {});
  for (int region = 0; region < std::ssize(region_powers_); ++region) {
    if (!delivers_power(region)) continue;
    if (const Loads::Term share = share_of(region); !share.value.is_local())
      region_powers_[region] = loads_.share({share});
  }
}

void Model::survey_kinds() {
  std::vector<Load> loads = region_powers_;
  loads.insert(loads.end(), {plate_.ambient, plate_.h});
  const bool has_changing_plate = scene_.domain.faces && plate_.loss == 0;
  traits_ = {.has_formulas = has_changing_plate, .has_stiff_sources = has_changing_plate};
  for (const Kind& kind : kinds()) {
    loads.insert(loads.end(), {kind.power, kind.local_power, kind.temperature, kind.flux, kind.h});
    traits_.has_changing_films |= kind.emissivity > 0 || kind.h.changes() || kind.h.formula != 0;
    traits_.has_contacts |= std::ranges::max(kind.contact) > 0;
    traits_.has_laws |= kind.law.count > 0;
    traits_.has_stiff_sources |= loads_.follows_temperature(kind.local_power);
    traits_.melts |= kind.law.melts();
  }
  traits_.has_formulas |= std::ranges::any_of(loads, [](const Load& load) { return load.formula != 0; });
  loads_.keep_only(loads);
}

}  // namespace hearth
