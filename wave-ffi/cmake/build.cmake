# Adds the target trochoid_build, and sets `static`, `shared` and `implib` to the files that it makes.

find_program(TROCHOID_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT TROCHOID_CARGO)
  message(FATAL_ERROR "Trochoid is built by cargo, which was not found: install Rust from https://rustup.rs")
endif()
set(TROCHOID_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(TROCHOID_RUST_TARGET "" CACHE STRING "Rust's name for the platform, when cross-compiling")
option(TROCHOID_SCENES "Read scene files and presets, which more than doubles the size" ON)

set(cargo "${TROCHOID_CARGO}" rustc --locked --package wave-ffi --profile c --target-dir "${TROCHOID_CARGO_DIR}")
set(built "${TROCHOID_CARGO_DIR}/c")
if(TROCHOID_RUST_TARGET)
  list(APPEND cargo --target "${TROCHOID_RUST_TARGET}")
  set(built "${TROCHOID_CARGO_DIR}/${TROCHOID_RUST_TARGET}/c")
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Set TROCHOID_RUST_TARGET, such as to aarch64-unknown-linux-gnu, to cross-compile Trochoid")
endif()
if(NOT TROCHOID_SCENES)
  list(APPEND cargo --no-default-features)
endif()
list(APPEND cargo --crate-type cdylib,staticlib --)
if(CMAKE_CROSSCOMPILING AND NOT MSVC)
  list(APPEND cargo "-Clinker=${CMAKE_C_COMPILER}")
endif()

file(STRINGS "${PROJECT_SOURCE_DIR}/wave-ffi/include/trochoid.h" abi REGEX "^#define WAVE_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi "${abi}")

set(lib "${PROJECT_BINARY_DIR}/lib")
set(archive "${CMAKE_STATIC_LIBRARY_PREFIX}trochoid${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(static "${lib}/${archive}")
set(implib "")
set(copy "${CMAKE_COMMAND}" -E copy_if_different)
set(finish COMMAND ${copy} "${built}/${archive}" "${static}")

if(WIN32)
  set(shared "${lib}/trochoid.dll")
  set(implib "${lib}/${CMAKE_IMPORT_LIBRARY_PREFIX}trochoid.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  cmake_path(GET implib FILENAME name)
  list(APPEND finish COMMAND ${copy} "${built}/trochoid.dll" "${built}/${name}" "${lib}")
elseif(APPLE)
  set(shared "${lib}/libtrochoid.${abi}.dylib")
  list(APPEND cargo "-Clink-arg=-Wl,-install_name,@rpath/libtrochoid.${abi}.dylib")
  list(APPEND finish COMMAND ${copy} "${built}/libtrochoid.dylib" "${shared}")
else()
  set(shared "${lib}/libtrochoid.so.${abi}")
  list(APPEND cargo "-Clink-arg=-Wl,-soname,libtrochoid.so.${abi}")
  set(finish
    COMMAND ${copy} "${built}/libtrochoid.so" "${shared}"
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${built}/${archive}" "-DTO=${static}" "-DSHARED=${shared}"
      "-DLINKER=${CMAKE_LINKER}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DAR=${CMAKE_AR}"
      -P "${CMAKE_CURRENT_LIST_DIR}/seal.cmake")
endif()

file(MAKE_DIRECTORY "${lib}")
add_custom_target(trochoid_build ALL
  COMMAND ${cargo}
  ${finish}
  BYPRODUCTS "${static}" "${shared}" ${implib}
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)
