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
