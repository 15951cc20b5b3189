find_package(benchmark REQUIRED)

add_executable(grove_benchmarks features.cpp files.cpp machine_limit.cpp main.cpp many_cores.cpp rounds.cpp two_pass.cpp)
grove_target_defaults(grove_benchmarks)
target_link_libraries(grove_benchmarks PRIVATE grove_pictures grove_reference benchmark::benchmark)

target_include_directories(grove_benchmarks PRIVATE ../src ../simd ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(grove_benchmarks PRIVATE
  GROVE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# At every build, since a commit does not make CMake run again.
add_custom_target(grove_commit BYPRODUCTS commit.hpp
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/tools/cmake/WriteCommit.cmake)
add_dependencies(grove_benchmarks grove_commit)
