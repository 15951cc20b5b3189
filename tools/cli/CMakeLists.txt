find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

add_executable(grove_cli
  commands/bench.cpp
  commands/check.cpp
  commands/diff.cpp
  commands/generate.cpp
  commands/kernels.cpp
  commands/render.cpp
  commands/run.cpp
  commands/solve.cpp
  commands/view.cpp
  console/clock.cpp
  console/console.cpp
  console/progress_line.cpp
  console/record.cpp
  console/signals.cpp
  jobs/checkpoint.cpp
  jobs/claim.cpp
  jobs/job.cpp
  jobs/paths.cpp
  jobs/results.cpp
  jobs/stats.cpp
  jobs/sweep.cpp
  main.cpp
  options/arguments.cpp
  options/commands.cpp
  options/completion.cpp
  options/inputs.cpp
  options/suggestions.cpp
  view/film.cpp
  view/terminal.cpp)
target_include_directories(grove_cli PRIVATE .)
grove_target_defaults(grove_cli)
grove_unit_for_each_folder(grove_cli options)
grove_optimise_lightly(grove_cli)
set_target_properties(grove_cli PROPERTIES OUTPUT_NAME grove)
target_link_libraries(grove_cli PRIVATE grove_checker grove_pictures CLI11::CLI11 nlohmann_json::nlohmann_json)
target_link_options(grove_cli PRIVATE LINKER:--gc-sections)  # fewer pages to map and relocate at the start
if(GROVE_STATIC_RUNTIME)
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-pie GROVE_HAS_STATIC_LIBC)
  set(shared_libraries "${ZLIB_LIBRARY_RELEASE};${GIF_LIBRARY};${PNG_LIBRARY_RELEASE}")
  list(FILTER shared_libraries EXCLUDE REGEX "\\.a$")
  if(GROVE_HAS_STATIC_LIBC AND NOT shared_libraries)
    target_link_options(grove_cli PRIVATE -static-pie)
  else()
    target_link_options(grove_cli PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
