// hearth._core. python/hearth has what users call, and _core.pyi there has the types of what is here.

#include <pybind11/functional.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "device/cuda/device.hpp"
#include "io/save.hpp"
#include "python/dlpack.hpp"
#include "python/held_simulation.hpp"
#include "raster/mesh/mesh.hpp"
#include "scene/built_in.hpp"
#include "scene/error.hpp"
#include "scene/materials.hpp"
#include "scene/read.hpp"
#include "scene/text.hpp"
#include "scene/write.hpp"

namespace hearth::python {
namespace {

namespace py = pybind11;
using Path = std::filesystem::path;
using Settings = std::vector<std::string>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

/// The classes are Python's own, so that they can be documented and pickled.
void raise_as(const char* name, const std::exception& error) {
  py::module_::import("hearth.errors").attr("raise_from_core")(name, printable(error.what()));
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11 sets the type
  try {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      raise_as("InputError", error);
    } catch (const RunError& error) {
      raise_as("RunError", error);
    }
  } catch (py::error_already_set& error) {
    error.restore();
  }
}

void bind_scenes(py::module_& module) {
  // It has no constructor, so each one has passed the reader's checks.
  py::class_<Scene>(module, "Scene")
      .def(
          "toml", [](const Scene& scene) { return to_toml(scene, "/"); }, WithoutGil())
      .def("save", save_scene, WithoutGil())
      .def("equals", [](const Scene& a, const Scene& b) { return a == b; })
      .def("check_output", check_output)
      .def("check_fitted_grid_fits", require_room_for_mesh, WithoutGil())
      .def_property_readonly("until", [](const Scene& scene) -> std::variant<py::none, double, std::string> {
        if (!scene.run.until) return py::none();
        if (scene.run.is_steady()) return "steady";
        return std::get<double>(*scene.run.until);
      });
  module.def(
      "load_scene", [](const Path& source, const Settings& settings) { return load_scene(source, settings); },
      WithoutGil());
  module.def(
      "parse_scene",
      [](const std::string& toml, const Path& file, const Settings& settings) {
        return parse_scene(toml, file, settings);
      },
      WithoutGil());
  module.def("built_in_scenes", built_in_scenes);
  module.def("library_materials", [] {
    std::vector<std::pair<std::string_view, std::string>> materials;
    for (const LibraryMaterial& entry : material_library()) materials.emplace_back(entry.name, to_toml(entry.material));
    return materials;
  });
}

void bind_simulations(py::module_& module) {
  py::class_<GridStudy>(module, "GridStudy")
      .def(py::init<const Scene&, double>(), WithoutGil())
      .def("next_cells", &GridStudy::next_cells)
      .def("is_settled", &GridStudy::is_settled);

  py::class_<LentField>(module, "LentField").def("capsule", dlpack_capsule);
  module.def("dlpack_device", dlpack_device);
  module.def("unusable_card_warning", cuda::unusable_card_warning, WithoutGil());

  py::class_<HeldSimulation>(module, "Simulation")
      .def(py::init([](const Scene& scene, int backend, bool is_single) {
        const py::gil_scoped_release without_gil;
        return std::make_unique<HeldSimulation>(
            scene, Options{BackendChoice(backend), is_single ? Precision::fp32 : Precision::fp64});
      }))
      .def("edit", &HeldSimulation::edit)
      .def("reset", &HeldSimulation::reset)
      .def("advance_to", &HeldSimulation::advance_to)
      .def("solve_steady", &HeldSimulation::solve_steady)
      .def("add_to", &HeldSimulation::add_to)
      .def("time", &HeldSimulation::time)
      .def("on_gpu", &HeldSimulation::on_gpu)
      .def("readings", &HeldSimulation::readings)
      .def("warnings",
           [](HeldSimulation& held) {
             std::vector<std::string> warnings = held.warnings();
             std::ranges::transform(warnings, warnings.begin(), printable);
             return warnings;
           })
      .def("report", &HeldSimulation::report)
      .def("array", [](HeldSimulation& held, int which) { return held.array(FieldArray(which)); })
      .def("coordinates", &HeldSimulation::coordinates)
      .def("material_names", &HeldSimulation::material_names)
      .def("lend_field", &HeldSimulation::lend_field)
      .def("save", &HeldSimulation::save);
}

}  // namespace
}  // namespace hearth::python

PYBIND11_MODULE(_core, module) {
  module.attr("version") = HEARTH_VERSION;
  pybind11::register_local_exception_translator(hearth::python::translate);
  hearth::python::bind_scenes(module);
  hearth::python::bind_simulations(module);
}
