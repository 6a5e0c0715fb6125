// What a build without the CUDA Toolkit has in place of this folder.

#include "backend/cuda/backend.hpp"
#include "device/cuda/device.hpp"
#include "scene/error.hpp"

namespace hearth::cuda {

std::unique_ptr<Backend> make_backend(const Grid& /*grid*/, Precision /*precision*/) {
  throw InputError(device().problem);
}

std::unique_ptr<Backend> make_mesh_backend() { throw InputError(device().problem); }

PresentingTimes time_presenting(int /*side*/, int /*pixels*/) { throw InputError(device().problem); }

}  // namespace hearth::cuda
