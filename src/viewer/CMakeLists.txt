# The editor's logic. It links neither Dear ImGui nor GLFW, so it runs without a window.
file(GLOB sources CONFIGURE_DEPENDS editor/*.cpp)
add_library(hearth_editor STATIC ${sources})
target_link_libraries(hearth_editor PUBLIC hearth_runner hearth_render hearth_figure)

# From the bottom up: each folder includes only editor and those before it.
file(GLOB sources CONFIGURE_DEPENDS platform/*.cpp widgets/*.cpp overlay/*.cpp dialogs/*.cpp panels/*.cpp *.cpp)
add_library(hearth_viewer STATIC ${sources})
target_link_libraries(hearth_viewer
  PUBLIC hearth_editor imgui
  PRIVATE hearth_cuda glfw PNG::PNG Fontconfig::Fontconfig nlohmann_json::nlohmann_json)
hearth_embed(hearth_viewer icon_font ${HEARTH_ICON_FONT})
file(GLOB thumbnails CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/thumbnails/*.png)
hearth_embed(hearth_viewer thumbnails ${thumbnails})
