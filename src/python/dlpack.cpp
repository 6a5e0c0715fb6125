#include "python/dlpack.hpp"

#include <dlpack/dlpack.h>

#include <array>

namespace hearth::python {
namespace {

/// A consumer renames the capsule when it takes the tensor over.
constexpr const char* unused_name = "dltensor";

struct Export {
  std::shared_ptr<const void> owner;
  std::array<std::int64_t, 3> shape;
  std::array<std::int64_t, 3> strides;
  DLManagedTensor tensor{.dl_tensor = {.device = {kDLCPU, 0}}};
};

DLDevice device_of(bool on_gpu) { return {on_gpu ? kDLCUDA : kDLCPU, 0}; }

void release_if_unused(PyObject* capsule) {
  if (PyCapsule_IsValid(capsule, unused_name) == 0) return;
  auto* tensor = static_cast<DLManagedTensor*>(PyCapsule_GetPointer(capsule, unused_name));
  tensor->deleter(tensor);
}

}  // namespace

std::pair<int, int> dlpack_device(bool on_gpu) { return {device_of(on_gpu).device_type, device_of(on_gpu).device_id}; }

pybind11::capsule dlpack_capsule(const LentField& field, bool on_gpu) {
  const Layout& layout = field.layout;
  auto held = std::make_unique<Export>(Export{field.owner,
                                              {layout.layers(), layout.rows_in_a_layer(), layout.columns},
                                              {layout.layer_rows * layout.pitch, layout.pitch, 1}});
  const int axes = layout.has_depth() ? 3 : 2;
  held->tensor = {.dl_tensor = {.data = field.cells,
                                .device = device_of(on_gpu),
                                .ndim = axes,
                                .dtype = {kDLFloat, std::uint8_t(8 * field.bytes_a_cell), 1},
                                .shape = &held->shape.at(3 - axes),
                                .strides = &held->strides.at(3 - axes)},
                  .manager_ctx = held.get(),
                  .deleter = [](DLManagedTensor* tensor) { delete static_cast<Export*>(tensor->manager_ctx); }};
  return pybind11::capsule(&held.release()->tensor, unused_name, release_if_unused);
}

}  // namespace hearth::python
