cmake_minimum_required(VERSION 3.22)
project(own_world LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin REQUIRED COMPONENTS render)
endif()
find_package(SDL2 REQUIRED)

add_executable(own_world main.cpp)
target_link_libraries(own_world PRIVATE terrapin::render SDL2::SDL2)
