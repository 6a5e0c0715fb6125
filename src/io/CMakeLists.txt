add_library(hearth_io STATIC
  csv_table.cpp field_arrays.cpp import.cpp npy.cpp numbers.cpp output_file.cpp python_import.cpp save.cpp
  summaries.cpp zip.cpp
  hotspot/blocks.cpp hotspot/floorplan.cpp hotspot/package.cpp hotspot/sheet.cpp hotspot/stack.cpp)
target_link_libraries(hearth_io PUBLIC hearth_measure PRIVATE LibArchive::LibArchive)
