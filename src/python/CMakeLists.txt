# hearth._core, and the component "python": the package as a wheel holds it.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(pybind11 CONFIG REQUIRED)
find_path(HEARTH_DLPACK_HEADERS dlpack/dlpack.h REQUIRED)

pybind11_add_module(_core NO_EXTRAS dlpack.cpp held_simulation.cpp module.cpp)
target_include_directories(_core SYSTEM PRIVATE ${HEARTH_DLPACK_HEADERS})
target_compile_definitions(_core PRIVATE HEARTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE hearth_report)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)  # another package may bring another CUDA runtime
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

set(apart COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/python/hearth DESTINATION . ${apart} PATTERN __pycache__ EXCLUDE)
install(TARGETS _core DESTINATION hearth ${apart})
install(TARGETS hearth hearth-viewer DESTINATION hearth/bin ${apart})
