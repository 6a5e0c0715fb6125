#pragma once

#include <memory>

#include "kernels/layout.hpp"

namespace hearth {

/// A back end's own array of temperatures, in its memory and its precision. It stays as it is while `owner` lives.
/// Only the values of body cells mean anything.
struct LentField {
  std::shared_ptr<const void> owner;
  void* cells = nullptr;
  int bytes_a_cell = 0;
  Layout layout;
};

}  // namespace hearth
