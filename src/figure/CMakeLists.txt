# What is drawn of a field, as marks that the window, a PNG and an SVG each show; and films and reports of those.
file(GLOB sources CONFIGURE_DEPENDS *.cpp files/*.cpp)
add_library(hearth_figure STATIC ${sources})
target_link_libraries(hearth_figure PUBLIC hearth_io PRIVATE PNG::PNG)
target_compile_definitions(hearth_figure PRIVATE HEARTH_VERSION="${PROJECT_VERSION}")
target_include_directories(hearth_figure SYSTEM PRIVATE ${HEARTH_IMGUI_HEADERS})  # for its copy of stb_truetype
hearth_embed(hearth_figure typeface ${HEARTH_TEXT_FONT})
hearth_embed(hearth_figure bold_font ${HEARTH_BOLD_FONT})
