// Several steps in one pass over memory. Each thread takes a tile with a halo as wide as the depth, and sweeps up it
// with every time level one row behind the last, so that all but the first and last level stay in cache.
//
// Highway compiles this file once for each kind of vector, and picks one when the program runs.

#include "cpu/fused.hpp"

#include <omp.h>

#include <algorithm>

#include "cpu/machine.hpp"
#include "kernels/physics.hpp"

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/fused.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hearth::cpu::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// One level of one row. `out` may be `south`.
template <class Real>
struct RowStep {
  using Tag = hn::ScalableTag<Real>;
  using Segment = typename RowPlan<Real>::Segment;
  static constexpr int lanes = hn::MaxLanes(Tag());

  const Real* south;
  const Real* centre;
  const Real* north;
  Real* out;
  Real time_step;
  Real plate_loss;

  template <bool Sourced>
  HWY_INLINE void uniform(const Segment& segment, int begin, int end) const {
    const Tag d;
    const auto rate = hn::Set(d, segment.rate * time_step);
    const auto rise = hn::Set(d, segment.gain * time_step * segment.source);
    const auto leak = hn::Set(d, segment.gain * time_step * plate_loss);
#pragma GCC unroll 2
    for (Index x = begin; x < end; x += lanes) {
      const auto here = hn::Load(d, centre + x);
      const auto around = (hn::LoadU(d, centre + x - 1) + hn::LoadU(d, centre + x + 1)) +
                          (hn::Load(d, south + x) + hn::Load(d, north + x));
      const auto excess = hn::NegMulAdd(hn::Set(d, 4), here, around);
      hn::Store(
          Sourced ? here + hn::MulAdd(rate, excess, hn::NegMulAdd(leak, here, rise)) : hn::MulAdd(rate, excess, here),
          d, out + x);
    }
  }

  HWY_INLINE void mixed(const Real* numbers, int begin, int end) const {
    const Tag d;
    for (Index x = begin; x < end; x += lanes, numbers += RowPlan<Real>::numbers * lanes) {
      const auto here = hn::Load(d, centre + x);
      auto inflow = hn::NegMulAdd(hn::Set(d, plate_loss), here, hn::LoadU(d, numbers + RowPlan<Real>::source * lanes));
      const Real* neighbours[] = {centre + x - 1, centre + x + 1, south + x, north + x};
      HEARTH_UNROLL
      for (int direction = 0; direction < directions; ++direction) {
        inflow =
            hn::MulAdd(hn::LoadU(d, numbers + direction * lanes), hn::LoadU(d, neighbours[direction]) - here, inflow);
      }
      const auto gain = hn::LoadU(d, numbers + RowPlan<Real>::gain * lanes) * hn::Set(d, time_step);
      hn::Store(hn::MulAdd(gain, inflow, here), d, out + x);
    }
  }

  /// `segment` may lie before the one that holds `begin`.
  HWY_INLINE void run(const RowPlan<Real>& plan, const Segment* segment, int begin, int end) const {
    while (segment->end <= begin) ++segment;
    for (int skipped = begin - (segment == plan.segments.data() ? 0 : segment[-1].end); begin < end; skipped = 0) {
      const int stop = std::min(segment->end, end);
      if (segment->first_number >= 0) {
        mixed(plan.mixed.data() + segment->first_number + skipped * RowPlan<Real>::numbers, begin, stop);
      } else if (segment->source == 0 && plate_loss == 0) {
        uniform<false>(*segment, begin, stop);
      } else {
        uniform<true>(*segment, begin, stop);
      }
      begin = stop;
      ++segment;
    }
  }
};

template <class Real>
class TileSweep {
 public:
  static constexpr int lanes = RowStep<Real>::lanes;
  static constexpr int strip = 2048 / sizeof(Real);

  TileSweep(const StepArrays<Real>& arrays, const RowPlans<Real>& plans, Real time_step, int depth)
      : arrays_(arrays), plans_(plans), time_step_(time_step), depth_(depth) {}

  /// The strip from column `left`, over these rows.
  void sweep(int left, Rows rows) {
    const Layout layout = arrays_.layout;
    left_ = left;
    for (int front = rows.begin - depth_; front < rows.end + depth_; front += band) {
      for (int y = std::max(front, 0); y < std::min(front + band, layout.rows); ++y) {
        const auto& segments = plans_[y].segments;
        first_segments_[y % slots] = &*std::ranges::upper_bound(segments, left - halo, {}, &Segment::end);
      }
      for (int level = 1; level <= depth_; ++level) {
        const int reach = depth_ - level;  // how far past the tile this level is still needed
        const Rows needed = rows.widened(reach).within({0, layout.rows});
        step(level, needed.within({front - level + 1, front - level + 1 + band}), std::max(0, left - whole(reach)),
             std::min(whole(layout.columns), left + strip + whole(reach)));
      }
    }
  }

 private:
  using Segment = typename RowPlan<Real>::Segment;
  static constexpr int band = 4;  // rows that a level takes in one turn, while they are in the nearest cache
  static constexpr int halo = fused_depth;
  static constexpr int slots = 64;
  static constexpr int slot_size = strip + 3 * halo;

  static int whole(int cells) { return (cells + lanes - 1) / lanes * lanes; }

  /// A level's row takes the slot of the row below it in the level before, which nothing needs any more.
  HWY_INLINE Real* slot(int level, int y) {
    return ring_ + (unsigned(y - level) % slots * slot_size + 2 * halo) - left_;
  }

  HWY_INLINE const Real* row(int level, int y) {
    const bool is_given = level == 0 || unsigned(y) >= unsigned(arrays_.layout.rows);
    return is_given ? arrays_.now + arrays_.layout.at(0, y) : slot(level, y);
  }

  HWY_INLINE void step(int level, Rows rows, int begin, int end) {
    if (rows.empty()) return;
    const int columns = arrays_.layout.columns;
    RowStep<Real> step{
        nullptr, row(level - 1, rows.begin - 1), row(level - 1, rows.begin), nullptr, time_step_, arrays_.plate_loss};
    for (int y = rows.begin; y < rows.end; ++y) {
      step.south = step.centre;
      step.centre = step.north;
      step.north = row(level - 1, y + 1);
      step.out = level == depth_ ? arrays_.next + arrays_.layout.at(0, y) : slot(level, y);
      step.run(plans_[y], first_segments_[y % slots], begin, end);
      if (level == depth_) continue;
      if (begin == 0) step.out[-1] = step.centre[-1];
      if (end == columns) step.out[columns] = step.centre[columns];
    }
  }

  StepArrays<Real> arrays_;
  const RowPlans<Real>& plans_;
  Real time_step_;
  int depth_;
  int left_ = 0;
  const Segment* first_segments_[slots] = {};
  alignas(64) Real ring_[slots * slot_size + 2 * halo] = {};
};

template <class Real>
void pass(const StepArrays<Real>& arrays, const RowPlans<Real>& plans, Real time_step, int depth) {
  const Layout layout = arrays.layout;
  const int strips = (layout.columns - 1) / TileSweep<Real>::strip + 1;
  // Each cut repeats a halo of rows, so short grids get few. Tall ones get enough to even out the threads' loads.
  const int threads = omp_get_max_threads();
  const int cuts = std::max(std::min((threads - 1) / strips + 1, layout.rows / 32), (layout.rows - 1) / 512 + 1);
#pragma omp parallel if (strips * cuts > 1)
  {
    const FlushDenormals flush;
    TileSweep<Real> sweep(arrays, plans, time_step, depth);
#pragma omp for schedule(dynamic) nowait
    for (int tile = 0; tile < strips * cuts; ++tile) {
      const Index cut = tile / strips;
      sweep.sweep(tile % strips * TileSweep<Real>::strip,
                  {int(cut * layout.rows / cuts), int((cut + 1) * layout.rows / cuts)});
    }
  }
}

void single_pass(const StepArrays<float>& arrays, const RowPlans<float>& plans, float time_step, int depth) {
  pass(arrays, plans, time_step, depth);
}
void double_pass(const StepArrays<double>& arrays, const RowPlans<double>& plans, double time_step, int depth) {
  pass(arrays, plans, time_step, depth);
}
int target_lanes(std::size_t real_bytes) {
  return real_bytes == sizeof(float) ? RowStep<float>::lanes : RowStep<double>::lanes;
}
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace hearth::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hearth::cpu {

HWY_EXPORT(single_pass);
HWY_EXPORT(double_pass);
HWY_EXPORT(target_lanes);
HWY_EXPORT(target_name);

std::string_view vector_name() { return HWY_DYNAMIC_DISPATCH(target_name)(); }
int vector_lanes(std::size_t real_bytes) { return HWY_DYNAMIC_DISPATCH(target_lanes)(real_bytes); }

void fused_pass(const StepArrays<float>& arrays, const RowPlans<float>& plans, float time_step, int depth) {
  HWY_DYNAMIC_DISPATCH(single_pass)(arrays, plans, time_step, depth);
}

void fused_pass(const StepArrays<double>& arrays, const RowPlans<double>& plans, double time_step, int depth) {
  HWY_DYNAMIC_DISPATCH(double_pass)(arrays, plans, time_step, depth);
}

}  // namespace hearth::cpu
#endif
