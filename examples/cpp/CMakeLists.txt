cmake_minimum_required(VERSION 3.20)
project(trochoid_engine CXX)
set(CMAKE_CXX_STANDARD 17)

find_package(trochoid 0.1 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(OpenGL REQUIRED)
find_package(Bullet REQUIRED)

add_executable(engine main.cpp)
target_include_directories(engine SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
# trochoid::gl compiles the OpenGL back end into the program, and links the library.
target_link_libraries(engine PRIVATE trochoid::gl glfw glm::glm OpenGL::GL ${BULLET_LIBRARIES})

enable_testing()
add_test(NAME engine COMMAND engine --check)
