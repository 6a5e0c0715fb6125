#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "backend/kernel_choice.hpp"
#include "scene/scene.hpp"

namespace hearth {

/// What a random scene may hold besides materials and insulated holes. It starts from noise between 0 and 100 °C,
/// since a smooth field would hide a cell that read the wrong neighbour.
struct Ingredients {
  bool surroundings = true;  // held and convecting, between 0 and 100 °C
  bool heaters = true;
  bool fluxes = true;
  bool radiation = false;
  bool changing = false;  // values follow the clock
  bool contacts = false;
  bool axisymmetric = false;
  bool grounded = false;  // every piece of the body is tied to some temperature
  std::vector<Extent> sizes = {{1, 1}, {7, 3}, {1, 70}, {64, 32}, {1001, 97}, {700, 333}};
};

/// `steps` is between 1 and 70.
using SceneProperty = std::function<testing::AssertionResult(const Scene& scene, int steps)>;

/// Fails the test, and prints the simplest scene found, unless the property holds on several scenes of each size.
/// The seed is fixed; RC_PARAMS="seed=2 max_success=100" tries others.
void expect_of_random_scenes(const Ingredients& ingredients, const SceneProperty& property);

}  // namespace hearth
