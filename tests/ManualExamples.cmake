# Each `cpp` block of the library's manual is a program, and the `text` block after it is what it prints.
set(page ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} rest)

set(number 0)
while(rest MATCHES "```cpp\n([^`]*)```[^`]*```text\n([^`]*)```(.*)")
  math(EXPR number "${number} + 1")
  set(example ${CMAKE_CURRENT_BINARY_DIR}/manual_example_${number})
  set(rest "${CMAKE_MATCH_3}")
  file(CONFIGURE OUTPUT ${example}.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
  file(CONFIGURE OUTPUT ${example}.txt CONTENT "@CMAKE_MATCH_2@" @ONLY)
  add_executable(manual_example_${number} ${example}.cpp)
  grove_target_defaults(manual_example_${number})
  target_link_libraries(manual_example_${number} PRIVATE grove::grove)
  add_test(NAME Manual.Example${number}
           COMMAND bash -o pipefail -c [["$0" | diff - "$1"]] $<TARGET_FILE:manual_example_${number}> ${example}.txt)
endwhile()

if(number EQUAL 0 OR rest MATCHES "```cpp")
  message(FATAL_ERROR "${page}: an example without its output")
endif()
