cmake_minimum_required(VERSION 3.22)
project(headless LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin REQUIRED)
endif()

add_executable(headless main.cpp)
target_link_libraries(headless PRIVATE terrapin::core)
