# The examples and headers of release 0.1.0, against an installed libtrochoid of today.
cmake_minimum_required(VERSION 3.20)
project(trochoid_released C CXX)
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)

find_package(trochoid 0.1 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)
find_package(Bullet REQUIRED)
include_directories(SYSTEM ${BULLET_INCLUDE_DIRS})
enable_testing()

# Today's library with the released headers, as a program that was built then sees it.
add_library(released INTERFACE)
target_include_directories(released INTERFACE include)
target_link_libraries(released INTERFACE $<TARGET_FILE:trochoid::shared>)
set(CMAKE_BUILD_RPATH $<TARGET_FILE_DIR:trochoid::shared>)

foreach(example crate weather)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} released)
  add_test(NAME ${example} COMMAND ${example})
endforeach()
# The crate ends within a metre of the level.
set_tests_properties(crate PROPERTIES PASS_REGULAR_EXPRESSION "9 s: y = -?0\\.")

add_executable(engine main.cpp)
target_link_libraries(engine released glfw OpenGL::GL ${BULLET_LIBRARIES})
add_test(NAME engine COMMAND engine --check)

# The same sources must also compile against today's headers.
add_library(rebuilt OBJECT crate.c weather.c main.cpp)
target_link_libraries(rebuilt trochoid::shared glfw)

include(abi.cmake)
add_executable(abi "${PROJECT_BINARY_DIR}/abi.c")
target_link_libraries(abi trochoid::shared)
