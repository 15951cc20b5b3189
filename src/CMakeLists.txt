find_package(Threads REQUIRED)
if(GROVE_PROGRAM OR GROVE_PYTHON)
  find_package(ZLIB REQUIRED)
else()
  find_package(ZLIB)  # without it the library refuses .gz files
endif()

add_library(grove STATIC
  $<TARGET_OBJECTS:grove_simd>
  base/errors.cpp
  base/limits.cpp
  base/messages.cpp
  base/version.cpp
  bitset/bitset.cpp
  bitset/border_filter.cpp
  bitset/builder.cpp
  bitset/grove.cpp
  bitset/pool.cpp
  bitset/queries.cpp
  bitset/tiles.cpp
  bitset/window.cpp
  engine/chains/edges.cpp
  engine/chains/layout.cpp
  engine/chains/pace.cpp
  engine/chains/plan.cpp
  engine/chains/play.cpp
  engine/engine.cpp
  engine/figures.cpp
  engine/long_turn/jams.cpp
  engine/long_turn/plan.cpp
  engine/long_turn/play.cpp
  engine/planner.cpp
  engine/sheet.cpp
  engine/soundness.cpp
  engine/workshop.cpp
  formats/columns.cpp
  formats/csv.cpp
  formats/files.cpp
  formats/generate.cpp
  formats/notes.cpp
  formats/pbm.cpp
  formats/points_reader.cpp
  formats/points_writer.cpp
  formats/printout/printout.cpp
  formats/raster.cpp
  formats/rle_reader.cpp
  formats/rle_writer.cpp
  formats/runs.cpp
  formats/scanner.cpp
  formats/source.cpp
  formats/text_reader.cpp
  formats/text_rows.cpp
  formats/text_writer.cpp
  solving/part1.cpp
  solving/play.cpp
  system/budget.cpp
  system/buffer.cpp
  system/gzip.cpp
  system/kernels.cpp
  system/machine.cpp
  system/output.cpp
  system/replacing.cpp
  system/resources.cpp
  system/team.cpp)
add_library(grove::grove ALIAS grove)
grove_target_defaults(grove)
grove_unit_for_each_folder(grove bitset engine formats)
# GCC would stop inlining once a unit has grown by 40%, which one of many files soon has.
target_compile_options(grove PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=large-unit-insns=100000>)
target_include_directories(grove
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . ../simd)
target_compile_definitions(grove PRIVATE GROVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(grove PRIVATE Threads::Threads)
set(GROVE_GZIP ${ZLIB_FOUND} PARENT_SCOPE)
if(ZLIB_FOUND)
  target_link_libraries(grove PRIVATE ZLIB::ZLIB)
  target_compile_definitions(grove PRIVATE GROVE_GZIP)
endif()
