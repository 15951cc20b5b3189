# A relocatable prefix with the library, its CMake package and the program, and a .deb of the same.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grove)
install(TARGETS grove EXPORT grove-targets)
install(DIRECTORY src/include/ TYPE INCLUDE)
install(EXPORT grove-targets NAMESPACE grove:: DESTINATION ${package_folder})
write_basic_package_version_file(grove-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES tools/cmake/grove-config.cmake ${PROJECT_BINARY_DIR}/grove-config-version.cmake
        DESTINATION ${package_folder})

if(GROVE_PROGRAM)
  install(TARGETS grove_cli)
  install(FILES docs/grove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN grove.1 EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The grove maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "The grove program, its manual, and a C++20 library with a CMake package.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, cmake")
  include(CPack)
endif()
