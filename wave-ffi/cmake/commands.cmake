# Sets `commands`, which build the libraries, and `static`, `shared` and `implib`, the files that they
# make. It only reads and sets variables, so that every platform's commands can be tested anywhere.

include("${CMAKE_CURRENT_LIST_DIR}/platform.cmake")

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../include/trochoid.h" abi REGEX "^#define WAVE_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi "${abi}")

set(cargo "${TROCHOID_CARGO}" rustc --locked --package wave-ffi --profile "${TROCHOID_CARGO_PROFILE}"
  --target-dir "${TROCHOID_CARGO_DIR}" --crate-type cdylib,staticlib --no-default-features)
if(TROCHOID_SCENES)
  list(APPEND cargo --features scenes)
endif()
if(TROCHOID_RENDERER)
  list(APPEND cargo --features renderer)
endif()
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
  set(variable IPHONEOS_DEPLOYMENT_TARGET)
  if(CMAKE_SYSTEM_NAME STREQUAL "Darwin")
    set(variable MACOSX_DEPLOYMENT_TARGET)
  endif()
  list(PREPEND cargo "${CMAKE_COMMAND}" -E env "${variable}=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()

# rustc finds Microsoft's and Apple's linkers itself. Elsewhere the project's compiler links.
set(rustc_flags "")
if((CMAKE_CROSSCOMPILING OR MINGW) AND NOT msvc_abi AND NOT APPLE)
  list(APPEND rustc_flags "-Clinker=${CMAKE_C_COMPILER}")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
    list(APPEND rustc_flags "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
  endif()
  if(CMAKE_SYSROOT)
    list(APPEND rustc_flags "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
  endif()
endif()

set(lib "${PROJECT_BINARY_DIR}/lib")
set(archive "${CMAKE_STATIC_LIBRARY_PREFIX}trochoid${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(static "${lib}/${archive}")
set(implib "")
set(implib_name "")
if(WIN32)
  set(shared "${lib}/trochoid.dll")
  set(implib_name "${CMAKE_IMPORT_LIBRARY_PREFIX}trochoid.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
  set(implib "${lib}/${implib_name}")
elseif(APPLE)
  set(shared "${lib}/libtrochoid.${abi}.dylib")
  list(APPEND rustc_flags "-Clink-arg=-Wl,-install_name,@rpath/libtrochoid.${abi}.dylib")
elseif(ANDROID)
  # A package holds only libraries whose names end in .so, and newer phones have pages of 16 KiB.
  set(shared "${lib}/libtrochoid.so")
  list(APPEND rustc_flags "-Clink-arg=-Wl,-soname,libtrochoid.so" "-Clink-arg=-Wl,-z,max-page-size=16384")
else()
  set(shared "${lib}/libtrochoid.so.${abi}")
  list(APPEND rustc_flags "-Clink-arg=-Wl,-soname,libtrochoid.so.${abi}")
endif()

# `built` is the folder of cargo's output for each target.
set(commands "")
set(built "")
foreach(target IN LISTS rust_targets)
  list(APPEND commands COMMAND ${cargo} --target "${target}" -- ${rustc_flags})
  list(APPEND built "${TROCHOID_CARGO_DIR}/${target}/${TROCHOID_CARGO_PROFILE}")
endforeach()
if(NOT rust_targets)
  set(commands COMMAND ${cargo} -- ${rustc_flags})
  set(built "${TROCHOID_CARGO_DIR}/${TROCHOID_CARGO_PROFILE}")
endif()

set(copy "${CMAKE_COMMAND}" -E copy_if_different)
if(WIN32)
  list(APPEND commands
    COMMAND ${copy} "${built}/${archive}" "${built}/trochoid.dll" "${built}/${implib_name}" "${lib}")
elseif(APPLE)
  list(TRANSFORM built APPEND "/${archive}" OUTPUT_VARIABLE archives)
  list(TRANSFORM built APPEND "/libtrochoid.dylib" OUTPUT_VARIABLE dylibs)
  list(LENGTH built count)
  if(count GREATER 1)
    list(APPEND commands
      COMMAND lipo -create ${archives} -output "${static}.new"
      COMMAND lipo -create ${dylibs} -output "${shared}.new")
    set(archives "${static}.new")
    set(dylibs "${shared}.new")
  endif()
  list(APPEND commands COMMAND ${copy} "${archives}" "${static}" COMMAND ${copy} "${dylibs}" "${shared}")
else()
  list(APPEND commands
    COMMAND ${copy} "${built}/libtrochoid.so" "${shared}"
    COMMAND "${CMAKE_COMMAND}" "-DFROM=${built}/${archive}" "-DTO=${static}" "-DSHARED=${shared}"
      "-DLINKER=${CMAKE_LINKER}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DAR=${CMAKE_AR}"
      -P "${CMAKE_CURRENT_LIST_DIR}/seal.cmake")
endif()
