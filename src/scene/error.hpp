#pragma once

#include <stdexcept>

namespace hearth {

/// The scene, a file or the command line is wrong. Exit status 2.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The input was fine but the run failed. Exit status 1.
struct RunError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace hearth
