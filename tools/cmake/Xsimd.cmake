# The target grove_xsimd: the system's xsimd, or a pinned release where that is missing or too old.
set(GROVE_XSIMD_REPOSITORY https://github.com/xtensor-stack/xsimd.git CACHE STRING "Where to fetch xsimd from")
set(GROVE_XSIMD_COMMIT 80c23624ce008d937da7e845e528e82ce0cbf4e0 CACHE STRING "The commit to fetch: that of xsimd 14.2.0")

add_library(grove_xsimd INTERFACE)
find_package(xsimd CONFIG QUIET)
if(xsimd_FOUND AND xsimd_VERSION VERSION_GREATER_EQUAL 8.1)
  target_link_libraries(grove_xsimd INTERFACE xsimd)
else()
  message(STATUS "grove needs xsimd 8.1 or later, and fetches it from ${GROVE_XSIMD_REPOSITORY}")
  include(FetchContent)
  # Only its headers: its own project would clash with the old one's target.
  FetchContent_Declare(grove_xsimd_source GIT_REPOSITORY ${GROVE_XSIMD_REPOSITORY} GIT_TAG ${GROVE_XSIMD_COMMIT}
                       SOURCE_SUBDIR include)
  FetchContent_MakeAvailable(grove_xsimd_source)
  target_include_directories(grove_xsimd SYSTEM INTERFACE ${grove_xsimd_source_SOURCE_DIR}/include)
endif()
