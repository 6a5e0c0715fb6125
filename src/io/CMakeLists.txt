add_library(hearth_io STATIC
  canvas.cpp csv_table.cpp field_arrays.cpp field_picture.cpp font.cpp import.cpp npy.cpp
  numbers.cpp output_file.cpp save.cpp zip.cpp
  hotspot/blocks.cpp hotspot/floorplan.cpp hotspot/package.cpp hotspot/sheet.cpp hotspot/stack.cpp)
target_link_libraries(hearth_io PUBLIC hearth_measure PRIVATE LibArchive::LibArchive PNG::PNG)
target_include_directories(hearth_io SYSTEM PRIVATE ${HEARTH_IMGUI_HEADERS})  # for its copy of stb_truetype
hearth_embed(hearth_io typeface ${HEARTH_TEXT_FONT})
