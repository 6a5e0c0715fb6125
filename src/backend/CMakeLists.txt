# The temperatures, and every pass over them.
add_library(hearth_backend STATIC kernel_choice.cpp)
target_link_libraries(hearth_backend PUBLIC hearth_conduction hearth_flow hearth_measure)

add_library(hearth_cpu STATIC
  cpu/backend.cpp cpu/equations.cpp cpu/flow.cpp cpu/fused.cpp cpu/linear.cpp cpu/mesh.cpp cpu/row_plan.cpp)
target_link_libraries(hearth_cpu PUBLIC hearth_backend PRIVATE PkgConfig::highway)
# So that the loops in the bulk of a fluid, which select and divide, are vectorised.
set_source_files_properties(cpu/flow.cpp PROPERTIES COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>;$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>;-fno-trapping-math")
add_subdirectory(cuda)
