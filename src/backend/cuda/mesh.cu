#include "backend/cuda/backend.hpp"
#include "backend/cuda/processor.cuh"
#include "backend/mesh_backend.hpp"

namespace hearth::cuda {

std::unique_ptr<Backend> make_mesh_backend() { return std::make_unique<MeshBackend<Executor, Processor>>(); }

}  // namespace hearth::cuda
