if(GROVE_GTEST_SOURCE)  # for cross builds, where no library is installed
  set(INSTALL_GTEST OFF)
  set(BUILD_GMOCK OFF)
  add_subdirectory(${GROVE_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  target_include_directories(gtest SYSTEM INTERFACE ${GROVE_GTEST_SOURCE}/googletest/include)
else()
  find_package(GTest REQUIRED)
endif()
include(GoogleTest)

add_library(grove_reference STATIC support/reference.cpp)
grove_target_defaults(grove_reference)
target_include_directories(grove_reference PUBLIC support)
target_link_libraries(grove_reference PUBLIC grove::grove)

add_library(test_support STATIC support/maps.cpp)
grove_target_defaults(test_support)
target_include_directories(test_support PUBLIC . ../src ../simd)
target_compile_definitions(test_support PUBLIC GROVE_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(test_support PUBLIC grove_reference GTest::gtest GTest::gtest_main)

# Optimising the tests themselves would take longer than running them.
function(grove_tests name)
  add_executable(${name} ${ARGN})
  grove_target_defaults(${name})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE test_support)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

grove_tests(engine_tests engine/pace_test.cpp engine/pieces_test.cpp engine/plans_test.cpp engine/rounds_test.cpp
            engine/threads_test.cpp)
grove_tests(out_of_memory_tests engine/out_of_memory_test.cpp)
grove_tests(library_tests library/files_test.cpp library/grove_test.cpp library/limits_test.cpp
            library/part1_test.cpp library/paths_test.cpp library/points_test.cpp library/saved_test.cpp library/text_test.cpp)

if(GROVE_PROGRAM)
  find_package(GIF 5 REQUIRED)
  find_package(PNG REQUIRED)
  grove_tests(program_tests program/checkpoints_test.cpp program/commands_test.cpp program/hardships_test.cpp
              program/sweeps_test.cpp program/usage_test.cpp
              program/memory_test.cpp program/outputs_test.cpp program/pictures_test.cpp)
  target_link_libraries(program_tests PRIVATE grove::pictures GIF::GIF PNG::PNG)
  target_compile_definitions(program_tests PRIVATE GROVE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:grove_cli>")
  if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    target_compile_definitions(program_tests PRIVATE GROVE_SANITIZED)
  endif()
  add_dependencies(program_tests grove_cli)

  grove_tests(checker_tests checker/answers_test.cpp checker/printouts_test.cpp)
  target_link_libraries(checker_tests PRIVATE grove_checker)

  include(ManualExamples.cmake)

  find_package(Python3 3.9 REQUIRED)
  add_test(NAME Scripts COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_SOURCE_DIR}/scripts)
  set_tests_properties(Scripts PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tools;GROVE=$<TARGET_FILE:grove_cli>;BENCHMARKS=$<TARGET_FILE:grove_benchmarks>")
endif()

if(GROVE_FUZZ)
  foreach(format Text Rle Pbm Points Printout)
    string(TOLOWER fuzz_${format} name)
    add_executable(${name} fuzz/$<IF:$<STREQUAL:${format},Printout>,printout,parser>_fuzzer.cpp)
    grove_target_defaults(${name})
    target_compile_definitions(${name} PRIVATE GROVE_FUZZED_FORMAT=${format})
    target_include_directories(${name} PRIVATE support ../src ../simd)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${name} PRIVATE grove::grove)
  endforeach()
  # Only the readers report coverage: it would slow every other test of this build.
  file(GLOB_RECURSE readers ../src/formats/*.cpp)
  set_source_files_properties(${readers} TARGET_DIRECTORY grove PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
