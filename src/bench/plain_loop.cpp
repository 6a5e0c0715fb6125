// Highway serves here only to compile the loop for each kind of vector, as -march=native would for one.

#include "bench/plain_loop.hpp"

#include <cstddef>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bench/plain_loop.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hearth::HWY_NAMESPACE {

void plain_step(const float* HWY_RESTRICT now, float* HWY_RESTRICT next, std::ptrdiff_t columns, std::ptrdiff_t rows) {
#pragma omp parallel for
  for (std::ptrdiff_t y = 1; y < rows - 1; ++y) {
    for (std::ptrdiff_t i = y * columns + 1; i < (y + 1) * columns - 1; ++i) {
      next[i] = now[i] + 0.2F * (now[i - 1] + now[i + 1] + now[i - columns] + now[i + columns] - 4 * now[i]);
    }
  }
}

}  // namespace hearth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearth {

HWY_EXPORT(plain_step);

PlainLoop::PlainLoop(int columns, int rows) : columns_(columns), rows_(rows), now_(std::size_t(columns) * rows, 15) {
  for (int x = 0; x < columns; ++x) now_[x] = 100;
  next_ = now_;
}

void PlainLoop::step(int count) {
  for (int n = 0; n < count; ++n) {
    HWY_DYNAMIC_DISPATCH(plain_step)(now_.data(), next_.data(), columns_, rows_);
    now_.swap(next_);
  }
}

}  // namespace hearth
#endif
