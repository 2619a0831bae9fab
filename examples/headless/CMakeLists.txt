cmake_minimum_required(VERSION 3.22)
project(headless LANGUAGES CXX)

if(NOT TARGET terrapin::core)
  # Built on its own, this takes in the engine as any other game would.
  add_subdirectory(../.. terrapin)
endif()

add_executable(headless main.cpp)
target_link_libraries(headless PRIVATE terrapin::core)
if(TERRAPIN_WERROR)
  terrapin_options(headless)
endif()
