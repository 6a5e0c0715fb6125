#pragma once

#include <memory>

namespace hearth {

/// An OpenGL buffer that CUDA kernels can write. It belongs to CUDA from map() to unmap(), and to OpenGL otherwise.
/// It must be destroyed before the buffer is resized or deleted. Every call throws RunError if CUDA refuses.
class CudaRegistration {
 public:
  CudaRegistration() = default;
  CudaRegistration(const CudaRegistration&) = delete;
  CudaRegistration& operator=(const CudaRegistration&) = delete;
  virtual ~CudaRegistration() = default;

  /// The buffer as device memory, ready for a kernel on any stream.
  virtual float* map() = 0;
  /// The kernels that write to it must have finished.
  virtual void unmap() = 0;
};

std::unique_ptr<CudaRegistration> register_with_cuda(unsigned gl_buffer);

}  // namespace hearth
