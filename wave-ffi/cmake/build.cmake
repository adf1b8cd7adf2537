# Adds the target trochoid_build, and sets `static`, `shared` and `implib` to the files that it makes.

find_program(TROCHOID_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TROCHOID_CARGO)
  message(FATAL_ERROR "Trochoid is built by cargo, which was not found: install Rust from https://rustup.rs")
endif()
set(TROCHOID_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(TROCHOID_RUST_TARGET "" CACHE STRING "Rust's name for the platform, in place of the one that is worked out")
set(TROCHOID_CARGO_PROFILE c CACHE STRING "Cargo's profile: c, or release or unoptimised, which build sooner")
mark_as_advanced(TROCHOID_CARGO_PROFILE)
option(TROCHOID_SCENES "Scene files, presets and the parity kit, which more than double the size" ON)
option(TROCHOID_RENDERER "Include the renderer, which a server does not need" ON)

include("${CMAKE_CURRENT_LIST_DIR}/commands.cmake")

file(MAKE_DIRECTORY "${lib}")
add_custom_target(trochoid_build ALL
  ${commands}
  BYPRODUCTS "${static}" "${shared}" ${implib}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
