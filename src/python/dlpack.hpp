#pragma once

#include <pybind11/pybind11.h>

#include "backend/lent_field.hpp"

namespace hearth::python {

/// DLPack's device type and the device's index.
std::pair<int, int> dlpack_device(bool on_gpu);
/// The capsule of __dlpack__, with the shape (rows, columns) or (layers, rows, columns). It holds the field's owner.
pybind11::capsule dlpack_capsule(const LentField& field, bool on_gpu);

}  // namespace hearth::python
