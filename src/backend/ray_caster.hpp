#pragma once

#include <optional>

#include "device/executor.hpp"
#include "geometry/projection.hpp"
#include "raster/model.hpp"

namespace hearth {

inline Screen screen_of(const Model& model, const Picture& picture) {
  return Projection(model.grid(), picture.viewpoint).screen_of(picture, 1 / model.laws().per_metre);
}

struct DrawLight {
  const Hit* hits;
  int width;
  float* pixels;
  HEARTH_HD void operator()(int x, int y) const { pixels[Index{y} * width + x] = hits[Index{y} * width + x].light; }
};

/// Keeps what each pixel of an orbit shows, which changes only with the model or the viewpoint.
template <class Executor>
class RayCaster {
 public:
  void forget_model() { cast_for_.reset(); }

  /// Null unless the picture is of an orbit.
  template <class Solid>
  const Hit* hits(const Executor& executor, const Model& model, const Solid& solid, Picture picture) {
    if (!model.grid().has_depth() || !picture.viewpoint.orbits) return nullptr;
    picture.quantity = 0;
    if (cast_for_ != picture) {
      Hit* hits = hits_.reserve(executor, std::size_t(picture.width) * picture.height);
      executor.for_each(picture.width, picture.height,
                        CastRays<Solid>{solid, screen_of(model, picture), picture.width, hits});
      cast_for_ = picture;
    }
    return hits_.data();
  }

 private:
  List<Hit, Executor> hits_;
  std::optional<Picture> cast_for_;
};

}  // namespace hearth
