# Tests of an installed libtrochoid. `cargo xtask test c` runs them.
cmake_minimum_required(VERSION 3.20)
project(trochoid_tests C CXX)
find_package(trochoid REQUIRED)
find_program(VALGRIND valgrind REQUIRED)
find_program(STRIP strip REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# A system header's warnings would be hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-Wall -Wextra -pedantic -Werror -g -ffp-contract=off)

# Every _INIT macro of the header, in both languages, and with exceptions off.
get_target_property(include trochoid::shared INTERFACE_INCLUDE_DIRECTORIES)
file(READ "${include}/trochoid.h" header)
string(REGEX MATCHALL "WAVE_[A-Z_]+_INIT {sizeof\\([a-z_]+" macros "${header}")
string(REGEX REPLACE "([A-Z_]+) {sizeof\\(([a-z_]+)" "\n\\2 a_\\2 = \\1" definitions "${macros}")
file(CONFIGURE OUTPUT defaults.c CONTENT "#include <trochoid.h>${definitions};\n")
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

add_executable(api main.c answers.c fields.c golden.c refusals.c site.c threads.c)
add_executable(older older.c)
add_executable(owners owners.cpp)
target_link_libraries(api trochoid::shared pthread m)
target_link_libraries(older trochoid::shared m)
target_link_libraries(owners trochoid::static)

enable_testing()
set(golden "${PROJECT_SOURCE_DIR}/../../../tests/golden")
set(memcheck "${VALGRIND}" --quiet --error-exitcode=1 --leak-check=full)
# valgrind hides AVX-512, so the first two also try different kernels.
add_test(NAME api COMMAND api "${golden}")
add_test(NAME api_memory COMMAND ${memcheck} $<TARGET_FILE:api> "${golden}" 2)
add_test(NAME manual COMMAND manual)
add_test(NAME older COMMAND ${memcheck} $<TARGET_FILE:older>)
add_test(NAME owners COMMAND ${memcheck} $<TARGET_FILE:owners>)
add_test(NAME files COMMAND "${CMAKE_COMMAND}" "-DHEADER=${include}/trochoid.h" "-DNM=${CMAKE_NM}" "-DSTRIP=${STRIP}"
  -DSHARED=$<TARGET_FILE:trochoid::shared> -DSTATIC=$<TARGET_FILE:trochoid::static> -P "${PROJECT_SOURCE_DIR}/files.cmake")
