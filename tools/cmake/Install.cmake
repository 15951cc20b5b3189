# A relocatable prefix with the library, its CMake package and the program, and a .deb of the same.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grove)
install(TARGETS grove EXPORT grove-targets)
install(DIRECTORY src/include/ TYPE INCLUDE)
install(EXPORT grove-targets NAMESPACE grove:: DESTINATION ${package_folder})
write_basic_package_version_file(grove-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(tools/cmake/grove-config.cmake.in grove-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/grove-config.cmake ${PROJECT_BINARY_DIR}/grove-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH prefix_from_pc_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
foreach(kind INCLUDEDIR LIBDIR)  # an absolute one replaces the prefix
  cmake_path(APPEND pc_${kind} "\${prefix}" ${CMAKE_INSTALL_${kind}})
endforeach()
if(GROVE_GZIP)
  set(zlib_flag -lz)
endif()
configure_file(tools/cmake/grove.pc.in grove.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/grove.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET grove_pictures)
  install(TARGETS grove_pictures EXPORT grove-pictures-targets)
  install(DIRECTORY src/pictures/include/ TYPE INCLUDE)
  install(EXPORT grove-pictures-targets NAMESPACE grove:: DESTINATION ${package_folder})
endif()

if(GROVE_PROGRAM)
  install(TARGETS grove_cli)
  install(FILES docs/grove.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES tools/cli/completions/grove.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME grove)
  foreach(folder site-functions vendor-completions)  # under /usr, Debian's zsh looks only in the second
    install(FILES tools/cli/completions/_grove DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
  endforeach()
  install(FILES README.md CHANGELOG.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN grove.1 EXCLUDE)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  if(GROVE_STATIC_RUNTIME)
    set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/NoPackage.cmake)
    file(WRITE ${CPACK_PROJECT_CONFIG_FILE}
      "message(FATAL_ERROR \"A static program would get no updates of its libraries. Package the shared preset.\")")
  endif()
  set(CPACK_PACKAGE_CONTACT "The grove maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "The grove program, its manual, and a C++20 library with a CMake package.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, cmake, zlib1g-dev")
  include(CPack)
endif()
