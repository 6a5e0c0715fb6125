add_library(hearth_scene STATIC
  built_in.cpp cavity.cpp colormap.cpp contact_names.cpp dimensions.cpp document.cpp input_files.cpp layers.cpp mask.cpp
  materials.cpp property.cpp quantities.cpp read.cpp resolution.cpp scene.cpp schema.cpp settings.cpp switches.cpp
  table.cpp text.cpp validate.cpp value.cpp write.cpp formula/parse.cpp formula/pieces.cpp formula/program.cpp
  formula/series.cpp series/csv.cpp series/dates.cpp series/spreadsheet.cpp series/weather.cpp)
target_link_libraries(hearth_scene
  PUBLIC hearth_common
  PRIVATE tomlplusplus::tomlplusplus PNG::PNG)

# Inlined into each of the tables' rows, the variant's constructors would take most of this library's time to compile.
set_source_files_properties(schema.cpp PROPERTIES COMPILE_OPTIONS "-O1;-fno-inline")

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml)
hearth_embed(hearth_scene scenes ${scenes})
