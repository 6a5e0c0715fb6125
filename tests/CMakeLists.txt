include(GoogleTest)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Each folder with a *_test.cpp becomes the program NAME_tests, linked with NAME_links.
set(scene_links hearth_scene)
set(io_links hearth_figure)
set(solver_links hearth_sim hearth_bench rapidcheck PkgConfig::highway)
set(runner_links hearth_runner)
set(viewer_links hearth_editor)
set(gui_links hearth_viewer)

foreach(folder scene io solver runner viewer gui)
  file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(NOT tests)
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE HEARTH_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
  target_compile_options(${folder}_tests PRIVATE ${less_optimised})
  target_link_libraries(${folder}_tests PRIVATE ${${folder}_links} GTest::gtest_main)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS ${folder})
endforeach()

add_subdirectory(fuzz)
