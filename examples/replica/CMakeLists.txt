cmake_minimum_required(VERSION 3.22)
project(replica LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin 0.2 REQUIRED COMPONENTS content)
endif()

add_executable(replica main.cpp)
target_link_libraries(replica PRIVATE terrapin::content)
