# The grid, and shapes on it.
add_library(hearth_geometry STATIC
  contours.cpp fitted_grid.cpp grid.cpp outline.cpp pieces.cpp projection.cpp sampling.cpp spans.cpp triangulation.cpp)
target_link_libraries(hearth_geometry PUBLIC hearth_scene)
