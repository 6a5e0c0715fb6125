#pragma once

#include <optional>
#include <vector>

#include "figure/raster.hpp"

namespace hearth {

/// What a figure shows. Only this is measured.
struct ViewRequest {
  Rect area;                 // the visible part of the picture's plane
  int quantity = 0;          // an index into quantities()
  bool range = false;        // that quantity's lowest and highest value
  bool cell_values = false;  // its value in each visible cell
  bool isotherms = false;
  bool difference = false;  // from a kept result
  Trace trace = Trace::none;
  Viewpoint viewpoint;
  std::optional<Point3> cursor;
  std::vector<Point3> profile;
  std::vector<Point3> arrows;
  bool operator==(const ViewRequest&) const = default;
};

/// The values measured for a ViewRequest.
struct Samples {
  ViewRequest view;
  std::optional<Sample> cursor;
  std::vector<Sample> profile;
  std::vector<Point> arrows;  // the heat flux; or in a scene with flow the velocity
  std::vector<Named<double>> probes;
  Raster cells;
  Raster coarse;  // the body's values, to place the isotherms' labels and to scale a difference
  std::vector<bool> thermostats_on;

  [[nodiscard]] bool is_on(std::size_t thermostat) const {
    return thermostat < thermostats_on.size() && thermostats_on[thermostat];
  }
  /// NaN for one that has not been read.
  [[nodiscard]] double probe(const std::string& name) const;
};

/// Probes past these are read but not followed in time.
inline constexpr std::size_t most_curves = 32;

/// `reference` is null unless a difference is shown.
Samples samples_of(const Field& field, const Field* reference, const ViewRequest& view);
/// What is read of the probes that get a curve.
std::vector<Named<double>> probes_of(const Field& field);

}  // namespace hearth
