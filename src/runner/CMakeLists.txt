# The thread that paces a Simulation for the viewer.
add_library(hearth_runner STATIC kept_run.cpp observer.cpp pacer.cpp runner.cpp)
target_link_libraries(hearth_runner PUBLIC hearth_report hearth_figure Threads::Threads)
