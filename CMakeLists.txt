cmake_minimum_required(VERSION 3.22)
project(Hearth VERSION 0.1.0 DESCRIPTION "Real-time heat simulator" LANGUAGES CXX)

option(HEARTH_CUDA "Build the CUDA back end if nvcc is found" ON)
option(HEARTH_PYTHON "Build the Python package's extension" OFF)
option(HEARTH_TESTS "Build the tests" OFF)
option(HEARTH_FUZZ "Link the fuzzers among the tests; needs Clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CUDA_FLAGS_RELEASE "-O1 -DNDEBUG")  # for the host, which only launches; nvcc always optimises kernels fully
# The programs and the Python extension share their libraries. Hidden symbols keep calls between those direct.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/cuda.cmake)
include(cmake/embed.cmake)
include(cmake/dependencies.cmake)
include(cmake/fonts.cmake)

# What every Hearth target shares. Designated initialisers leave fields out on purpose.
add_library(hearth_common INTERFACE)
target_include_directories(hearth_common INTERFACE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(hearth_common INTERFACE fmt::fmt)
target_compile_definitions(hearth_common INTERFACE FMT_DEPRECATED_HEAVY_CORE)  # keeps fmt::format in fmt/core.h
target_compile_options(hearth_common INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers>
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC bug 105329: a false alarm inside std::string.
  target_compile_options(hearth_common INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()

# From the bottom up: each folder uses only those before it.
foreach(folder scene geometry device raster linear physics/conduction physics/flow measure physics/radiation
    physics/control io figure backend sim report runner bench render viewer cli)
  add_subdirectory(src/${folder})
endforeach()
# The presets compile a target's files as one. Highway includes a file once for each kind of vector, and kernels are
# slow enough to compile that they should do so side by side.
set_target_properties(hearth_cpu hearth_cuda PROPERTIES UNITY_BUILD OFF)
# No time goes in these while Hearth runs, and they compile sooner so.
set(less_optimised $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>)
foreach(target hearth_cli hearth_editor hearth_report hearth_viewer)
  target_compile_options(${target} PRIVATE ${less_optimised})
endforeach()

include(packaging/install.cmake)

if(HEARTH_PYTHON)
  add_subdirectory(src/python)
endif()

if(HEARTH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
