#include "render/interop.hpp"
#include "scene/error.hpp"

namespace hearth {

std::unique_ptr<CudaRegistration> register_with_cuda(unsigned /*gl_buffer*/) {
  throw RunError("this build of Hearth has no CUDA");
}

}  // namespace hearth
