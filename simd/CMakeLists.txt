add_library(grove_simd OBJECT dispatch.cpp)
grove_target_defaults(grove_simd)
target_include_directories(grove_simd PRIVATE .)

# Optimised in every build type. An xsimd helper that was not inlined would be a copy with newer instructions
# that the linker may keep for every kernel.
target_compile_options(grove_simd PRIVATE -O2)
# A sheet is reached both as vectors and as words.
target_compile_options(grove_simd PRIVATE -fno-strict-aliasing)
# Otherwise GCC regroups and hoists the logic, and spills more.
target_compile_options(grove_simd PRIVATE
  "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter;-fno-tree-pre;-fno-code-hoisting>")
# Clang has no use for the hints to GCC in round.hpp.
target_compile_options(grove_simd PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-attributes>)

function(grove_kernel name)
  target_sources(grove_simd PRIVATE isa/${name}.cpp)
  set_source_files_properties(isa/${name}.cpp PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

grove_kernel(scalar)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  grove_kernel(sse2)
  grove_kernel(avx2 -mavx2 -mpopcnt)
  grove_kernel(avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mpopcnt
    # GCC 12 warns about its own AVX-512 header.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  grove_kernel(neon)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|aarch64|arm64")
  include(../tools/cmake/Xsimd.cmake)
  target_link_libraries(grove_simd PRIVATE grove_xsimd)
endif()
