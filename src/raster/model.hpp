#pragma once

#include <span>
#include <vector>

#include "kernels/varying.hpp"
#include "raster/kind_maker.hpp"
#include "raster/kind_map.hpp"
#include "raster/mesh/mesh.hpp"
#include "raster/point_heaters.hpp"
#include "raster/radiating_faces.hpp"

namespace hearth {

/// A scene on its grid: each cell's kind and what each kind means. It holds no temperatures.
class Model {
 public:
  /// Throws InputError if the scene names an unknown material, needs too many kinds, or has a formula that is not
  /// finite at this time, by default its start.
  explicit Model(Scene scene, std::optional<double> time = {});

  /// Whether edit() can reach this scene, which is so if only things that are not physics differ, or on a uniform grid
  /// regions.
  [[nodiscard]] bool can_become(const Scene& scene) const;
  /// Returns the rows whose kinds may have changed. After an exception the model is of no use.
  Rows edit(Scene scene, double time);
  /// Sets the time at which load_values() are taken.
  void set_time(double time);
  /// Puts others in their place, such as those of one stage of a step, until the time is next set.
  void set_load_values(std::span<const double> values) { load_values_.assign(values.begin(), values.end()); }
  /// One for each thermostat; those left out are on. A name with several is on only while all of them are.
  void set_thermostats(std::vector<bool> are_on);

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// A uniform grid has the first, and a fitted one the second.
  [[nodiscard]] const KindMap& map() const { return map_; }
  [[nodiscard]] const std::optional<Mesh>& mesh() const { return mesh_; }
  /// The mesh in the host's memory, with one temperature for each node.
  [[nodiscard]] MeshField mesh_field(std::span<const double> temperatures) const;
  [[nodiscard]] Point3 point_of_node(int node) const;
  [[nodiscard]] const Palette& palette() const { return palette_; }
  [[nodiscard]] const std::vector<Kind>& kinds() const { return palette_.kinds(); }
  [[nodiscard]] const MaterialTable& materials() const { return materials_; }
  [[nodiscard]] const Plate& plate() const { return plate_; }
  [[nodiscard]] Conduction conduction() const { return {grid_.metric, plate_, load_values_.data(), laws()}; }
  [[nodiscard]] Laws laws() const;
  [[nodiscard]] const Loads& loads() const { return loads_; }
  [[nodiscard]] const std::vector<double>& load_values() const { return load_values_; }
  [[nodiscard]] const std::vector<PointHeater>& point_heaters() const { return point_heaters_; }
  [[nodiscard]] const std::vector<RadiatingFace>& radiating_faces() const { return radiating_faces_; }
  [[nodiscard]] const std::vector<bool>& thermostats_on() const { return thermostats_on_; }
  [[nodiscard]] bool holds_a_centre(int region) const {
    return mesh_ ? mesh_->regions_with_area[region] : stack_.holds_a_centre(region);
  }

  /// Whether any cell takes a region's power.
  [[nodiscard]] bool delivers_power(int region) const { return heated_volumes_[region] > 0; }
  /// What a region with a power or a power density gives the body now, unless that is by a formula in x, y or T.
  [[nodiscard]] double watts_of(int region) const {
    return region_powers_[region].at(load_values_.data()) * heated_volumes_[region];
  }

  /// Whether a surface exchanges more or less for each kelvin as it warms, or as time goes on.
  [[nodiscard]] bool has_changing_films() const { return traits_.has_changing_films; }
  /// Whether its heat balance needs VaryingConduction.
  [[nodiscard]] bool uses_laws() const { return traits_.has_laws || traits_.has_formulas; }
  [[nodiscard]] bool has_varying_materials() const { return traits_.has_laws; }
  [[nodiscard]] bool melts() const { return traits_.melts; }
  /// Whether its conductances and capacities are constant. Radiation between surfaces is no part of them.
  [[nodiscard]] bool is_linear() const {
    return !traits_.has_changing_films && !traits_.has_laws && !traits_.has_stiff_sources;
  }
  [[nodiscard]] bool is_linear_and_constant() const {
    return is_linear() && radiating_faces_.empty() && !loads_.any_varies();
  }
  /// Whether there is a known limit to an explicit step.
  [[nodiscard]] bool can_step_explicitly() const {
    return !mesh_ && radiating_faces_.empty() && !traits_.has_stiff_sources;
  }
  /// Whether all that surrounds the body and lies between its cells is as kernels/stencil.hpp has it.
  [[nodiscard]] bool fits_stencil() const {
    return !traits_.has_changing_films && !traits_.has_formulas && !traits_.has_contacts &&
           grid_.metric.has_equal_squares();
  }
  /// Whether explicit steps have no kernel but the physics itself, one cell at a time. A GPU has one for some laws.
  [[nodiscard]] bool lacks_a_kernel() const { return uses_laws() || (grid_.has_depth() && traits_.has_changing_films); }
  /// Whether the fast kernels can step it.
  [[nodiscard]] bool can_be_fused() const { return fits_stencil() && !traits_.has_laws; }

 private:
  struct Traits {
    bool has_changing_films = false;
    bool has_contacts = false;
    bool has_laws = false;
    bool has_formulas = false;       // in x, y or T, or a plate whose loss is not constant
    bool has_stiff_sources = false;  // within the volume, with a conductance that changes
    bool melts = false;
  };

  Rows rasterise(Rows changed);
  void finish_kinds();
  void replace_row(int y, RunRow kinds);
  void place_point_heaters(const std::vector<int>& heaters);
  /// A region's power density.
  [[nodiscard]] Loads::Term share_of(int region) const;
  void spread_power();
  void survey_kinds();

  Scene scene_;
  Grid grid_;
  RegionStack stack_;
  KindMap map_;
  std::optional<Mesh> mesh_;
  Palette palette_;
  MaterialTable materials_;
  Loads loads_;
  Plate plate_;
  std::vector<PointHeater> point_heaters_;
  std::vector<RadiatingFace> radiating_faces_;
  std::vector<bool> thermostats_on_;
  std::vector<double> heated_volumes_;  // for each region
  std::vector<Load> region_powers_;
  Traits traits_;
  double time_;
  std::vector<double> load_values_;
};

}  // namespace hearth
