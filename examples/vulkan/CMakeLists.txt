cmake_minimum_required(VERSION 3.21)
project(trochoid_cargo CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(trochoid 0.1 REQUIRED)
find_package(Vulkan REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
include(jolt.cmake)

add_executable(cargo main.cpp)
target_include_directories(cargo PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(cargo PRIVATE trochoid::vulkan Vulkan::Vulkan glfw glm::glm Jolt::Jolt)

# Each shader becomes an array in a header. They can include materials.glsl, which the library writes.
add_executable(materials materials.cpp)
target_link_libraries(materials PRIVATE trochoid::trochoid)
add_custom_command(OUTPUT materials.glsl COMMAND materials > materials.glsl DEPENDS materials)
foreach(shader screen_vert sky_frag cargo_vert cargo_frag tone_map_frag)
  string(REGEX MATCH "vert|frag" stage ${shader})
  add_custom_command(OUTPUT ${shader}.h DEPENDS shaders.glsl shared.h materials.glsl COMMAND Vulkan::glslangValidator
    --quiet -V -I. -S ${stage} -D${shader} --vn ${shader} -o ${shader}.h ${PROJECT_SOURCE_DIR}/shaders.glsl)
  target_sources(cargo PRIVATE ${shader}.h)
endforeach()

enable_testing()
add_test(NAME cargo COMMAND cargo --check)
# Most of the test's time would go to a software driver's optimiser.
set_tests_properties(cargo PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt FAIL_REGULAR_EXPRESSION "Validation Error")
