# From a scene to each cell's kind.
add_library(hearth_raster STATIC
  contacts.cpp distortions.cpp driven_faces.cpp edges.cpp flanks.cpp flow_names.cpp kind_maker.cpp loads.cpp
  material_table.cpp model.cpp palette.cpp point_heaters.cpp radiating_faces.cpp region_stack.cpp warnings.cpp
  mesh/extrusion.cpp mesh/mesh.cpp mesh/node_lists.cpp mesh/section.cpp)
target_link_libraries(hearth_raster PUBLIC hearth_geometry hearth_device)
