add_library(hearth_sim STATIC converge.cpp engine.cpp explicit.cpp fast_forward.cpp flow_steps.cpp grid_study.cpp
  implicit.cpp irradiation.cpp new_paint.cpp regrid.cpp simulation.cpp steady.cpp steady_flow.cpp stepper.cpp)
target_link_libraries(hearth_sim PUBLIC hearth_control hearth_cpu hearth_cuda hearth_io hearth_radiation)
