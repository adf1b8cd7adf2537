# The installed files find each other by relative paths, so the prefix may be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/trochoid")
set(shared_folder "${CMAKE_INSTALL_LIBDIR}")
if(WIN32)
  set(shared_folder "${CMAKE_INSTALL_BINDIR}")
endif()
cmake_path(GET shared FILENAME shared_name)

install(DIRECTORY wave-ffi/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
set(back_ends "${CMAKE_INSTALL_DATADIR}/trochoid/backends")
if(TROCHOID_RENDERER)
  install(DIRECTORY wave-ffi/backends/ DESTINATION "${back_ends}")
endif()
install(FILES "${static}" ${implib} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(PROGRAMS "${shared}" DESTINATION "${shared_folder}")
install(FILES LICENSE-MIT LICENSE-APACHE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
if(NOT WIN32 AND NOT ANDROID)
  set(link "${PROJECT_BINARY_DIR}/libtrochoid${CMAKE_SHARED_LIBRARY_SUFFIX}")
  file(CREATE_LINK "${shared_name}" "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION "${CMAKE_INSTALL_LIBDIR}")
endif()

configure_package_config_file("${CMAKE_CURRENT_LIST_DIR}/trochoid-config.cmake.in" trochoid-config.cmake
  INSTALL_DESTINATION "${package}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_folder back_ends
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(trochoid-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/trochoid-config.cmake" "${PROJECT_BINARY_DIR}/trochoid-config-version.cmake"
  "${CMAKE_CURRENT_LIST_DIR}/targets.cmake" DESTINATION "${package}")

file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN TROCHOID_SYSTEM_LIBRARIES " -l" system_libraries)
configure_file("${CMAKE_CURRENT_LIST_DIR}/trochoid.pc.in" trochoid.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/trochoid.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
