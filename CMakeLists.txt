# libtrochoid, for FetchContent and add_subdirectory, or to install. Cargo does the compiling.
cmake_minimum_required(VERSION 3.20)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(trochoid VERSION ${version} DESCRIPTION "Water whose CPU and GPU give the same bits" LANGUAGES C)

include(wave-ffi/cmake/build.cmake)
include(wave-ffi/cmake/targets.cmake)
trochoid_import("${PROJECT_SOURCE_DIR}/wave-ffi/include" "${static}" "${shared}" "${implib}" GLOBAL)
if(TROCHOID_RENDERER)
  trochoid_import_back_ends("${PROJECT_SOURCE_DIR}/wave-ffi/backends" GLOBAL)
endif()
add_dependencies(trochoid::static trochoid_build)
add_dependencies(trochoid::shared trochoid_build)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" alone)
option(TROCHOID_INSTALL "Install the headers, the libraries and their packages" ${alone})
if(TROCHOID_INSTALL)
  include(wave-ffi/cmake/install.cmake)
endif()
