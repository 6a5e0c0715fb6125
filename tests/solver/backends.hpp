#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "device/cuda/device.hpp"
#include "scene/read.hpp"
#include "sim/simulation.hpp"

namespace hearth {

/// Runs a test on the CPU and on CUDA. Without a GPU the second is reported as skipped.
class OnEachBackend : public testing::TestWithParam<BackendChoice> {
 protected:
  void SetUp() override {
    if (GetParam() == BackendChoice::cuda && !cuda::device().usable) GTEST_SKIP() << cuda::device().problem;
  }
  static Options options(Precision precision = Precision::fp64) { return {GetParam(), precision}; }

  static Readings steady_readings(const Scene& scene) {
    Simulation simulation(scene, options());
    EXPECT_TRUE(simulation.solve_steady().finished);
    return simulation.field().readings();
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): a class name takes none
#define ON_EACH_BACKEND(Suite)                                               \
  class Suite : public OnEachBackend {};                                     \
  INSTANTIATE_TEST_SUITE_P(Cpu, Suite, testing::Values(BackendChoice::cpu)); \
  INSTANTIATE_TEST_SUITE_P(Cuda, Suite, testing::Values(BackendChoice::cuda))
// NOLINTEND(bugprone-macro-parentheses)

inline const Options reference_options{BackendChoice::cpu, Precision::fp64, {"global"}};

inline std::vector<double> array_of(const Simulation& simulation, FieldArray array = FieldArray::temperature) {
  std::vector<double> values(simulation.field().grid().cells());
  simulation.field().read_rows(array, 0, values);
  return values;
}

/// The heat in the body, in joules above 0 °C. Every material must be the scene's own.
inline double energy_of(const Simulation& simulation) {
  const Field field = simulation.field();
  const std::vector<double> temperatures = array_of(simulation);
  const std::vector<double> materials = array_of(simulation, FieldArray::material);
  long double sum = 0;
  for (std::size_t i = 0; i < temperatures.size(); ++i) {
    if (std::isnan(materials[i])) continue;
    const Material& material = field.scene().materials.at(field.material_names()[std::size_t(materials[i])]);
    sum += material.density->typical() * material.specific_heat->typical() * temperatures[i] *
           field.grid().metric.weight(int(i % field.grid().columns));
  }
  return double(sum) * field.grid().metric.unit_volume();
}

/// Whether two fields differ nowhere by more than `kelvin`, and lack a value in the same cells.
inline testing::AssertionResult agree(const Simulation& found, const Simulation& expected, double kelvin) {
  const std::vector<double> a = array_of(found);
  const std::vector<double> b = array_of(expected);
  const std::size_t columns = found.field().grid().columns;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (std::abs(a[i] - b.at(i)) <= kelvin || (std::isnan(a[i]) && std::isnan(b[i]))) continue;
    return testing::AssertionFailure() << "cell (" << i % columns << ", " << i / columns << ") holds " << a[i]
                                       << ", which is " << a[i] - b[i] << " from " << b[i];
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult is_near(double found, double expected, double tolerance) {
  if (std::abs(found - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << found << " is " << found - expected << " from " << expected;
}

template <class Reading>
Reading named(const std::vector<Named<Reading>>& list, const std::string& name) {
  return list.at(std::ranges::find(list, name, &Named<Reading>::name) - list.begin()).value;
}

}  // namespace hearth
