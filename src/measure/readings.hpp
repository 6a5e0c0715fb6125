#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "scene/shape.hpp"

namespace hearth {

/// Over cells of the body, in °C. All NaN where there are none.
struct Statistics {
  double min = 0;
  double mean = 0;
  double max = 0;
  std::optional<double> melted;  // the liquid share of the volume, if any of it can melt
};

/// The coldest and hottest face of a surface, with their middles in the scene's unit. All NaN where it has no face.
struct SurfaceExtremes {
  double min = 0;
  Point3 min_at;
  double max = 0;
  Point3 max_at;
  int axes = 2;  // of those two places
};

struct HeatFlow {
  double watts = 0;  // into the body
  /// This surface is held and meets one held at another temperature, so the flow grows as the grid is refined.
  bool depends_on_grid = false;
};

template <class Reading>
struct Named {
  std::string name;
  Reading value;
};

struct FlowReadings {
  double max_speed = 0;
  std::vector<Named<Point>> velocities;  // at the probes, in m/s
};

/// Means over a time. Those of the whole body and of regions are over their volumes too.
struct MeanReadings {
  double from = 0;
  double to = 0;
  double temperature = 0;
  std::vector<Named<double>> probes;
  std::vector<Named<double>> u;
  std::vector<Named<double>> v;
  std::vector<Named<double>> regions;
  std::vector<Named<double>> heat_flows;
};

struct Peak {
  double temperature = NAN;
  double time = NAN;  // when it was first reached
};

/// What is kept of every step from the time `from` on.
struct RunRecord {
  double from = 0;
  Peak body;
  std::vector<Named<Peak>> probes;
  std::vector<Named<Peak>> regions;
  std::vector<Named<double>> energy;  // of each heat flow, in J

  /// The body's, then the probes' and the regions'.
  [[nodiscard]] std::vector<Named<Peak>> peaks(const std::string& name_of_body) const {
    std::vector<Named<Peak>> all{{name_of_body, body}};
    for (const auto* list : {&probes, &regions}) all.insert(all.end(), list->begin(), list->end());
    return all;
  }
};

/// A face of the inside surface that is under the mould limit.
struct DampPlace {
  Point3 at;
  bool is_wet = false;  // under the dew point too
};

/// In °C. At the mould limit the air by the surface is 80% saturated.
struct Moisture {
  double dew_point = 0;
  double mould_limit = 0;
  std::vector<DampPlace> damp;
};

struct JunctionReadings {
  double inside = 0;  // the airs, in °C
  double outside = 0;
  std::vector<double> u;  // of each flank
  double coupling = 0;    // this and the next are in W/mK; in three dimensions it is in W/K
  double psi = 0;         // NaN without flanks
  double f_rsi = 0;
  std::optional<Moisture> moisture;
  bool has_depth = false;
};

/// Everything that is measured on a field. Each list is in the scene's order, with one entry for each name.
struct Readings {
  Statistics temperature;
  std::vector<Named<double>> probes;
  std::vector<Named<Statistics>> regions;
  std::vector<Named<SurfaceExtremes>> surfaces;
  std::vector<Named<HeatFlow>> heat_flows;
  std::optional<double> unnamed_surfaces;  // this and the next are the watts of all that have no name, if there are any
  std::optional<double> unnamed_heaters;
  double coldest = 0;  // this and the next are of the body with its surfaces
  double hottest = 0;
  std::optional<FlowReadings> flow;
  std::optional<MeanReadings> mean;  // this and the next two are only from Simulation::readings()
  std::optional<RunRecord> record;
  std::optional<JunctionReadings> junction;
  std::vector<std::string> doubts;  // reasons not to trust the rest
  double net_watts = 0;             // into the body from everything, named or not
  HeatFlow inflow;                  // the sum of all inflows, face by face
  double noise_watts = 0;           // a flow that rounding the temperatures could explain
  double imbalance = 0;             // net_watts over the inflow; 0 if there is none
};

/// What a probe reads at a point, with the heat flux in W/m² through the cell there. NaN outside the domain.
struct Sample {
  double temperature = 0;
  double flux_x = 0;
  double flux_y = 0;
  double flux_z = 0;
};

}  // namespace hearth
