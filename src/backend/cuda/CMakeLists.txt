# Planning needs no GPU, so every build has it and tests it.
add_library(hearth_cuda STATIC schedule.cpp strips.cpp)
target_link_libraries(hearth_cuda PUBLIC hearth_backend hearth_device_cuda)

if(HEARTH_HAS_CUDA)
  file(GLOB ladder CONFIGURE_DEPENDS ladder/*.cu)
  target_sources(hearth_cuda PRIVATE
    backend.cu equations.cu flow.cu general.cu linear.cu mesh.cu nonlinear.cu present.cu ${ladder})
  target_compile_options(hearth_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda --expt-relaxed-constexpr>)
  target_link_libraries(hearth_cuda PRIVATE cuda_runtime)
else()
  target_sources(hearth_cuda PRIVATE absent.cpp)
endif()
