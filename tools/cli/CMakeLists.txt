find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(grove_cli
  arguments.cpp
  bench.cpp
  checkpoint.cpp
  console.cpp
  job.cpp
  main.cpp
  progress_line.cpp
  record.cpp
  results.cpp
  run.cpp
  signals.cpp
  small_commands.cpp
  solve.cpp)
grove_target_defaults(grove_cli)
set_target_properties(grove_cli PROPERTIES OUTPUT_NAME grove)
target_link_libraries(grove_cli PRIVATE grove::grove grove_pictures CLI11::CLI11 nlohmann_json::nlohmann_json)
target_link_options(grove_cli PRIVATE LINKER:--gc-sections)  # fewer pages to map and relocate at the start
if(GROVE_STATIC_RUNTIME)
  target_link_options(grove_cli PRIVATE -static-libstdc++ -static-libgcc)
endif()
