// The host's side of the kernel that steps materials which follow the temperature.

#include <algorithm>
#include <limits>
#include <vector>

#include "backend/cuda/step_kernel.cuh"
#include "device/cuda/executor.cuh"
#include "kernels/nonlinear.cuh"
#include "raster/model.hpp"

namespace hearth::cuda {
namespace {

template <class Real>
class NonlinearKernel final : public LaunchedKernel<Real, nonlinear::Inputs<Real>> {
  using Shape = nonlinear::TileShape<Real>;
  using Piece = nonlinear::Piece<Real>;
  static constexpr Real endless = std::numeric_limits<Real>::infinity();

 public:
  explicit NonlinearKernel(const KernelSetup& given)
      : NonlinearKernel::LaunchedKernel(
            given, nonlinear::step_nonlinear<Real>,
            {dim3(blocks_for(given.layout.columns, Shape::own_columns), blocks_for(given.layout.rows, Shape::own_rows)),
             dim3(Shape::threads), sizeof(nonlinear::TileMemory<Real>)},
            Shape::depth) {
    this->launch.allow_shared_memory(this->kernel);
    this->launch.start_early_if_able(this->kernel);
  }

  void use_model(const Model& model) override {
    const Conduction physics = model.conduction();
    std::vector<Piece> pieces(model.materials().pieces().size());  // with the same numbers
    std::vector<nonlinear::KindLaw<Real>> kinds;
    for (const Kind& kind : model.kinds()) {
      Law law = kind.law;
      for (int n = 0; n < law.count; ++n)
        pieces[law.first + n] = rounded(physics.laws.pieces + law.first, n, law.count);
      if (law.count == 0) {
        law = {int(pieces.size()), 1};
        pieces.push_back(
            {-endless, endless, 0, 0, Real(0.5 / resistance_of(kind, physics, along_x)), 0, Real(kind.capacity), 0});
      }
      kinds.push_back({law.first, law.count, kind.is_body() ? kind.material : -1, Real(source_of(kind, physics))});
    }
    inputs_.pieces = pieces_.assign(this->setup.executor, pieces);
    inputs_.kinds = kinds_.assign(this->setup.executor, kinds);
    model_ = &model;
  }

  /// A kind's gain is Δt over its typical capacity and the cell's area.
  void use_palette(std::span<const Coefficients<Real>> palette) override {
    const auto body = std::ranges::find_if(model_->kinds(), &Kind::is_body);
    inputs_.gain = Real(palette[body - model_->kinds().begin()].gain * body->capacity);
  }

  int pass(const StepArrays<Real>& arrays, std::int64_t wanted) override {
    inputs_.steps = int(std::min<std::int64_t>(wanted, this->steps));
    this->run(arrays, inputs_);
    return inputs_.steps;
  }

 private:
  /// The slopes are taken between the rounded ends, so that a steep piece still ends at its own values.
  static Piece rounded(const LawPiece* law, int n, int count) {
    const LawPiece& piece = law[n];
    const bool is_endless = n == 0 || n == count - 1;
    const Real low = n == 0 ? -endless : Real(piece.from);
    const Real high = n == count - 1 ? endless : Real(law[n + 1].from);
    const double anchor = high <= 0 ? law[n + 1].from : piece.from;
    const double stretch = is_endless || high == low ? 0 : (law[n + 1].from - piece.from) / (double{high} - low);
    return {low,
            high,
            Real(anchor),
            Real(piece.potential_at(anchor, along_x)),
            Real(piece.conductivity_at(anchor, along_x)),
            Real(stretch * piece.conductivity_slope[along_x] / 2),
            Real(piece.capacity_at(anchor)),
            Real(stretch * piece.capacity_slope)};
  }

  const Model* model_ = nullptr;
  nonlinear::Inputs<Real> inputs_{};
  List<nonlinear::KindLaw<Real>, Executor> kinds_;
  List<Piece, Executor> pieces_;
};

}  // namespace

bool suits_nonlinear_kernel(const Model& model) {
  const auto is_isotropic = [&](const Kind& kind) {
    if (!kind.is_body()) return kind.outline_share[along_x] == kind.outline_share[along_y];
    const Conductivity& k = model.materials()[kind.material].conductivity;
    return k.x == k.y;
  };
  constexpr std::size_t most_pieces = 1 << 19;  // with one for each kind, they are numbered in 20 bits
  return model.materials().pieces().size() < most_pieces && model.fits_stencil() && !model.loads().any_varies() &&
         std::ranges::all_of(model.kinds(), is_isotropic);
}

HEARTH_DEFINE_KERNEL(nonlinear, std::make_unique<NonlinearKernel<Real>>(setup));

}  // namespace hearth::cuda
