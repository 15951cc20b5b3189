# What `grove check` and `grove diff` do, without their options and their console.
find_package(fmt CONFIG REQUIRED)

add_library(grove_checker STATIC
  check/answers.cpp
  check/process.cpp
  check/project.cpp
  check/shrink.cpp
  check/solver.cpp
  check/trial.cpp
  diff/difference.cpp
  diff/judge.cpp
  diff/placing.cpp
  mistakes.cpp
  rules.cpp)
grove_target_defaults(grove_checker)
set_target_properties(grove_checker PROPERTIES UNITY_BUILD ${GROVE_UNITY} UNITY_BUILD_BATCH_SIZE 0)
grove_optimise_lightly(grove_checker)
target_include_directories(grove_checker PUBLIC .)
target_link_libraries(grove_checker PUBLIC grove::grove
  fmt::fmt-header-only)  # loading a shared library takes longer than solving a puzzle input
