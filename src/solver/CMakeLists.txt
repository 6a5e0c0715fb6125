# What the back ends share. Most of it is templates over a Machine, which machine.hpp describes.
add_library(hearth_solver STATIC direct.cpp memory.cpp)
target_link_libraries(hearth_solver PUBLIC hearth_model)
