#include "backend/cpu/backend.hpp"
#include "backend/cpu/processor.hpp"
#include "backend/mesh_backend.hpp"

namespace hearth::cpu {

std::unique_ptr<Backend> make_mesh_backend() { return std::make_unique<MeshBackend<Executor, Processor>>(); }

}  // namespace hearth::cpu
