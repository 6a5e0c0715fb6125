# Planning needs no GPU, so every build has it and tests it.
add_library(hearth_cuda STATIC block_limits.cpp schedule.cpp strips.cpp)
target_link_libraries(hearth_cuda PUBLIC hearth_solver)

if(HEARTH_HAS_CUDA)
  target_sources(hearth_cuda PRIVATE backend.cu device.cpp fastest.cpp ladder.cu present.cu resident.cu streaming.cu
                                     timing.cpp warp.cu)
  target_compile_options(hearth_cuda PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda --expt-relaxed-constexpr>)
  target_link_libraries(hearth_cuda PRIVATE CUDA::cudart_static)
else()
  target_sources(hearth_cuda PRIVATE absent.cpp)
endif()
