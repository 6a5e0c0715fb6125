# Probes, heat flows and surfaces.
add_library(hearth_measure STATIC
  field.cpp flow_readings.cpp junction.cpp mesh_readings.cpp probe.cpp readings.cpp run_record.cpp time_mean.cpp)
target_link_libraries(hearth_measure PUBLIC hearth_raster)
