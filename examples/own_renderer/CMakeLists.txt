cmake_minimum_required(VERSION 3.22)
project(own_renderer LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin REQUIRED)
endif()
find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(own_renderer main.cpp)
target_link_libraries(own_renderer PRIVATE terrapin::core SDL2::SDL2 OpenGL::GL)
