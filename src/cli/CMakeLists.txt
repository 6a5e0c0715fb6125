add_library(hearth_cli OBJECT
  doctor.cpp driver.cpp import.cpp main.cpp progress.cpp recorder.cpp run.cpp
  scene_arguments.cpp interrupts.cpp messages.cpp scenes.cpp view.cpp)
target_compile_definitions(hearth_cli PRIVATE HEARTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(hearth_cli PUBLIC
  hearth_bench hearth_report hearth_cuda CLI11::CLI11)

# handover.hpp says why there are two programs.
add_executable(hearth-viewer with_window.cpp)
target_link_libraries(hearth-viewer PRIVATE hearth_cli hearth_viewer)
add_executable(hearth without_window.cpp)
target_link_libraries(hearth PRIVATE hearth_cli)
add_dependencies(hearth hearth-viewer)
