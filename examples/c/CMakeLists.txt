# Finds an installed Trochoid, or with -DTROCHOID_GIT=URL fetches and builds one.
cmake_minimum_required(VERSION 3.20)
project(trochoid_c_examples C)
set(CMAKE_C_STANDARD 99)

if(TROCHOID_GIT)
  include(FetchContent)
  FetchContent_Declare(trochoid GIT_REPOSITORY "${TROCHOID_GIT}" GIT_TAG main)
  FetchContent_MakeAvailable(trochoid)
else()
  find_package(trochoid 0.1 REQUIRED)
endif()

enable_testing()
foreach(example crate weather)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE trochoid::trochoid)
  add_test(NAME ${example} COMMAND ${example})
endforeach()
# The crate ends afloat: within a metre of the level, neither sunk nor flying.
set_tests_properties(crate PROPERTIES PASS_REGULAR_EXPRESSION "9 s: y = -?0\\.")

# The parity kit's example needs EGL and OpenGL ES.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_executable(parity parity.c)
  target_link_libraries(parity PRIVATE trochoid::trochoid EGL GLESv2)
  add_test(NAME parity COMMAND parity open)
endif()
