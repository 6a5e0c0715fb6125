// Every kernel that calls a quantity through a pointer. A device function's address is valid only in its own file.

#include "backend/cuda/present.hpp"

#include <array>
#include <bit>

#include "backend/cuda/backend.hpp"
#include "device/cuda/executor.cuh"
#include "kernels/present.cuh"

namespace hearth::cuda {
namespace {

template <class Real>
Quantity<Real> quantity_on_device(const Cells<Real>& cells, int index) {
  static const auto table = [] {
    std::array<QuantityFunctions<Real>, quantity_count> pointers{};
    check(cudaMemcpyFromSymbol(static_cast<void*>(pointers.data()), kernels::quantity_table<Real>, sizeof pointers),
          "cudaMemcpyFromSymbol");
    return pointers;
  }();
  return table.at(index).suiting(cells);
}

template <class Real, class Function>
void present_with(Function quantity, const Executor& executor, const Cells<Real>& cells, const Layout& layout,
                  const Picture& picture, float* pixels) {
  if (picture.width <= 0 || picture.height <= 0) return;
  // About four columns for each thread: neighbours read neighbouring memory, and few stand idle.
  const int lanes = int(std::bit_floor(unsigned(std::clamp(picture.stride / 4, 1, warp_lanes))));
  const dim3 block(kernels::present_threads);
  const dim3 grid(blocks_for(picture.width * lanes, block.x), std::min(picture.height, properties().maxGridSize[1]));
  const kernels::Canvas canvas{pixels, picture, lanes};
  Launch{grid, block}.run("present", executor.stream(), kernels::present<Real, Function>, cells, layout, quantity,
                          canvas);
}

template <class Real>
struct RangeOfColumn {
  static constexpr int band = 16;
  Cells<Real> cells;
  int rows;   // of a layer
  int bands;  // likewise
  Quantity<Real> quantity;
  __device__ Range operator()(int x, int n) const {
    const int first = cells.metric.row_of({x, 0, n / bands});
    return quantity(cells, {x, x + 1, first + n % bands * band, first + min((n % bands + 1) * band, rows)}).range;
  }
};

struct InlinedTemperature {
  __device__ Spread operator()(const Cells<float>& cells, Patch patch) const {
    return plain_spread_over<float, temperature_of<float>>(cells, patch);
  }
};

}  // namespace

template <class Real>
void present(const Executor& executor, const Cells<Real>& cells, const Layout& layout, const Picture& picture,
             float* pixels) {
  present_with(quantity_on_device(cells, picture.quantity), executor, cells, layout, picture, pixels);
}

template <class Real>
Range range_of(const Executor& executor, const Cells<Real>& cells, const Layout& layout, int quantity) {
  const int rows = layout.rows_in_a_layer();
  const int bands = int(blocks_for(rows, RangeOfColumn<Real>::band));
  return executor.reduce<Range>(layout.columns, bands * layout.layers(),
                                RangeOfColumn<Real>{cells, rows, bands, quantity_on_device(cells, quantity)});
}

template <class Real>
void present(const Executor& executor, DrawCubes<Real> draw) {
  draw.quantity = quantity_on_device(draw.cells, draw.picture.quantity);
  executor.for_each(draw.picture.width, draw.picture.height, draw);
}

template void present(const Executor&, const Cells<float>&, const Layout&, const Picture&, float*);
template void present(const Executor&, const Cells<double>&, const Layout&, const Picture&, float*);
template void present(const Executor&, DrawCubes<float>);
template void present(const Executor&, DrawCubes<double>);
template Range range_of(const Executor&, const Cells<float>&, const Layout&, int);
template Range range_of(const Executor&, const Cells<double>&, const Layout&, int);

PresentingTimes time_presenting(int side, int pixels) {
  const Executor executor;
  const Layout layout = Layout::of(side, side, 1);
  const GridArray<float, Executor> temperatures(executor, layout);
  const GridArray<KindId, Executor> kinds(executor, layout);
  List<Kind, Executor> palette;
  const Kind body{.role = Role::body};
  const Cells<float> cells{{}, temperatures.cells(), kinds.cells(), palette.assign(executor, {&body, 1}), layout.pitch};
  const Picture picture{.stride = side / pixels, .width = pixels, .height = pixels};
  const auto canvas = executor.allocate<float>(std::size_t(pixels) * pixels);
  const auto time = [&](auto quantity) {
    return seconds_on(executor.stream(),
                      [&] { present_with(quantity, executor, cells, layout, picture, canvas.data()); });
  };
  return {time(quantity_on_device(cells, 0)), time(InlinedTemperature{})};
}

}  // namespace hearth::cuda
