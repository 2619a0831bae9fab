cmake_minimum_required(VERSION 3.22)
project(postcard LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin 0.2 REQUIRED COMPONENTS content render)
endif()

add_executable(postcard main.cpp)
target_link_libraries(postcard PRIVATE terrapin::content terrapin::render)
