# Each program here uses all that its release added to the public API, and is never changed afterwards.
cmake_minimum_required(VERSION 3.22)
project(api LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  find_package(terrapin 0.1 REQUIRED COMPONENTS content render)
endif()

add_executable(api_0_1 api_0_1.cpp)
target_link_libraries(api_0_1 PRIVATE terrapin::render)
add_test(NAME api.0_1 COMMAND api_0_1)

add_executable(api_0_2 api_0_2.cpp)
target_link_libraries(api_0_2 PRIVATE terrapin::content terrapin::render)
add_test(NAME api.0_2 COMMAND api_0_2)
