# A host for each back end, against an installed libtrochoid. `cargo xtask test c` runs its own tests, and then
# the crate above, which compares its pictures with wgpu's.
cmake_minimum_required(VERSION 3.20)
project(trochoid_back_ends CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

find_package(trochoid REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Vulkan REQUIRED)

add_executable(host main.cpp checks.cpp gl_host.cpp gl_state.cpp vulkan_host.cpp)
target_compile_options(host PRIVATE -Wall -Wextra -Werror -ffp-contract=off)
target_link_libraries(host trochoid::gl trochoid::vulkan OpenGL::OpenGL OpenGL::EGL Vulkan::Vulkan)
set_source_files_properties(vulkan_host.cpp PROPERTIES COMPILE_OPTIONS -Wno-missing-field-initializers)

enable_testing()
foreach(api gl33 gl43 es30 vulkan)
  add_test(NAME ${api} COMMAND host ${api} check)
endforeach()

# The manual's blocks of C and C++, for manual.cpp to include.
file(READ "${PROJECT_SOURCE_DIR}/../../../docs/engines.md" page)
foreach(name opengl vulkan objects materials)
  string(REGEX MATCH "```c(pp)?\n(.*)" page "${page}")
  string(FIND "${CMAKE_MATCH_2}" "```" end)
  string(SUBSTRING "${CMAKE_MATCH_2}" 0 ${end} block)
  string(SUBSTRING "${CMAKE_MATCH_2}" ${end} -1 page)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "${block}" @ONLY)
endforeach()
target_sources(host PRIVATE manual.cpp)
target_include_directories(host PRIVATE "${PROJECT_BINARY_DIR}")
