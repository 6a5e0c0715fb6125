#pragma once

#include <atomic>
#include <bit>

// Marks a function or lambda that both back ends compile.
#ifdef __CUDACC__
#define HEARTH_HD __host__ __device__
#else
#define HEARTH_HD
#endif

// For a large function that is seldom called.
#define HEARTH_NOINLINE __attribute__((noinline))

// A loop whose index must be a constant in each copy, so that the arrays it indexes stay in registers.
#ifdef __CUDA_ARCH__
#define HEARTH_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define HEARTH_UNROLL
#else
#define HEARTH_UNROLL _Pragma("GCC unroll 16")
#endif

// A loop whose body is too large to copy.
#ifdef __CUDA_ARCH__
#define HEARTH_KEEP_LOOP _Pragma("unroll 1")
#else
#define HEARTH_KEEP_LOOP
#endif

namespace hearth {

inline constexpr int warp_lanes = 32;
inline constexpr unsigned all_lanes = 0xffffffff;

// std::min and std::max are for the host only, and std::fmin costs a CPU a call.
template <class T>
HEARTH_HD T smaller(T a, T b) {
  return b < a ? b : a;
}
template <class T>
HEARTH_HD T larger(T a, T b) {
  return b > a ? b : a;
}

/// To two units in the last place, which spares a GPU most of a division.
HEARTH_HD inline float fast_quotient(float a, float b) {
#ifdef __CUDA_ARCH__
  return __fdividef(a, b);
#else
  return a / b;
#endif
}
HEARTH_HD inline double fast_quotient(double a, double b) { return a / b; }

/// Atomically, so that the first thread to come wins. Returns what `shared` then holds.
template <class T>
HEARTH_HD T* set_if_null(T*& shared, T* value) {
#ifdef __CUDA_ARCH__
  using Word = unsigned long long;
  T* held = shared;  // a pointer that is set never changes, so a cached one will do
  if (held == nullptr) held = reinterpret_cast<T*>(atomicCAS(reinterpret_cast<Word*>(&shared), 0, Word(value)));
#else
  const std::atomic_ref<T*> atomic(shared);
  T* held = atomic.load();
  if (held == nullptr) atomic.compare_exchange_strong(held, value);
#endif
  return held != nullptr ? held : value;
}

HEARTH_HD inline int bit_width(unsigned value) {
#ifdef __CUDA_ARCH__
  return 32 - __clz(int(value));
#else
  return int(std::bit_width(value));
#endif
}

}  // namespace hearth
