# What a run tells and saves, alike for the command line and for Python.
add_library(hearth_report STATIC json.cpp report.cpp table.cpp)
target_link_libraries(hearth_report PUBLIC hearth_sim hearth_figure PRIVATE nlohmann_json::nlohmann_json)
