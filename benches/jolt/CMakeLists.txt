cmake_minimum_required(VERSION 3.21)
project(trochoid_beside_jolt CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_BUILD_TYPE Release)

find_package(trochoid 0.1 REQUIRED)
include(../../examples/vulkan/jolt.cmake)

add_executable(buoyancy buoyancy.cpp)
target_link_libraries(buoyancy PRIVATE trochoid::trochoid Jolt::Jolt)
