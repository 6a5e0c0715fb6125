# Finds each dependency among the installed packages. No source is copied here.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(highway REQUIRED IMPORTED_TARGET libhwy)

# Only hearth-viewer links these.
find_package(glfw3 REQUIRED)
find_package(Fontconfig REQUIRED)
find_library(HEARTH_GL_LIBRARY GL REQUIRED)

# Debian describes Dear ImGui to pkg-config, and conda-forge to CMake with every back end's dependencies.
# Its files are found alike in both.
find_path(HEARTH_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
find_path(HEARTH_IMGUI_BACKEND_HEADERS imgui_impl_glfw.h PATH_SUFFIXES imgui/backends REQUIRED)
find_library(HEARTH_IMGUI_LIBRARY imgui REQUIRED)
add_library(imgui INTERFACE)
target_include_directories(imgui SYSTEM INTERFACE ${HEARTH_IMGUI_HEADERS} ${HEARTH_IMGUI_BACKEND_HEADERS})
target_link_libraries(imgui INTERFACE ${HEARTH_IMGUI_LIBRARY} glfw ${CMAKE_DL_LIBS})
if(HEARTH_IMGUI_LIBRARY MATCHES "\\.a$")  # Debian's archive leaves stb to the system's library
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  target_link_libraries(imgui INTERFACE PkgConfig::stb)
endif()
