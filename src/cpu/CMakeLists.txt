add_library(hearth_cpu STATIC backend.cpp fused.cpp machine.cpp row_plan.cpp)
target_link_libraries(hearth_cpu PUBLIC hearth_solver PRIVATE PkgConfig::highway OpenMP::OpenMP_CXX)
