add_library(hearth_cuda STATIC absent.cpp)
target_link_libraries(hearth_cuda PUBLIC hearth_solver)
