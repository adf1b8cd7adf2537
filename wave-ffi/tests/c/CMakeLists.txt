# Tests of an installed libtrochoid. `cargo xtask test c` runs them, and `cross` the first few.
cmake_minimum_required(VERSION 3.20)
project(trochoid_tests C)
find_package(trochoid REQUIRED)
enable_testing()

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
# A system header's warnings would be hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -pedantic -Werror -g -ffp-contract=off)

set(golden "${PROJECT_SOURCE_DIR}/../../../tests/golden")
get_target_property(include trochoid::shared INTERFACE_INCLUDE_DIRECTORIES)
file(READ "${include}/trochoid.h" header)
include(wrappers.cmake)
add_library(checks STATIC check.c fp_state.c golden.c)
target_include_directories(checks PUBLIC "${include}" "${PROJECT_BINARY_DIR}")

if(WIN32)
  add_link_options(-static)
  add_library(bcryptprimitives MODULE bcryptprimitives.c)
  set_target_properties(bcryptprimitives PROPERTIES PREFIX "")
  get_target_property(dll trochoid::shared IMPORTED_LOCATION)
  file(COPY "${dll}" DESTINATION "${PROJECT_BINARY_DIR}")
else()
  add_executable(stack stack.c)
  target_link_libraries(stack checks trochoid::shared m)
  add_test(NAME stack COMMAND stack)
endif()

add_executable(floating_point floating_point.c)
target_link_libraries(floating_point checks trochoid::static m)
add_test(NAME floating_point COMMAND floating_point "${golden}")

add_executable(fast_math fast_math.c)
target_compile_options(fast_math PRIVATE -O2 -ffast-math)
target_link_libraries(fast_math trochoid::shared -ffast-math)
add_test(NAME fast_math COMMAND fast_math)

option(TROCHOID_SCENES "The library reads scenes" ON)
if(TROCHOID_SCENES)
  add_executable(api main.c answers.c coast.c fields.c parity.c refusals.c site.c threads.c world.c)
  target_compile_definitions(api PRIVATE "DATA_FOLDER=\"${PROJECT_SOURCE_DIR}/data\"")
  target_link_libraries(api checks trochoid::shared pthread m)
  add_test(NAME api COMMAND api "${golden}")
endif()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

find_program(VALGRIND valgrind REQUIRED)
find_program(STRIP strip REQUIRED)
find_program(RUSTC rustc REQUIRED)
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

# Every _INIT macro of the headers, in both languages, and with exceptions off.
file(READ "${include}/trochoid_renderer.h" renderer_header)
string(REGEX MATCHALL "WAVE_[A-Z_]+_INIT {sizeof\\([a-z_]+" macros "${header}${renderer_header}")
string(REGEX REPLACE "([A-Z_]+) {sizeof\\(([a-z_]+)" "\n\\2 a_\\2 = \\1" definitions "${macros}")
file(CONFIGURE OUTPUT defaults.c CONTENT "#include <trochoid_renderer.h>${definitions};\n")
file(CONFIGURE OUTPUT defaults.cpp CONTENT "#include <trochoid.hpp>${definitions};\n")
add_library(defaults OBJECT "${PROJECT_BINARY_DIR}/defaults.c" "${PROJECT_BINARY_DIR}/defaults.cpp")
target_compile_options(defaults PRIVATE -fno-exceptions -Wshadow -Wconversion)
target_link_libraries(defaults trochoid::shared)

# The blocks of C in the README and the manual, for manual.c to include.
foreach(page README docs/c)
  file(READ "${PROJECT_SOURCE_DIR}/../../../${page}.md" text)
  string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" block "${text}")
  file(WRITE "${PROJECT_BINARY_DIR}/${page}.inc" "${block}")
endforeach()
add_executable(manual manual.c)
target_include_directories(manual PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(manual trochoid::shared)

add_executable(older older.c)
add_executable(owners owners.cpp)
target_link_libraries(older trochoid::shared m)
target_link_libraries(owners trochoid::static)

set(other "${PROJECT_BINARY_DIR}/libother.a")
add_custom_command(OUTPUT "${other}" DEPENDS other_library.rs
  COMMAND "${RUSTC}" --edition 2024 --crate-type staticlib -o "${other}" other_library.rs
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
add_custom_target(other_library DEPENDS "${other}")
add_executable(sealed_first sealed.c)
add_executable(sealed_last sealed.c)
target_link_libraries(sealed_first trochoid::static "${other}")
target_link_libraries(sealed_last "${other}" trochoid::static)
foreach(name sealed_first sealed_last)
  add_dependencies(${name} other_library)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

set(memcheck "${VALGRIND}" --quiet --error-exitcode=1 --leak-check=full)
# valgrind hides AVX-512, so this also tries another kernel.
add_test(NAME api_memory COMMAND ${memcheck} $<TARGET_FILE:api> "${golden}" 1)
add_test(NAME manual COMMAND manual)
add_test(NAME older COMMAND ${memcheck} $<TARGET_FILE:older>)
add_test(NAME owners COMMAND ${memcheck} $<TARGET_FILE:owners>)
add_test(NAME files COMMAND "${CMAKE_COMMAND}" "-DINCLUDE=${include}" "-DNM=${CMAKE_NM}" "-DSTRIP=${STRIP}"
  -DSHARED=$<TARGET_FILE:trochoid::shared> -DSTATIC=$<TARGET_FILE:trochoid::static> -P "${PROJECT_SOURCE_DIR}/files.cmake")
