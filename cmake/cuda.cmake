# Enables CUDA when a toolkit that speaks C++20 is installed, and sets HEARTH_HAS_CUDA.
set(HEARTH_HAS_CUDA OFF)
if(NOT HEARTH_CUDA)
  return()
endif()

find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc found: building for the CPU only")
  return()
endif()

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_banner COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "release ([0-9.]+)" nvcc_release "${nvcc_banner}")
set(nvcc_version ${CMAKE_MATCH_1})
if(nvcc_version VERSION_LESS 12)
  message(WARNING "CUDA ${nvcc_version} has no C++20, which came with CUDA 12: building for the CPU only")
  return()
endif()

# Machine code for sm_80 also runs on sm_86 and sm_89. The last entry adds PTX for cards yet to come.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  if(nvcc_version VERSION_LESS 12.8)
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 90)
  else()
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 120-real 90)
  endif()
endif()

enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
# CMake 3.25 does not know nvcc's flag for C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(HEARTH_HAS_CUDA ON)
