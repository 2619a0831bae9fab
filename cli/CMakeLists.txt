terrapin_find_package(CLI11 libcli11-dev)

function(terrapin_cli_options target)
  terrapin_options(${target})
  # The parser is large and runs once.
  target_compile_options(${target} PRIVATE -Og)
  target_include_directories(${target} PRIVATE .)
  target_link_libraries(${target} PRIVATE terrapin_single_player)
endfunction()

# It is compiled with the client too, so that it is checked and linted.
if(NOT TERRAPIN_CLIENT OR TERRAPIN_TESTS)
  add_library(terrapin_no_drawing OBJECT no_drawing/refusals.cpp)
  terrapin_cli_options(terrapin_no_drawing)
endif()

terrapin_find_package(spdlog libspdlog-dev)
find_package(PkgConfig REQUIRED)
terrapin_find_module(prometheus-cpp-pull prometheus-cpp-dev)

add_executable(terrapin)
terrapin_sources(terrapin serving serving/*.cpp)
terrapin_cli_options(terrapin)
target_compile_definitions(terrapin PRIVATE PROGRAM_VERSION="${PROJECT_VERSION}")
target_link_libraries(terrapin PRIVATE CLI11::CLI11 spdlog::spdlog PkgConfig::terrapin_prometheus-cpp-pull)
if(TERRAPIN_CLIENT)
  terrapin_sources(terrapin cli *.cpp drawing/*.cpp)
  target_link_libraries(terrapin PRIVATE terrapin_app)
else()
  terrapin_sources(terrapin cli *.cpp)
  target_link_libraries(terrapin PRIVATE terrapin_no_drawing)
endif()
