add_library(hearth_io STATIC csv_table.cpp npy.cpp output_file.cpp)
target_link_libraries(hearth_io PUBLIC hearth_scene)
