add_library(hearth_io STATIC
  canvas.cpp chip.cpp csv_table.cpp field_arrays.cpp field_picture.cpp font.cpp hotspot.cpp import.cpp npy.cpp
  output_file.cpp save.cpp)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(hearth_io PUBLIC hearth_scene $<TARGET_NAME_IF_EXISTS:hearth_model> PRIVATE PNG::PNG PkgConfig::stb)

find_file(HEARTH_TYPEFACE Inter-Regular.otf PATHS /usr/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts REQUIRED)
hearth_embed(hearth_io typeface ${HEARTH_TYPEFACE})
