find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(grove STATIC
  $<TARGET_OBJECTS:grove_simd>
  bitset/bitset.cpp
  bitset/buffer.cpp
  bitset/grove.cpp
  bitset/growth.cpp
  engine/engine.cpp
  engine/piece.cpp
  engine/plan.cpp
  engine/play.cpp
  engine/survey.cpp
  formats/draft.cpp
  formats/files.cpp
  formats/generate.cpp
  formats/messages.cpp
  formats/notes.cpp
  formats/pbm.cpp
  formats/rle_reader.cpp
  formats/rle_writer.cpp
  formats/scanner.cpp
  formats/source.cpp
  formats/text_reader.cpp
  formats/text_rows.cpp
  formats/text_writer.cpp
  system/kernels.cpp
  system/machine.cpp
  system/memory.cpp
  system/output.cpp
  system/replacing.cpp
  system/team.cpp)
add_library(grove::grove ALIAS grove)
grove_target_defaults(grove)
target_include_directories(grove
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE . ../simd)
target_compile_definitions(grove PRIVATE GROVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(grove PRIVATE OpenMP::OpenMP_CXX)
