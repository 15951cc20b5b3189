# The language level, warnings and profiling support of every target in the project.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mno-omit-leaf-frame-pointer GROVE_HAS_LEAF_FRAME_POINTERS)

function(grove_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
    -Woverloaded-virtual -Wdouble-promotion -Wimplicit-fallthrough
    $<$<BOOL:${GROVE_WERROR}>:-Werror>
    -fno-semantic-interposition -ffunction-sections -fdata-sections
    # For `perf record -g`. GCC and Clang would leave them out of the kernels, which call nothing.
    -fno-omit-frame-pointer $<$<BOOL:${GROVE_HAS_LEAF_FRAME_POINTERS}>:-mno-omit-leaf-frame-pointer>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)  # false alarms inside std::string's operator+
  endif()
endfunction()

# For code that only hands work to the library. At this level GCC has false alarms about std::optional.
function(grove_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endfunction()

# Most of the time for a small file goes to its headers. So the files of each folder are compiled as one unit,
# or, given some folders, theirs are and all other files make one more.
function(grove_unit_for_each_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${GROVE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^[a-z_]+" folder ${source})
    if(NOT source MATCHES / OR (ARGN AND NOT folder IN_LIST ARGN))
      set(folder others)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
